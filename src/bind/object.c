#include "bind/object.h"

#include "bind/args.h"

#include <limits.h>
#include <string.h>

// The upvalues of the metamethods below. MEMBERS maps a name to a method or a field's number.
#define MEMBERS lua_upvalueindex(1)
#define TYPE lua_upvalueindex(2)

static int l_index(lua_State *L) {
    lua_pushvalue(L, 2);
    if (lua_rawget(L, MEMBERS) != LUA_TNUMBER) return 1;
    const gz_lua_type *type = lua_touserdata(L, TYPE);
    type->get(L, gz_lua_check(L, 1, type), (int)lua_tointeger(L, -1));
    return 1;
}

static int l_newindex(lua_State *L) {
    const gz_lua_type *type = lua_touserdata(L, TYPE);
    void *self = gz_lua_check(L, 1, type);
    lua_settop(L, 3);
    if (!type->set) return luaL_error(L, "a %s cannot be changed; make a new one", type->name);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, MEMBERS) != LUA_TNUMBER) gz_lua_unknown_key(L, 2, "field", type->fields);
    type->set(L, self, (int)lua_tointeger(L, -1));
    return 0;
}

int gz_lua_next(lua_State *L) {
    gz_lua_check_table(L, 1, "fields");
    lua_settop(L, 2);
    return lua_next(L, 1) ? 2 : 0;
}

static int l_pairs(lua_State *L) {
    const gz_lua_type *type = lua_touserdata(L, TYPE);
    void *self = gz_lua_check(L, 1, type);
    lua_settop(L, 1);
    lua_pushcfunction(L, gz_lua_next);
    lua_newtable(L);
    for (int i = 0; type->fields[i]; i++) {
        type->get(L, self, i);
        lua_setfield(L, 3, type->fields[i]);
        lua_settop(L, 3);
    }
    return 2;
}

static void push_members(lua_State *L, const gz_lua_type *type) {
    lua_newtable(L);
    if (type->methods) luaL_setfuncs(L, type->methods, 0);
    for (int i = 0; type->fields && type->fields[i]; i++) {
        lua_pushinteger(L, i);
        lua_setfield(L, -2, type->fields[i]);
    }
}

void gz_lua_new_metatable(lua_State *L, const gz_lua_type *type) {
    static const luaL_Reg accessors[] = {
        {"__index", l_index}, {"__newindex", l_newindex}, {"__pairs", l_pairs}, {0}};
    luaL_checkstack(L, 6, NULL);
    lua_newtable(L);
    push_members(L, type);
    if (type->fields) {
        lua_pushlightuserdata(L, (void *)type);
        luaL_setfuncs(L, accessors, 2);
    } else {
        lua_setfield(L, -2, "__index");
    }
    if (type->metamethods) luaL_setfuncs(L, type->metamethods, 0);
    lua_pushfstring(L, "graze.%s", type->name);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "__name");
    lua_setfield(L, -2, "__metatable");
}

void *gz_lua_new_bare(lua_State *L, const gz_lua_type *type) {
    const gz_lua_type **block =
        lua_newuserdatauv(L, sizeof(void *) + type->size, type->user_values);
    *block = type;
    return memset(block + 1, 0, type->size);
}

void *gz_lua_new(lua_State *L, const gz_lua_type *type) {
    void *object = gz_lua_new_bare(L, type);
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, type) == LUA_TNIL) {
        lua_pop(L, 1);
        gz_lua_new_metatable(L, type);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, LUA_REGISTRYINDEX, type);
    }
    lua_setmetatable(L, -2);
    return object;
}

void gz_lua_wrong_object(lua_State *L, int index, const gz_lua_type *type) {
    index = lua_absindex(L, index);
    luaL_argerror(
        L, index,
        lua_pushfstring(L, "expected a %s, got %s", type->name, gz_lua_type_of(L, index)));
    __builtin_unreachable();
}

void *gz_lua_scratch(lua_State *L, size_t count, size_t item_size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, item_size, &bytes)) gz_lua_fail(L, GZ_NO_MEMORY, NULL);
    return lua_newuserdatauv(L, bytes, 0);
}

void gz_lua_charge(lua_State *L, size_t bytes) {
    size_t kilobytes = bytes / 1024;
    if (kilobytes > 0 && lua_gc(L, LUA_GCISRUNNING) == 1)
        lua_gc(L, LUA_GCSTEP, kilobytes < INT_MAX ? (int)kilobytes : INT_MAX);
}

void gz_lua_new_weak_table(lua_State *L, const char *mode) {
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushstring(L, mode);
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
}

void gz_lua_truncate(lua_State *L, int index, lua_Integer count) {
    index = lua_absindex(L, index);
    while (lua_rawgeti(L, index, ++count) != LUA_TNIL) {
        lua_pop(L, 1);
        lua_pushnil(L);
        lua_rawseti(L, index, count);
    }
    lua_pop(L, 1);
}
