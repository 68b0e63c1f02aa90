// Runs busted in a Lua built with this build's flags. A sanitized module will not load into the
// system's interpreter.
#include <lauxlib.h>
#include <lualib.h>

#include <stdio.h>

int main(int count, char **arguments) {
    lua_State *L = luaL_newstate();
    if (!L) return 1;
    luaL_openlibs(L);
    lua_newtable(L);
    for (int i = 0; i < count; i++) {
        lua_pushstring(L, arguments[i]);
        lua_rawseti(L, -2, i);
    }
    lua_setglobal(L, "arg");
    int failed = luaL_dostring(L, "require 'busted.runner' { standalone = false }");
    if (failed) (void)fprintf(stderr, "%s\n", lua_tostring(L, -1));
    lua_close(L);
    return failed;
}
