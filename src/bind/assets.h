// `require "graze.assets"`. For stock Lua it is a shared object of its own, so that `graze` needs
// no image or model library. It has its own copy of the core, and a shape is plain data that suits
// either copy; but the userdata must be `graze`'s, so it asks that module to make them.
#ifndef GZ_BIND_ASSETS_H
#define GZ_BIND_ASSETS_H

#include <graze/base.h>

#include <lua.h>

/// A string under this key of the registry, ending with a slash, goes before relative paths.
#define GZ_LUA_ASSET_FOLDER "graze.asset_folder"

/// Pushes the module. Suits luaL_requiref.
GZ_API int luaopen_graze_assets(lua_State *L);

#endif
