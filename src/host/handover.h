// The steps by which a package's data passes to its successor. Each is a gz_task whose argument is
// the gz_handover, and each leads into lua/graze/game/reload.lua.
#ifndef GZ_HOST_HANDOVER_H
#define GZ_HOST_HANDOVER_H

#include "bind/codec.h"
#include "host/package.h"

typedef struct gz_handover {
    gz_package *old;
    gz_encoding *data;
} gz_handover;

/// In the old package: encodes its data.
void gz_task_pack(lua_State *L, const void *handover);

/// In the new one, before its top level: decodes the data, with any shapes whose files changed.
void gz_task_unpack(lua_State *L, const void *handover);

/// In the new one, after its top level: takes over the world's kinds, tables and shapes.
void gz_task_take_over(lua_State *L, const void *handover);

/// In the old one, if that failed: declares its kinds again.
void gz_task_take_back(lua_State *L, const void *handover);

#endif
