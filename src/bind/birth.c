#include "bind/birth.h"

#include <string.h>

// Lua shows where a table, closure or thread starts, but of a userdata only where it ends. So a
// block has its stamp on both sides.
#define STAMP sizeof(uint64_t)

void *gz_resize_stamped(const gz_allocator *allocator, uint64_t *births, void *block,
                        size_t old_size, size_t new_size) {
    char *whole = gz_resize(allocator, block ? (char *)block - STAMP : NULL,
                            block ? old_size + 2 * STAMP : 0, new_size ? new_size + 2 * STAMP : 0);
    if (!whole) return NULL;
    if (!block) {
        ++*births;
        memcpy(whole, births, STAMP);
        memcpy(whole + STAMP + new_size, births, STAMP);
    }
    return whole + STAMP;
}

static bool is_light(lua_State *L, int index) {
    if (!lua_iscfunction(L, index)) return lua_islightuserdata(L, index);
    if (!lua_getupvalue(L, index, 1)) return true;
    lua_pop(L, 1);
    return false;
}

static const char *find_stamp(lua_State *L, int index) {
    switch (lua_type(L, index)) {
    case LUA_TUSERDATA: return (const char *)lua_touserdata(L, index) + lua_rawlen(L, index);
    case LUA_TTHREAD: return (const char *)lua_getextraspace(lua_tothread(L, index)) - STAMP;
    default: return (const char *)lua_topointer(L, index) - STAMP;
    }
}

uint64_t gz_lua_birth(lua_State *L, int index) {
    if (is_light(L, index)) return (uintptr_t)lua_topointer(L, index);
    uint64_t stamp;
    memcpy(&stamp, find_stamp(L, index), STAMP);
    return stamp;
}
