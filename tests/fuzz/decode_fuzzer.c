// The libFuzzer target for the codec's decoder. docs/building.md says how to run it.
#include "decode_fuzzer.h"

#include "bind/codec.h"

#include <lualib.h>

#include <stdlib.h>

// What was accepted must also be safe to use.
static const char exercise[] = "local roots = ...\n"
                               "local world = roots.world\n"
                               "for _, value in pairs(roots.state.all or {}) do\n"
                               "  pcall(tostring, value)\n"
                               "  pcall(function() for _ in pairs(value) do end end)\n"
                               "end\n"
                               "local snapshot = world:snapshot()\n"
                               "world:step(0.01)\n"
                               "for body in world:bodies() do body:remove() end\n"
                               "world:restore(snapshot)\n"
                               "return world:hash()";

static int l_decode(lua_State *L) {
    const gz_encoding *encoding = lua_touserdata(L, 1);
    luaL_requiref(L, LUA_GNAME, luaopen_base, true);
    lua_pushcfunction(L, gz_lua_register_class);
    lua_pushliteral(L, "Brain");
    lua_newtable(L);
    lua_call(L, 2, 0);
    gz_lua_push_world(L, encoding->home);
    if (luaL_loadstring(L, exercise) != LUA_OK) abort();
    gz_lua_decode(L, encoding, 0, 0);
    lua_call(L, 0, 0);
    lua_call(L, 1, 0);
    return 0;
}

bool decodes(const uint8_t *data, size_t size) {
    gz_encoding encoding = {.mode = GZ_CODEC_FILE, .bytes = {(char *)data, size}};
    lua_State *L = luaL_newstate();
    if (!L || gz_lua_world_create(NULL, NULL, NULL, &encoding.home) != GZ_OK) abort();
    lua_pushcfunction(L, l_decode);
    lua_pushlightuserdata(L, &encoding);
    bool accepted = lua_pcall(L, 1, 0, 0) == LUA_OK;
    lua_close(L);
    gz_lua_world_release(encoding.home);
    return accepted;
}

// The input is a saved game. Its envelope is skipped, so that no checksum stands in the way.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size >= SAVE_HEAD + SAVE_TAIL) decodes(data + SAVE_HEAD, size - SAVE_HEAD - SAVE_TAIL);
    return 0;
}
