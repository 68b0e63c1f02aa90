// What a game may ask for with `game.config`.
#ifndef GZ_HOST_CONFIG_H
#define GZ_HOST_CONFIG_H

#include "draw/draw.h"

#define GZ_MAX_WINDOW_SIDE 8192

struct lua_State;

typedef struct gz_config {
    char title[256];
    char identity[81]; ///< Names the folder of saves; empty for the default.
    int width, height;
    double rate;         ///< Updates a second.
    size_t memory_limit; ///< Bytes that the game's Lua state may hold.
    bool deterministic;
    gz_backdrop backdrop;
} gz_config;

gz_config gz_config_default(void);

/// `config` with the options of the table at `index`. Raises an error for a bad one.
gz_config gz_config_read(struct lua_State *L, int index, gz_config config);

#endif
