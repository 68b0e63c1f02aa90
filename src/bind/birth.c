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

static const char stamped_key[] = "graze.stamped";

void gz_lua_set_stamped(lua_State *L) {
    lua_pushboolean(L, true);
    lua_rawsetp(L, LUA_REGISTRYINDEX, stamped_key);
}

bool gz_lua_is_stamped(lua_State *L) {
    bool is_stamped = lua_rawgetp(L, LUA_REGISTRYINDEX, stamped_key) != LUA_TNIL;
    lua_pop(L, 1);
    return is_stamped;
}

static bool is_light(lua_State *L, int index) {
    if (!lua_iscfunction(L, index)) return lua_islightuserdata(L, index);
    if (!lua_getupvalue(L, index, 1)) return true;
    lua_pop(L, 1);
    return false;
}

static char *find_stamp(lua_State *L, int index) {
    switch (lua_type(L, index)) {
    case LUA_TUSERDATA: return (char *)lua_touserdata(L, index) + lua_rawlen(L, index);
    case LUA_TTHREAD: return (char *)lua_getextraspace(lua_tothread(L, index)) - STAMP;
    default: return (char *)lua_topointer(L, index) - STAMP;
    }
}

uint64_t gz_lua_birth(lua_State *L, int index) {
    if (is_light(L, index)) return (uintptr_t)lua_topointer(L, index);
    uint64_t stamp;
    memcpy(&stamp, find_stamp(L, index), STAMP);
    return stamp;
}

void gz_lua_set_birth(lua_State *L, int index, uint64_t birth) {
    memcpy(find_stamp(L, index), &birth, STAMP);
}
