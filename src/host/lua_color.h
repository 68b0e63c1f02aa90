// Colours, in all the forms that a script may give them.
#ifndef GZ_HOST_LUA_COLOR_H
#define GZ_HOST_LUA_COLOR_H

#include "draw/color.h"

#include <lua.h>

/// A CSS name, "#rrggbb", or a table of r, g, b and perhaps a, in order or by name.
gz_color gz_lua_check_color(lua_State *L, int index, const char *name);

/// Such a colour, in the form that a body keeps.
uint32_t gz_lua_check_packed_color(lua_State *L, int index);

static inline gz_color gz_unpack_color(uint32_t packed) {
    return (gz_color){(uint8_t)packed, (uint8_t)(packed >> 8), (uint8_t)(packed >> 16),
                      (uint8_t)(packed >> 24)};
}

#endif
