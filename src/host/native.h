// The C half of `graze.game`. lua/graze/meta/native.lua describes it from the other side.
#ifndef GZ_HOST_NATIVE_H
#define GZ_HOST_NATIVE_H

#include <lua.h>

/// Pushes the module `graze.game.native`. Suits luaL_requiref, in a package's state.
int gz_open_native(lua_State *L);

/// Pushes two window measures, each as an integer if it is whole, so that 800 prints as "800".
/// @return 2.
int gz_push_pair(lua_State *L, double x, double y);

#endif
