#include "bind/camera.h"

static int l_contains(lua_State *L) {
    const gz_frustum *frustum = gz_lua_check(L, 1, &gz_lua_frustum_type);
    int arg = 2;
    gz_vec3 point = gz_lua_take_vec3(L, &arg, "point");
    lua_pushboolean(L, gz_frustum_classify(frustum, (gz_aabb){point, point}) != GZ_OUTSIDE);
    return 1;
}

static int l_corners(lua_State *L) {
    const gz_frustum *frustum = gz_lua_check(L, 1, &gz_lua_frustum_type);
    lua_createtable(L, 8, 0);
    for (int i = 0; i < 8; i++) {
        gz_lua_push_vec3(L, gz_add(frustum->origin, frustum->corners[i]));
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

const gz_lua_type gz_lua_frustum_type = {
    .name = "frustum",
    .size = sizeof(gz_frustum),
    .methods = (const luaL_Reg[]){{"contains", l_contains}, {"corners", l_corners}, {0}},
};
