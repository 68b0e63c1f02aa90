// `body:move`, and the properties of characters and swept bodies.
#ifndef GZ_BIND_MOVEMENT_H
#define GZ_BIND_MOVEMENT_H

#include "bind/body.h"

/// As gz_lua_get_property, gz_lua_read_property and gz_lua_apply_property, for GZ_MOVER to
/// GZ_ACCELERATION.
void gz_lua_get_movement(lua_State *L, int self, const gz_lua_body *body, gz_lua_property property);
void gz_lua_read_movement(lua_State *L, int index, gz_lua_property property, gz_lua_movement *out);
gz_status gz_lua_apply_movement(gz_world *core, gz_body handle, gz_lua_property property,
                                const gz_lua_movement *movement);

/// As the body is, or was when it was removed.
gz_lua_movement gz_lua_body_movement(const gz_lua_body *body);

/// Pushes a property from GZ_GROUNDED on.
void gz_lua_get_footing(lua_State *L, const gz_lua_proxy *proxy, gz_lua_property property);

/// As gz_lua_check_status, for a call that fails if the body's shape cannot be swept.
void gz_lua_check_sweepable(lua_State *L, gz_status status, const char *name);

int gz_lua_move(lua_State *L);
int gz_lua_move_hits(lua_State *L);

#endif
