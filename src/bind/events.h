// Stepping a world, and what a state declares about pairs: handlers and ignored tags.
#ifndef GZ_BIND_EVENTS_H
#define GZ_BIND_EVENTS_H

#include "bind/view.h"

int gz_lua_step(lua_State *L);
int gz_lua_on_enter(lua_State *L);
int gz_lua_on_stay(lua_State *L);
int gz_lua_on_exit(lua_State *L);
int gz_lua_ignore(lua_State *L);

/// Withdraws all that the view's state has declared. It cannot fail.
void gz_lua_cancel_all(const gz_lua_view *view);

/// Has this state ignore what the one of `heir_to` still ignores, apart from its first `skipped`
/// requests.
void gz_lua_inherit_ignores(lua_State *L, gz_lua_world *world, const lua_State *heir_to,
                            lua_Integer skipped);

#endif
