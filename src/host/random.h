// `math.random`, with its state as plain data that any Lua state can share and a snapshot can hold.
#ifndef GZ_HOST_RANDOM_H
#define GZ_HOST_RANDOM_H

#include <lua.h>

#include <stdint.h>

/// Any bits will do, except that all zeros give only zeros.
typedef struct gz_random {
    uint64_t words[4];
} gz_random;

/// Gives the numbers that stock Lua 5.4 does after `math.randomseed(first, second)`.
gz_random gz_random_seeded(int64_t first, int64_t second);

/// Replaces `math.random` and `math.randomseed` in a package's state. They use the stage's
/// `random`, except in draw handlers, which have `draw_random`.
void gz_random_install(lua_State *L);

#endif
