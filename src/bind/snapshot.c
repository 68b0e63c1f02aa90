#include "bind/snapshot.h"

#include "bind/view.h"

static const gz_lua_type snapshot_type;

static int l_gc(lua_State *L) {
    gz_encoding_release(gz_lua_check(L, 1, &snapshot_type));
    return 0;
}

// Its user value is the table of what the encoder kept.
static const gz_lua_type snapshot_type = {
    .name = "snapshot",
    .size = sizeof(gz_encoding),
    .user_values = 1,
    .metamethods = (const luaL_Reg[]){{"__gc", l_gc}, {0}},
};

gz_encoding *gz_lua_new_encoding(lua_State *L, gz_encoding options) {
    gz_encoding *encoding = gz_lua_new(L, &snapshot_type);
    *encoding = options;
    return encoding;
}

void gz_lua_take_snapshot(lua_State *L, gz_encoding options) {
    options.mode = GZ_CODEC_SNAPSHOT;
    gz_encoding *encoding = gz_lua_new_encoding(L, options);
    gz_lua_encode(L, -2, encoding);
    lua_setiuservalue(L, -2, 1);
    lua_remove(L, -2);
    gz_lua_charge(L, encoding->bytes.capacity + encoding->held_bytes);
}

void gz_lua_open_snapshot(lua_State *L, int index, const gz_lua_world *home, int into) {
    const gz_encoding *encoding = gz_lua_test(L, index, &snapshot_type);
    if (!encoding) gz_lua_expected(L, index, "snapshot", "a snapshot");
    if (encoding->home != home) gz_lua_bad(L, "snapshot", "it is of another world");
    lua_getiuservalue(L, index, 1);
    gz_lua_decode(L, encoding, into, -1);
}

static gz_lua_world *idle_world(lua_State *L, const char *verb) {
    gz_lua_world *world = gz_lua_world_of(L, gz_lua_check(L, 1, &gz_lua_world_type));
    if (world->stepping)
        luaL_error(L, "cannot %s a world from one of its own handlers; wait for the step to end",
                   verb);
    return world;
}

static void push_roots(lua_State *L) {
    lua_createtable(L, 0, 1);
    lua_pushvalue(L, 1);
    lua_setfield(L, -2, "world");
}

int gz_lua_world_snapshot(lua_State *L) {
    gz_lua_world *world = idle_world(L, "snapshot");
    push_roots(L);
    gz_lua_take_snapshot(L, (gz_encoding){.home = world, .keeps_code = true});
    return 1;
}

int gz_lua_world_restore(lua_State *L) {
    gz_lua_open_snapshot(L, 2, idle_world(L, "restore"), 0);
    lua_call(L, 0, 0);
    return 0;
}

int gz_lua_world_hash(lua_State *L) {
    idle_world(L, "hash");
    push_roots(L);
    lua_pushinteger(L, (lua_Integer)gz_lua_hash(L, -1));
    return 1;
}
