#include "bind/bind.h"
#include "bind/body.h"
#include "bind/codec/carrier.h"
#include "bind/module.h"
#include "bind/shape.h"

// Its user value is the shape's userdata, and `shape` points into that.
typedef struct placed_shape {
    gz_shape *const *shape;
    gz_pose pose;
} placed_shape;

enum { SHAPE, POSITION, ROTATION };

static void get(lua_State *L, void *self, int field) {
    const placed_shape *placed = self;
    switch (field) {
    case SHAPE: lua_getiuservalue(L, 1, 1); break;
    case POSITION: gz_lua_push_vec3(L, placed->pose.position); break;
    default: gz_lua_push_quat(L, placed->pose.rotation); break;
    }
}

static const luaL_Reg methods[] = {
    {"bounding_box", gz_lua_bounding_box},
    {"bounding_sphere", gz_lua_bounding_sphere},
    {"oriented_box", gz_lua_oriented_box},
    {0},
};

static const gz_lua_type placed_type = {
    .name = "placed",
    .size = sizeof(placed_shape),
    .user_values = 1,
    .methods = methods,
    .fields = (const char *const[]){"shape", "position", "rotation", NULL},
    .get = get,
};

int gz_lua_shape_at(lua_State *L) {
    gz_lua_check_shape(L, 1, "self");
    int arg = 2;
    gz_pose pose = {gz_lua_take_vec3(L, &arg, "position"), gz_quat_identity()};
    if (!lua_isnoneornil(L, arg)) pose.rotation = gz_lua_check_quat(L, arg, "rotation");
    placed_shape *placed = gz_lua_new(L, &placed_type);
    *placed = (placed_shape){gz_lua_check(L, 1, &gz_lua_shape_type), pose};
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, 1);
    return 1;
}

gz_placed gz_lua_check_placed(lua_State *L, int index, const char *name) {
    const placed_shape *placed = gz_lua_test(L, index, &placed_type);
    if (placed && *placed->shape) return (gz_placed){*placed->shape, placed->pose};
    const gz_lua_proxy *proxy = gz_lua_test(L, index, &gz_lua_body_type);
    if (proxy) return gz_lua_body_placed(gz_lua_body_of(L, proxy));
    const gz_shape *shape = gz_lua_test_shape(L, index);
    if (!shape) gz_lua_expected(L, index, name, "a shape, a placed shape or a body");
    return (gz_placed){.shape = shape, .pose.rotation = gz_quat_identity()};
}

static void write_placed(gz_codec *codec, int index) {
    gz_carry_pose(codec, ((placed_shape *)gz_lua_check(codec->L, index, &placed_type))->pose);
    lua_getiuservalue(codec->L, index, 1);
    gz_write_top(codec);
}

static void read_placed(gz_codec *codec) {
    placed_shape *placed = gz_lua_new(codec->L, &placed_type);
    placed->pose = gz_carry_pose(codec, placed->pose);
    placed->shape = gz_read_object(codec, &gz_lua_shape_type);
    lua_setiuservalue(codec->L, -2, 1);
}

const gz_carrier gz_placed_carrier = {&placed_type, .immutable = true, .write = write_placed,
                                      .read = read_placed};
