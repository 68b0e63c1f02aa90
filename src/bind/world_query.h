// The methods of worlds and bodies that ask questions.
#ifndef GZ_BIND_WORLD_QUERY_H
#define GZ_BIND_WORLD_QUERY_H

#include <lua.h>

// Those that find bodies.
int gz_lua_count(lua_State *L);
int gz_lua_bodies(lua_State *L);
int gz_lua_bodies_into(lua_State *L);
int gz_lua_overlap(lua_State *L);
int gz_lua_overlap_into(lua_State *L);
int gz_lua_visible(lua_State *L);
int gz_lua_visible_into(lua_State *L);
int gz_lua_children(lua_State *L);
int gz_lua_children_into(lua_State *L);
int gz_lua_touching(lua_State *L);
int gz_lua_touching_into(lua_State *L);

// Those that find hits.
int gz_lua_world_raycast(lua_State *L);
int gz_lua_world_raycast_xyz(lua_State *L);
int gz_lua_raycast_all(lua_State *L);
int gz_lua_raycast_all_into(lua_State *L);
int gz_lua_raycast_batch(lua_State *L);
int gz_lua_raycast_batch_into(lua_State *L);
int gz_lua_world_sweep(lua_State *L);
int gz_lua_world_sweep_xyz(lua_State *L);
int gz_lua_pick(lua_State *L);
int gz_lua_pick_xyz(lua_State *L);
int gz_lua_nearest(lua_State *L);

#endif
