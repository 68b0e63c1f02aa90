// Questions about shapes that need no world.
#include "bind/bind.h"
#include "bind/body.h"
#include "bind/module.h"
#include "bind/shape.h"

int gz_lua_overlaps(lua_State *L) {
    gz_placed a = gz_lua_check_placed(L, 1, "a"), b = gz_lua_check_placed(L, 2, "b");
    lua_pushboolean(L, gz_lua_check_status(L, gz_overlaps(&a, &b), "b"));
    return 1;
}

int gz_lua_distance(lua_State *L) {
    gz_placed a = gz_lua_check_placed(L, 1, "a"), b = gz_lua_check_placed(L, 2, "b");
    double distance;
    gz_lua_check_status(L, gz_distance(&a, &b, &distance), "b");
    lua_pushnumber(L, distance);
    return 1;
}

int gz_lua_contact(lua_State *L) {
    gz_placed a = gz_lua_check_placed(L, 1, "a"), b = gz_lua_check_placed(L, 2, "b");
    gz_contact contact;
    gz_lua_check_status(L, gz_find_contact(&a, &b, &contact), "b");
    gz_lua_push_contact(L, &contact);
    return 1;
}

static int raycast(lua_State *L, int (*push)(lua_State *, gz_lua_hit)) {
    gz_ray ray = gz_lua_take_ray(L, &(int){2});
    gz_placed target = gz_lua_check_placed(L, 1, "target");
    gz_hit hit;
    lua_pushnil(L);
    if (!gz_lua_check_status(L, gz_raycast(&target, &ray, &hit), "target")) return 1;
    if (gz_lua_test(L, 1, &gz_lua_body_type)) lua_copy(L, 1, -1);
    return push(L, gz_lua_hit_on(target.shape, &hit));
}

static int sweep(lua_State *L, int (*push)(lua_State *, gz_lua_hit)) {
    int arg = 2;
    gz_vec3 motion = gz_lua_take_vec3(L, &arg, "motion");
    gz_placed a = gz_lua_check_placed(L, 1, "a"), b = gz_lua_check_placed(L, arg, "b");
    gz_hit hit;
    lua_pushnil(L);
    if (!gz_lua_check_status(L, gz_sweep_against(&a, motion, &b, &hit), "b")) return 1;
    if (gz_lua_test(L, arg, &gz_lua_body_type)) lua_copy(L, arg, -1);
    gz_lua_hit found = gz_lua_hit_on(b.shape, &hit);
    found.swept = true;
    return push(L, found);
}

int gz_lua_sweep(lua_State *L) { return sweep(L, gz_lua_push_hit); }
int gz_lua_sweep_xyz(lua_State *L) { return sweep(L, gz_lua_push_hit_xyz); }
int gz_lua_raycast(lua_State *L) { return raycast(L, gz_lua_push_hit); }
int gz_lua_raycast_xyz(lua_State *L) { return raycast(L, gz_lua_push_hit_xyz); }
