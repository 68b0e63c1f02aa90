#include "bind/module.h"
#include "bind/vector.h"

static const char *const fields[] = {"x", "y", "z", "w", NULL};

int gz_lua_push_quat(lua_State *L, gz_quat q) {
    *(gz_quat *)gz_lua_new(L, &gz_lua_quat_type) = q;
    return 1;
}

static gz_quat normalized(lua_State *L, const double c[4], const char *name) {
    if (c[0] == 0 && c[1] == 0 && c[2] == 0 && c[3] == 0)
        gz_lua_bad(L, name, "a rotation cannot be all zeros");
    return gz_quat_normalize((gz_quat){c[0], c[1], c[2], c[3]});
}

gz_quat gz_lua_check_quat(lua_State *L, int index, const char *name) {
    const gz_quat *q = gz_lua_test(L, index, &gz_lua_quat_type);
    if (q) return *q;
    if (!lua_istable(L, index)) gz_lua_expected(L, index, name, "a quat or {x, y, z, w}");
    double components[4];
    gz_lua_read_components(L, index, name, 4, components);
    return normalized(L, components, name);
}

int gz_lua_quat(lua_State *L) {
    if (lua_gettop(L) == 0) return gz_lua_push_quat(L, gz_quat_identity());
    if (!lua_isnumber(L, 1)) return gz_lua_push_quat(L, gz_lua_check_quat(L, 1, "rotation"));
    double components[4];
    for (int i = 0; i < 4; i++) components[i] = gz_lua_check_number(L, i + 1, fields[i]);
    return gz_lua_push_quat(L, normalized(L, components, "rotation"));
}

int gz_lua_axis_angle(lua_State *L) {
    int arg = 1;
    gz_vec3 axis = gz_lua_take_vec3(L, &arg, "axis");
    if (gz_equal(axis, gz_splat(0))) gz_lua_fail(L, GZ_ZERO_DIRECTION, "axis");
    return gz_lua_push_quat(L, gz_quat_axis_angle(axis, gz_lua_check_number(L, arg, "radians")));
}

int gz_lua_euler(lua_State *L) {
    double pitch = gz_lua_check_number(L, 1, "pitch"), yaw = gz_lua_check_number(L, 2, "yaw");
    return gz_lua_push_quat(L, gz_quat_euler(pitch, yaw, gz_lua_check_number(L, 3, "roll")));
}

static gz_quat self(lua_State *L) { return *(gz_quat *)gz_lua_check(L, 1, &gz_lua_quat_type); }

static bool is_rotation(lua_State *L, int index) {
    if (!lua_istable(L, index)) return gz_lua_test(L, index, &gz_lua_quat_type);
    return lua_rawlen(L, index) == 4 || gz_lua_option(L, index, "w");
}

static int l_mul(lua_State *L) {
    gz_quat q = gz_lua_check_quat(L, 1, "operand");
    if (!is_rotation(L, 2))
        return gz_lua_push_vec3(L, gz_rotate(q, gz_lua_check_vec3(L, 2, "operand")));
    gz_quat product = gz_quat_mul(q, gz_lua_check_quat(L, 2, "operand"));
    return gz_lua_push_quat(L, gz_quat_normalize(product));
}

static int l_equal(lua_State *L) {
    const gz_quat *a = gz_lua_test(L, 1, &gz_lua_quat_type);
    const gz_quat *b = gz_lua_test(L, 2, &gz_lua_quat_type);
    lua_pushboolean(L, a && b && a->x == b->x && a->y == b->y && a->z == b->z && a->w == b->w);
    return 1;
}

static int l_tostring(lua_State *L) {
    gz_quat q = self(L);
    lua_pushfstring(L, "quat(%f, %f, %f, %f)", q.x, q.y, q.z, q.w);
    return 1;
}

static int l_inverse(lua_State *L) { return gz_lua_push_quat(L, gz_quat_inverse(self(L))); }

static int l_lerp(lua_State *L) {
    gz_quat from = self(L), to = gz_lua_check_quat(L, 2, "other");
    return gz_lua_push_quat(L, gz_quat_nlerp(from, to, gz_lua_check_number(L, 3, "t")));
}

static void get(lua_State *L, void *object, int field) {
    const gz_quat *q = object;
    lua_pushnumber(L, (double[]){q->x, q->y, q->z, q->w}[field]);
}

static int l_unpack(lua_State *L) {
    gz_quat q = self(L);
    for (int field = 0; field < 4; field++) get(L, &q, field);
    return 4;
}

const gz_lua_type gz_lua_quat_type = {
    .name = "quat",
    .size = sizeof(gz_quat),
    .methods =
        (const luaL_Reg[]){{"inverse", l_inverse}, {"lerp", l_lerp}, {"unpack", l_unpack}, {0}},
    .metamethods =
        (const luaL_Reg[]){{"__mul", l_mul}, {"__eq", l_equal}, {"__tostring", l_tostring}, {0}},
    .fields = fields,
    .get = get,
};
