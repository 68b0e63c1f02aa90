// The order in which a state made its objects. Unlike their addresses, it is the same in every run.
#ifndef GZ_BIND_BIRTH_H
#define GZ_BIND_BIRTH_H

#include "base/memory.h"

#include <lua.h>

/// As gz_resize, for the allocator of a Lua state. Each new block is stamped with `++*births`.
void *gz_resize_stamped(const gz_allocator *allocator, uint64_t *births, void *block,
                        size_t old_size, size_t new_size);

/// Says that a state has such an allocator, and asks whether that has been said.
void gz_lua_set_stamped(lua_State *L);
bool gz_lua_is_stamped(lua_State *L);

/// The stamp of a table, function, thread or userdata, in a state with such an allocator. A light
/// function or light userdata was never made, and gives its address.
uint64_t gz_lua_birth(lua_State *L, int index);

/// For a table or a full userdata. No two objects should be left with one stamp.
void gz_lua_set_birth(lua_State *L, int index, uint64_t birth);

#endif
