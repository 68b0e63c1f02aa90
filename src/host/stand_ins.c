// A stand-in is a list of the tables that have it as their metatable, a key or a value.
#include "host/stand_ins.h"

#include "bind/codec/format.h"

// Maps the name of each awaited class to its stand-in, and back.
static void push_awaited(lua_State *L) { luaL_getsubtable(L, LUA_REGISTRYINDEX, "graze.awaited"); }

static void copy_entry(lua_State *L, int table, int key, int value) {
    lua_pushvalue(L, key);
    lua_pushvalue(L, value);
    lua_rawset(L, table);
}

static bool has_key(lua_State *L, int table, int key) {
    lua_pushvalue(L, key);
    bool has = lua_rawget(L, table) != LUA_TNIL;
    lua_pop(L, 1);
    return has;
}

// The `__index` of the codec's classes, while it decodes.
static int find_stand_in(lua_State *L) {
    enum { NAME = 2, AWAITED, STAND_IN };
    push_awaited(L);
    lua_pushvalue(L, NAME);
    if (lua_rawget(L, AWAITED) != LUA_TNIL) return 1;
    lua_pop(L, 1);
    lua_newtable(L);
    copy_entry(L, AWAITED, NAME, STAND_IN);
    copy_entry(L, AWAITED, STAND_IN, NAME);
    return 1;
}

// The stack of a walk through all that was decoded. The queue starts with its roots.
enum { QUEUE = 1, AWAITED, SEEN, HOLDER };

typedef struct walk {
    lua_State *L;
    lua_Integer queued;
} walk;

static void note_use(lua_State *L, int stand_in) {
    lua_Integer count = (lua_Integer)lua_rawlen(L, stand_in);
    lua_rawgeti(L, stand_in, count);
    bool is_noted = lua_rawequal(L, -1, HOLDER);
    lua_pop(L, 1);
    if (is_noted || !lua_istable(L, HOLDER)) return;
    lua_pushvalue(L, HOLDER);
    lua_rawseti(L, stand_in, count + 1);
}

static void meet(walk *w, int index) {
    lua_State *L = w->L;
    if (!lua_istable(L, index) && lua_type(L, index) != LUA_TUSERDATA) return;
    if (has_key(L, AWAITED, index)) {
        note_use(L, index);
    } else if (!has_key(L, SEEN, index)) {
        copy_entry(L, SEEN, index, SEEN);
        lua_pushvalue(L, index);
        lua_rawseti(L, QUEUE, ++w->queued);
    }
}

static void visit_holder(walk *w) {
    lua_State *L = w->L;
    enum { FIRST = HOLDER + 1, SECOND };
    if (lua_istable(L, HOLDER)) {
        if (lua_getmetatable(L, HOLDER) && has_key(L, AWAITED, FIRST)) note_use(L, FIRST);
        lua_settop(L, HOLDER);
        for (lua_pushnil(L); lua_next(L, HOLDER); lua_settop(L, FIRST)) {
            meet(w, FIRST);
            meet(w, SECOND);
        }
    } else if (lua_isfunction(L, HOLDER)) { // The commit, which holds the bodies' tables.
        for (int i = 1; lua_getupvalue(L, HOLDER, i); i++, lua_settop(L, HOLDER)) meet(w, FIRST);
    } else {
        for (int i = 1; lua_getiuservalue(L, HOLDER, i) != LUA_TNONE; i++, lua_settop(L, HOLDER))
            meet(w, FIRST);
    }
}

static int find_uses(lua_State *L) {
    push_awaited(L);
    lua_pushnil(L);
    if (!lua_next(L, AWAITED)) return 0;
    lua_settop(L, AWAITED);
    lua_newtable(L);
    walk w = {L, (lua_Integer)lua_rawlen(L, QUEUE)};
    for (lua_Integer i = 1; i <= w.queued; i++, lua_settop(L, SEEN)) {
        lua_rawgeti(L, QUEUE, i);
        visit_holder(&w);
    }
    return 0;
}

void gz_decode_with_stand_ins(lua_State *L, const gz_encoding *encoding, int into) {
    gz_push_classes(L);
    int classes = lua_gettop(L);
    lua_newtable(L);
    lua_pushcfunction(L, find_stand_in);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, classes);
    gz_lua_decode(L, encoding, into, 0);
    lua_pushnil(L);
    lua_setmetatable(L, classes);

    lua_pushcfunction(L, find_uses);
    lua_newtable(L);
    for (int i = 1; i <= 2; i++) {
        lua_pushvalue(L, classes + i);
        lua_rawseti(L, -2, i);
    }
    lua_call(L, 1, 0);
    lua_remove(L, classes);
}

static void replace_in(lua_State *L, int table, int stand_in, int class) {
    if (lua_getmetatable(L, table) && lua_rawequal(L, -1, stand_in)) {
        lua_pushvalue(L, class);
        lua_setmetatable(L, table);
    }
    int key = lua_gettop(L) + 1, value = key + 1;
    for (lua_pushnil(L); lua_next(L, table); lua_settop(L, key))
        if (lua_rawequal(L, value, stand_in)) copy_entry(L, table, key, class);
    lua_pushnil(L);
    lua_pushvalue(L, stand_in);
    if (lua_rawget(L, table) == LUA_TNIL) return;
    copy_entry(L, table, class, value);
    copy_entry(L, table, stand_in, key);
}

int gz_register_awaited_class(lua_State *L) {
    enum { NAME = 1, CLASS, WAITING, STAND_IN, USER };
    gz_lua_register_class(L);
    push_awaited(L);
    lua_pushvalue(L, NAME);
    if (lua_rawget(L, WAITING) != LUA_TNIL) {
        for (lua_Integer i = 1; lua_rawgeti(L, STAND_IN, i) == LUA_TTABLE; i++) {
            replace_in(L, USER, STAND_IN, CLASS);
            lua_settop(L, STAND_IN);
        }
        copy_entry(L, WAITING, NAME, USER); // Which is nil by now.
        copy_entry(L, WAITING, STAND_IN, USER);
    }
    lua_settop(L, CLASS);
    return 1;
}

void gz_check_no_stand_ins(lua_State *L) {
    push_awaited(L);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (!lua_isstring(L, -1)) continue;
        luaL_error(L,
                   "the game's data needs the class '%s', which the top level no longer gives to "
                   "game.class; F5 restarts without that data",
                   lua_tostring(L, -1));
    }
    lua_pop(L, 1);
}
