// The whole game as one value: its world, `game.state`, timers, frame, camera and random state.
#ifndef GZ_HOST_GAME_STATE_H
#define GZ_HOST_GAME_STATE_H

#include <lua.h>

#include <stdint.h>

/// Equal for equal games, in every run and on every platform. It leaves out the camera, which a
/// draw handler may move. Call it from a task of the game's package, between updates.
uint64_t gz_game_hash(lua_State *L);

/// Adds what snapshots and saves need to the table on top of the stack.
void gz_add_state_functions(lua_State *L);

#endif
