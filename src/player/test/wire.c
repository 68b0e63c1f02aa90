#include "player/test/wire.h"

#include "bind/camera.h"
#include "bind/shape.h"
#include "host/package.h"

#include <string.h>

enum { ASKING_SLOTS = 3 };

typedef struct call {
    gz_wire *wire;
    lua_State *from;
    int first;
} call;

static void copy_object(lua_State *from, int index, lua_State *to) {
    static const gz_lua_type *const flat_types[] = {
        &gz_lua_vec3_type, &gz_lua_quat_type, &gz_lua_camera_type, &gz_lua_frustum_type, NULL};
    for (size_t i = 0; flat_types[i]; i++) {
        const void *value = gz_lua_test(from, index, flat_types[i]);
        if (!value) continue;
        memcpy(gz_lua_new(to, flat_types[i]), value, flat_types[i]->size);
        return;
    }
    const gz_shape *shape = gz_lua_test_shape(from, index);
    if (shape)
        gz_lua_push_shape(to, shape);
    else
        lua_pushnil(to);
}

// Only `to` can raise.
static int copy_values(lua_State *from, int first, lua_State *to) {
    int last = lua_gettop(from);
    luaL_checkstack(to, last - first + LUA_MINSTACK, "too much to send at once");
    for (int i = first; i <= last; i++) {
        if (lua_isinteger(from, i))
            lua_pushinteger(to, lua_tointeger(from, i));
        else if (lua_type(from, i) == LUA_TNUMBER)
            lua_pushnumber(to, lua_tonumber(from, i));
        else if (lua_isstring(from, i))
            lua_pushlstring(to, lua_tostring(from, i), lua_rawlen(from, i));
        else if (lua_isboolean(from, i))
            lua_pushboolean(to, lua_toboolean(from, i));
        else
            copy_object(from, i, to);
    }
    return last - first + 1;
}

static int call_test(lua_State *L);

static void push_game_answerer(lua_State *L, gz_wire *wire) {
    lua_getglobal(L, "require");
    lua_pushliteral(L, "graze.test.link");
    lua_call(L, 1, 1);
    lua_getfield(L, -1, "open");
    lua_pushlightuserdata(L, wire);
    lua_pushcclosure(L, call_test, 1);
    lua_pushinteger(L, ++wire->games);
    lua_call(L, 2, 1);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, wire);
}

static int answer(lua_State *L) {
    const call *asked = lua_touserdata(L, 1);
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, asked->wire) == LUA_TNIL) {
        if (L == asked->wire->test) return luaL_error(L, "the test has ended");
        push_game_answerer(L, asked->wire);
    }
    int below = lua_gettop(L) - 1;
    lua_call(L, copy_values(asked->from, asked->first, L), LUA_MULTRET);
    return lua_gettop(L) - below;
}

int gz_test_trace(lua_State *L) {
    gz_report report;
    gz_report_error(&report, L, luaL_tolstring(L, 1, NULL));
    lua_pushstring(L, report.text);
    return 1;
}

// Leaves the answer, or an error, on top of `other`, which must have room for ASKING_SLOTS.
static bool ask(lua_State *other, call asked) {
    int handler = lua_gettop(other) + 1;
    lua_pushcfunction(other, gz_test_trace);
    lua_pushcfunction(other, answer);
    lua_pushlightuserdata(other, &asked);
    bool answered = lua_pcall(other, 1, LUA_MULTRET, handler) == LUA_OK;
    lua_remove(other, handler);
    return answered;
}

static int take_answer(lua_State *L, lua_State *other, int below, bool answered) {
    int count = copy_values(other, below + 1, L);
    lua_settop(other, below);
    return answered ? count : lua_error(L);
}

static int call_test(lua_State *L) {
    gz_wire *wire = lua_touserdata(L, lua_upvalueindex(1));
    if (!lua_checkstack(wire->test, ASKING_SLOTS)) gz_lua_fail(L, GZ_NO_MEMORY, NULL);
    int below = lua_gettop(wire->test);
    return take_answer(L, wire->test, below, ask(wire->test, (call){wire, L, 1}));
}

int gz_wire_call_game(lua_State *L, gz_wire *wire, int first) {
    gz_package *game = gz_host_game(wire->host);
    if (!game || !lua_checkstack(game->state, ASKING_SLOTS))
        return luaL_error(L, "the game is not running");
    int below = lua_gettop(game->state);
    bool lends_camera = wire->depth++ == 0;
    if (lends_camera) *game->camera = game->stage->camera;
    bool answered = ask(game->state, (call){wire, L, first});
    if (lends_camera) game->stage->camera = *game->camera;
    wire->depth--;
    return take_answer(L, game->state, below, answered);
}
