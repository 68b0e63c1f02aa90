#include "bind/module.h"

#include "bind/bind.h"

static const luaL_Reg functions[] = {
    {"vec3", gz_lua_vec3},
    {"quat", gz_lua_quat},
    {"axis_angle", gz_lua_axis_angle},
    {"euler", gz_lua_euler},
    {"camera", gz_lua_camera},
    {"quadtree", gz_lua_quadtree},
    {"octree", gz_lua_octree},
    {0},
};

int luaopen_graze(lua_State *L) {
    luaL_newlib(L, functions);
    lua_pushstring(L, gz_version());
    lua_setfield(L, -2, "version");
    return 1;
}
