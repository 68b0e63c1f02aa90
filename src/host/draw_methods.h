// The object that "draw" handlers are given.
#ifndef GZ_HOST_DRAW_METHODS_H
#define GZ_HOST_DRAW_METHODS_H

#include "bind/object.h"

extern const gz_lua_type gz_lua_draw_type;

#endif
