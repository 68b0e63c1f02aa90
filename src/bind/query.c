// Questions about shapes that need no world.
#include "bind/bind.h"
#include "bind/body.h"
#include "bind/module.h"
#include "bind/shape.h"

static bool check_pair(lua_State *L, gz_status status, const char *question, const gz_placed *a,
                       const gz_placed *b) {
    if (status == GZ_NO_MEANING)
        luaL_error(L, "'%s' has no meaning for a %s and a %s%s", question,
                   gz_shape_kind_name(gz_shape_kind_of(a->shape)),
                   gz_shape_kind_name(gz_shape_kind_of(b->shape)),
                   gz_shape_kind_of(a->shape) == GZ_PLANE
                       ? ""
                       : ": meshes and terrain have no inside; ask 'overlaps' or 'distance'");
    return gz_lua_check_status(L, status, "b");
}

int gz_lua_overlaps(lua_State *L) {
    gz_placed a = gz_lua_check_placed(L, 1, "a"), b = gz_lua_check_placed(L, 2, "b");
    lua_pushboolean(L, gz_lua_check_status(L, gz_overlaps(&a, &b), "b"));
    return 1;
}

int gz_lua_distance(lua_State *L) {
    gz_placed a = gz_lua_check_placed(L, 1, "a"), b = gz_lua_check_placed(L, 2, "b");
    double distance;
    check_pair(L, gz_distance(&a, &b, &distance), "distance", &a, &b);
    lua_pushnumber(L, distance);
    return 1;
}

int gz_lua_contact(lua_State *L) {
    gz_placed a = gz_lua_check_placed(L, 1, "a"), b = gz_lua_check_placed(L, 2, "b");
    gz_contact contact;
    check_pair(L, gz_find_contact(&a, &b, &contact), "contact", &a, &b);
    gz_lua_push_contact(L, &contact, a.shape, b.shape);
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
    if (!check_pair(L, gz_sweep_against(&a, motion, &b, &hit), "sweep", &a, &b)) return 1;
    if (gz_lua_test(L, arg, &gz_lua_body_type)) lua_copy(L, arg, -1);
    gz_lua_hit found = gz_lua_hit_on(b.shape, &hit);
    found.swept = true;
    return push(L, found);
}

int gz_lua_sweep(lua_State *L) { return sweep(L, gz_lua_push_hit); }
int gz_lua_sweep_xyz(lua_State *L) { return sweep(L, gz_lua_push_hit_xyz); }
int gz_lua_raycast(lua_State *L) { return raycast(L, gz_lua_push_hit); }
int gz_lua_raycast_xyz(lua_State *L) { return raycast(L, gz_lua_push_hit_xyz); }
