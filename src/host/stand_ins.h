// A reload copies data in before the top level runs, so that the top level sees it, and so before
// any class has been registered. Until one is, an empty table stands in for it.
#ifndef GZ_HOST_STAND_INS_H
#define GZ_HOST_STAND_INS_H

#include "bind/codec.h"

/// As gz_lua_decode for a move, with a stand-in for each class that the state lacks.
void gz_decode_with_stand_ins(lua_State *L, const gz_encoding *encoding, int into);

/// gz_lua_register_class, which also puts the class wherever its stand-in is.
int gz_register_awaited_class(lua_State *L);

/// Raises if a stand-in is still waiting for its class.
void gz_check_no_stand_ins(lua_State *L);

#endif
