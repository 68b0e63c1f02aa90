// Calls between a test's Lua state and a game's. Only plain values cross; graze.test.link builds
// tables, functions and objects on them.
#ifndef GZ_PLAYER_TEST_WIRE_H
#define GZ_PLAYER_TEST_WIRE_H

#include "host/host.h"

#include <lua.h>

/// It must not move. The test's registry holds, under its address, the function that answers there.
typedef struct gz_wire {
    lua_State *test;
    gz_host *host;
    int depth;         ///< Of calls into the game that are under way, the host's own among them.
    lua_Integer games; ///< How many states the game has had that were called: a restart makes one.
} gz_wire;

/// A message handler. Turns any error into text, with its place and the calls in its own state.
int gz_test_trace(lua_State *L);

/// Sends the values from `first` up to the game. @return how many it answered with, now on top.
int gz_wire_call_game(lua_State *L, gz_wire *wire, int first);

#endif
