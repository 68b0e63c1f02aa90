// The list of userdata types that the codec carries, and those of them that are plain numbers.
#include "bind/camera.h"
#include "bind/codec/format.h"

static void carry_vec3(gz_codec *codec, void *self) {
    *(gz_vec3 *)self = gz_carry_vector(codec, *(gz_vec3 *)self);
}

static void carry_quat(gz_codec *codec, void *self) {
    *(gz_quat *)self = gz_carry_rotation(codec, *(gz_quat *)self);
}

static void carry_camera(gz_codec *codec, void *self) {
    _Static_assert(sizeof(gz_camera) == 17 * sizeof(double), "files hold a camera as it lies");
    gz_carry_bytes(codec, self, sizeof(gz_camera));
    gz_camera aimed = *(gz_camera *)self; // It may have been left with its target at its position.
    gz_codec_require(codec, gz_in_range(aimed.position) && gz_in_range(aimed.target));
    aimed.position = gz_splat(0);
    aimed.target = gz_splat(1);
    gz_codec_check(codec, gz_camera_check(&aimed, NULL));
}

static void carry_frustum(gz_codec *codec, void *self) {
    _Static_assert(sizeof(gz_frustum) == 51 * sizeof(double), "files hold a frustum as it lies");
    gz_carry_bytes(codec, self, sizeof(gz_frustum));
}

// Files depend on the order: add to the end.
static const gz_carrier *const carriers[] = {
    &(const gz_carrier){&gz_lua_vec3_type, .immutable = true, .carry = carry_vec3},
    &(const gz_carrier){&gz_lua_quat_type, .immutable = true, .carry = carry_quat},
    &gz_body_carrier,
    &gz_shape_carrier,
    &gz_world_carrier,
    &gz_placed_carrier,
    &(const gz_carrier){&gz_lua_camera_type, .carry = carry_camera},
    &(const gz_carrier){&gz_lua_frustum_type, .immutable = true, .carry = carry_frustum},
    &gz_hit_carrier,
    &gz_contact_carrier,
    &gz_tree_carrier,
    &gz_bsp_carrier,
    &gz_look_carrier,
    &gz_snapshot_carrier,
};

const gz_carrier *gz_carrier_numbered(size_t number) {
    return number < GZ_COUNT_OF(carriers) ? carriers[number] : NULL;
}

const gz_carrier *gz_carrier_of(lua_State *L, int index, size_t *number) {
    if (lua_type(L, index) != LUA_TUSERDATA) return NULL;
    for (size_t i = 0; i < GZ_COUNT_OF(carriers); i++) {
        if (!gz_lua_test(L, index, carriers[i]->type)) continue;
        if (number) *number = i;
        return carriers[i];
    }
    return NULL;
}
