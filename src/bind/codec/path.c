// Names the way to a value that cannot be carried. Encoding only notes each object's parent, and
// the keys are looked for once something has gone wrong.
#include "bind/body.h"
#include "bind/codec/encoder.h"

#include <string.h>

enum { MOST_STEPS = 24 };

static bool is_name(const char *text, size_t length) {
    static const char letters[] = "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    return length && strspn(text, letters) == length && (text[0] < '0' || text[0] > '9');
}

static void push_subscript(lua_State *L, int key) {
    int type = lua_type(L, key);
    if (type == LUA_TSTRING) {
        const char *text = lua_tostring(L, key);
        lua_pushfstring(L, is_name(text, lua_rawlen(L, key)) ? ".%s" : "[\"%s\"]", text);
    } else if (type == LUA_TNUMBER || type == LUA_TBOOLEAN || gz_carrier_of(L, key, NULL)) {
        lua_pushfstring(L, "[%s]", luaL_tolstring(L, key, NULL));
    } else {
        lua_pushfstring(L, "[a %s]", lua_typename(L, type));
    }
}

// Leaves the step from one object to another on top of the stack, with other values below it.
static void push_step(lua_State *L, int parent, int child) {
    if (lua_istable(L, parent)) {
        for (lua_pushnil(L); lua_next(L, parent); lua_pop(L, 1)) {
            if (!lua_rawequal(L, -1, child)) continue;
            push_subscript(L, lua_gettop(L) - 1);
            return;
        }
    }
    lua_pushstring(L, lua_istable(L, parent) ? ".<key>" : ".<item>");
}

// The path starts at a root, or at the last body on the way.
static const char *push_path(const gz_encoder *encoder, int index) {
    lua_State *L = encoder->codec.L;
    lua_pushliteral(L, "");
    lua_pushvalue(L, index);
    int child = lua_gettop(L), path = child - 1, parent = child + 1, steps = 0;
    for (uint32_t number = encoder->writing; number; number = encoder->parents.items[number - 1]) {
        lua_rawgeti(L, GZ_CODEC_OBJECTS, number);
        bool is_body = gz_lua_test(L, parent, &gz_lua_body_type);
        // Of a long way, only both ends are shown.
        uint32_t above = number;
        for (int i = 0; above && i < MOST_STEPS / 2; i++) above = encoder->parents.items[above - 1];
        if (is_body)
            lua_pushfstring(L, "<%s>", luaL_tolstring(L, parent, NULL));
        else if (steps < MOST_STEPS / 2 || !above)
            push_step(L, parent, child);
        else
            lua_pushstring(L, steps == MOST_STEPS / 2 ? ".<...>" : "");
        lua_pushvalue(L, path);
        lua_concat(L, 2);
        lua_replace(L, path);
        lua_copy(L, parent, child);
        lua_settop(L, child);
        if (is_body) break;
        steps++;
    }
    const char *text = lua_tostring(L, path);
    return text + (*text == '.');
}

void gz_codec_refuse(gz_codec *codec, int index, const char *cause) {
    luaL_checkstack(codec->L, LUA_MINSTACK, NULL);
    lua_pushfstring(codec->L, "%s %s", push_path((gz_encoder *)codec, index), cause);
    lua_error(codec->L);
    __builtin_unreachable();
}
