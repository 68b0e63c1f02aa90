// Values on their way between a Lua stack and a world's store.
#ifndef GZ_BIND_VALUE_H
#define GZ_BIND_VALUE_H

#include "bind/view.h"

/// The value at `index`, borrowing its string or shape. A body of another world counts as owned.
gz_lua_value gz_lua_to_value(lua_State *L, gz_lua_view *view, int index);

/// Pushes a plain value, or nil for one that is owned.
void gz_lua_push_value(lua_State *L, gz_lua_view *view, const gz_lua_value *value);

/// Pushes the value of an owned field, in the state that owns it; nil once that has let it go.
void gz_lua_push_owned(lua_State *L, const gz_lua_view *owner, gz_lua_link holder, uint32_t key);

/// Pushes a read-only stand-in for a field that another state owns.
void gz_lua_push_foreign(lua_State *L, gz_lua_view *view, gz_lua_link holder,
                         const gz_lua_field *field);

#endif
