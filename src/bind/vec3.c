#include "bind/module.h"
#include "bind/vector.h"

static const char *const fields[] = {"x", "y", "z", NULL};

int gz_lua_push_vec3(lua_State *L, gz_vec3 v) {
    *(gz_vec3 *)gz_lua_new(L, &gz_lua_vec3_type) = v;
    return 1;
}

int gz_lua_push_xyz(lua_State *L, gz_vec3 v) {
    lua_pushnumber(L, v.x);
    lua_pushnumber(L, v.y);
    lua_pushnumber(L, v.z);
    return 3;
}

void gz_lua_read_components(lua_State *L, int index, const char *name, int count, double *out) {
    static const char *const keys[] = {"x", "y", "z", "w"};
    lua_Unsigned length = lua_rawlen(L, index);
    if (length > 0 && length != (lua_Unsigned)count)
        gz_lua_bad(L, name, "expected %d numbers, got %I", count, (lua_Integer)length);
    for (int i = 0; i < count; i++) {
        int type = length > 0 ? lua_rawgeti(L, index, i + 1) : lua_getfield(L, index, keys[i]);
        if (type != LUA_TNUMBER)
            gz_lua_bad(L, name, "expected a number for %s, got %s", keys[i], lua_typename(L, type));
        out[i] = gz_lua_check_number(L, -1, name);
        lua_pop(L, 1);
    }
}

gz_vec3 gz_lua_check_vec3(lua_State *L, int index, const char *name) {
    const gz_vec3 *v = gz_lua_test(L, index, &gz_lua_vec3_type);
    if (v) {
        if (!gz_in_range(*v)) gz_lua_fail(L, GZ_BAD_NUMBER, name);
        return *v;
    }
    if (!lua_istable(L, index)) gz_lua_expected(L, index, name, "a vector");
    double xyz[3];
    gz_lua_read_components(L, index, name, 3, xyz);
    return gz_v3(xyz[0], xyz[1], xyz[2]);
}

gz_vec3 gz_lua_take_vec3(lua_State *L, int *arg, const char *name) {
    int first = (*arg)++, is_number;
    gz_vec3 v = {.x = lua_tonumberx(L, first, &is_number)};
    if (!is_number) return gz_lua_check_vec3(L, first, name);
    v.y = gz_lua_check_number(L, first + 1, name);
    v.z = gz_lua_check_number(L, first + 2, name);
    if (!gz_in_range(v)) gz_lua_fail(L, GZ_BAD_NUMBER, name);
    *arg = first + 3;
    return v;
}

gz_ray gz_lua_take_ray(lua_State *L, int *arg) {
    gz_ray ray;
    ray.origin = gz_lua_take_vec3(L, arg, "origin");
    ray.direction = gz_lua_take_vec3(L, arg, "direction");
    ray.max_distance = gz_lua_take_max_distance(L, arg);
    gz_lua_check_status(L, gz_ray_check(&ray), "direction");
    return ray;
}

int gz_lua_vec3(lua_State *L) {
    return gz_lua_push_vec3(L,
                            lua_gettop(L) ? gz_lua_take_vec3(L, &(int){1}, "vector") : gz_splat(0));
}

static gz_vec3 self(lua_State *L) { return *(gz_vec3 *)gz_lua_check(L, 1, &gz_lua_vec3_type); }
static gz_vec3 other(lua_State *L) { return gz_lua_take_vec3(L, &(int){2}, "other"); }
static gz_vec3 operand(lua_State *L, int index) { return gz_lua_check_vec3(L, index, "operand"); }

static gz_vec3 factor(lua_State *L, int index) {
    return lua_type(L, index) == LUA_TNUMBER ? gz_splat(lua_tonumber(L, index)) : operand(L, index);
}

static int push_number(lua_State *L, double number) {
    lua_pushnumber(L, number);
    return 1;
}

static int l_add(lua_State *L) { return gz_lua_push_vec3(L, gz_add(operand(L, 1), operand(L, 2))); }
static int l_sub(lua_State *L) { return gz_lua_push_vec3(L, gz_sub(operand(L, 1), operand(L, 2))); }
static int l_mul(lua_State *L) { return gz_lua_push_vec3(L, gz_mul(factor(L, 1), factor(L, 2))); }
static int l_negate(lua_State *L) { return gz_lua_push_vec3(L, gz_sub(gz_splat(0), self(L))); }

static int l_div(lua_State *L) {
    gz_vec3 a = factor(L, 1), b = factor(L, 2);
    return gz_lua_push_vec3(L, gz_v3(a.x / b.x, a.y / b.y, a.z / b.z));
}

static int l_equal(lua_State *L) {
    const gz_vec3 *a = gz_lua_test(L, 1, &gz_lua_vec3_type);
    const gz_vec3 *b = gz_lua_test(L, 2, &gz_lua_vec3_type);
    lua_pushboolean(L, a && b && gz_equal(*a, *b));
    return 1;
}

static int l_tostring(lua_State *L) {
    gz_vec3 v = self(L);
    lua_pushfstring(L, "vec3(%f, %f, %f)", v.x, v.y, v.z);
    return 1;
}

static int l_length(lua_State *L) { return push_number(L, gz_length(self(L))); }
static int l_length_squared(lua_State *L) { return push_number(L, gz_length_squared(self(L))); }
static int l_distance(lua_State *L) { return push_number(L, gz_length(gz_sub(self(L), other(L)))); }
static int l_dot(lua_State *L) { return push_number(L, gz_dot(self(L), other(L))); }
static int l_cross(lua_State *L) { return gz_lua_push_vec3(L, gz_cross(self(L), other(L))); }
static int l_unpack(lua_State *L) { return gz_lua_push_xyz(L, self(L)); }

static int l_normalized(lua_State *L) {
    return gz_lua_push_vec3(L, gz_normalize_or(self(L), gz_splat(0)));
}

static int l_lerp(lua_State *L) {
    int arg = 2;
    gz_vec3 from = self(L), to = gz_lua_take_vec3(L, &arg, "other");
    return gz_lua_push_vec3(L, gz_lerp(from, to, gz_lua_check_number(L, arg, "t")));
}

static void get(lua_State *L, void *v, int field) {
    lua_pushnumber(L, gz_component(*(gz_vec3 *)v, field));
}

static const luaL_Reg methods[] = {
    {"length", l_length},
    {"length_squared", l_length_squared},
    {"distance", l_distance},
    {"dot", l_dot},
    {"cross", l_cross},
    {"normalized", l_normalized},
    {"lerp", l_lerp},
    {"unpack", l_unpack},
    {0},
};

static const luaL_Reg metamethods[] = {
    {"__add", l_add},    {"__sub", l_sub},  {"__mul", l_mul},           {"__div", l_div},
    {"__unm", l_negate}, {"__eq", l_equal}, {"__tostring", l_tostring}, {0},
};

const gz_lua_type gz_lua_vec3_type = {
    .name = "vec3",
    .size = sizeof(gz_vec3),
    .methods = methods,
    .metamethods = metamethods,
    .fields = fields,
    .get = get,
};
