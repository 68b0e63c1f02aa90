#include "bind/birth.h"
#include "bind/body.h"
#include "host/ordered.h"

#include <stdlib.h>
#include <string.h>

// Keys compare by these fields in turn.
typedef struct key {
    enum { NUMBER, STRING, BOOLEAN, BODY, OBJECT } rank;
    double number;
    const char *text;
    size_t length;
    int64_t serial; // Also parts integers too large for `number` to tell apart.
    lua_Integer slot;
} key;

// A table's keys as they were when a traversal began. Its user value holds them, each in its slot.
typedef struct cursor {
    size_t count, passed;
    key keys[];
} cursor;

static void describe_object(lua_State *L, int index, key *out) {
    const gz_lua_proxy *proxy = gz_lua_test(L, index, &gz_lua_body_type);
    if (!proxy || !proxy->body) {
        *out = (key){.rank = OBJECT, .serial = (int64_t)gz_lua_birth(L, index)};
        return;
    }
    *out = (key){.rank = BODY, .number = (double)proxy->body->link.id};
    lua_getiuservalue(L, index, GZ_PROXY_WORLD); // Each world counts its own ids.
    out->serial = (int64_t)gz_lua_birth(L, -1);
    lua_pop(L, 1);
}

static key describe(lua_State *L, int index) {
    key made = {0};
    switch (lua_type(L, index)) {
    case LUA_TNUMBER: {
        int is_whole;
        made.number = lua_tonumber(L, index);
        made.serial = lua_tointegerx(L, index, &is_whole);
        if (!is_whole) made.length = 1; // 2^63 follows the largest integer.
        break;
    }
    case LUA_TSTRING:
        made.rank = STRING;
        made.text = lua_tolstring(L, index, &made.length);
        break;
    case LUA_TBOOLEAN: made = (key){.rank = BOOLEAN, .serial = lua_toboolean(L, index)}; break;
    default: describe_object(L, index, &made);
    }
    return made;
}

static int compare(const void *first, const void *second) {
    const key *a = first, *b = second;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    if (a->number != b->number) return a->number < b->number ? -1 : 1;
    size_t shared = a->length < b->length ? a->length : b->length;
    int by_text = a->rank == STRING ? memcmp(a->text, b->text, shared) : 0;
    if (by_text) return by_text;
    if (a->length != b->length) return a->length < b->length ? -1 : 1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

static cursor *push_cursor(lua_State *L, int table) {
    size_t count = 0;
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, table);) {
        lua_copy(L, -2, -1);
        lua_rawseti(L, -3, (lua_Integer)++count);
    }
    cursor *made = lua_newuserdatauv(L, sizeof *made + count * sizeof(key), 1);
    *made = (cursor){.count = count};
    bool is_sorted = true;
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, -2, (lua_Integer)i + 1);
        made->keys[i] = describe(L, -1);
        made->keys[i].slot = (lua_Integer)i + 1;
        is_sorted = is_sorted && (i == 0 || compare(&made->keys[i - 1], &made->keys[i]) < 0);
        lua_pop(L, 1);
    }
    if (!is_sorted) qsort(made->keys, count, sizeof(key), compare);
    lua_insert(L, -2);
    lua_setiuservalue(L, -2, 1);
    return made;
}

// Puts the cursor just past the key at index 2, where a plain loop has left it already.
static void seek(lua_State *L, cursor *at) {
    if (lua_isnil(L, 2)) {
        at->passed = 0;
        return;
    }
    key last = describe(L, 2);
    if (at->passed > 0 && compare(&at->keys[at->passed - 1], &last) == 0) return;
    at->passed = 0;
    for (size_t end = at->count; at->passed < end;) {
        size_t middle = at->passed + (end - at->passed) / 2;
        if (compare(&at->keys[middle], &last) <= 0)
            at->passed = middle + 1;
        else
            end = middle;
    }
}

// Answers for the table at index 1 and the key at 2, skipping fields that have since been cleared.
static int advance(lua_State *L, int cursor_index) {
    cursor *at = lua_touserdata(L, cursor_index);
    seek(L, at);
    lua_getiuservalue(L, cursor_index, 1);
    while (at->passed < at->count) {
        lua_rawgeti(L, -1, at->keys[at->passed++].slot);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, 1) != LUA_TNIL) return 2;
        lua_pop(L, 2);
    }
    lua_pushnil(L);
    return 1;
}

// Many callers want only to know whether the table is empty, so this sorts nothing.
static int push_first(lua_State *L) {
    key least = {0};
    for (lua_pushnil(L); lua_next(L, 1);) {
        lua_pop(L, 1);
        key candidate = describe(L, -1);
        if (!lua_isnil(L, 2) && compare(&least, &candidate) < 0) continue;
        least = candidate;
        lua_copy(L, -1, 2);
    }
    if (lua_isnil(L, 2)) return 1;
    lua_pushvalue(L, 2);
    lua_rawget(L, 1);
    return 2;
}

#define CURSORS lua_upvalueindex(2) // Of the traversals that `next` has under way, by table.

static void keep_cursor(lua_State *L, int index) {
    lua_pushvalue(L, 1);
    lua_pushvalue(L, index);
    lua_rawset(L, CURSORS);
}

static int next(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    if (!gz_is_ordered(L)) {
        if (lua_next(L, 1)) return 2;
        lua_pushnil(L);
        return 1;
    }
    if (lua_isnil(L, 2)) {
        keep_cursor(L, 2); // An old one may lack keys.
        return push_first(L);
    }
    lua_pushvalue(L, 1);
    if (lua_rawget(L, CURSORS) == LUA_TNIL) {
        push_cursor(L, 1);
        lua_replace(L, 3);
        keep_cursor(L, 3);
    }
    int count = advance(L, 3);
    if (count == 1) keep_cursor(L, lua_gettop(L));
    return count;
}

static int iterate(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    return advance(L, lua_upvalueindex(1));
}

static int push_traversal(lua_State *L, int table) {
    push_cursor(L, table);
    lua_pushcclosure(L, iterate, 1);
    lua_pushvalue(L, table);
    lua_pushnil(L);
    return 3;
}

static bool is_from_graze(lua_State *L) {
    static const char prefix[] = "graze.";
    if (!lua_isuserdata(L, 1) || luaL_getmetafield(L, 1, "__name") == LUA_TNIL) return false;
    const char *name = lua_tostring(L, -1);
    bool matches = name && strncmp(name, prefix, sizeof prefix - 1) == 0;
    lua_pop(L, 1);
    return matches;
}

// A script's `__pairs` has the last word. Those of graze's objects promise no order, so what they
// give is gathered and then sorted.
static int finish_pairs(lua_State *L, int status, lua_KContext context) {
    (void)status, (void)context;
    enum { STEP = 2, SUBJECT, LAST, GATHERED };
    if (!gz_is_ordered(L) || !is_from_graze(L)) return 3;
    for (lua_newtable(L);; lua_rawset(L, GATHERED)) {
        for (int i = STEP; i <= LAST; i++) lua_pushvalue(L, i);
        lua_call(L, 2, 2);
        if (lua_isnil(L, -2)) return push_traversal(L, GATHERED);
        lua_copy(L, -2, LAST);
    }
}

static int pairs(lua_State *L) {
    luaL_checkany(L, 1);
    lua_settop(L, 1);
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_callk(L, 1, 3, 0, finish_pairs);
        return finish_pairs(L, LUA_OK, 0);
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    if (gz_is_ordered(L)) return push_traversal(L, 1);
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

void gz_ordered_keys_install(lua_State *L, gz_stage *stage) {
    gz_lua_set_stamped(L);
    lua_pushlightuserdata(L, stage); // For `pairs`, and then for `next`.
    lua_pushlightuserdata(L, stage);
    gz_lua_new_weak_table(L, "k");
    lua_pushcclosure(L, next, 2);
    lua_pushvalue(L, -1);
    lua_setglobal(L, "next");
    lua_pushcclosure(L, pairs, 2);
    lua_setglobal(L, "pairs");
}
