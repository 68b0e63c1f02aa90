// The functions of `require "graze"`. Each lives with its type.
#ifndef GZ_BIND_MODULE_H
#define GZ_BIND_MODULE_H

#include <lua.h>

int gz_lua_vec3(lua_State *L);
int gz_lua_quat(lua_State *L);
int gz_lua_axis_angle(lua_State *L);
int gz_lua_euler(lua_State *L);
int gz_lua_camera(lua_State *L);
int gz_lua_quadtree(lua_State *L);
int gz_lua_octree(lua_State *L);

#endif
