// Shapes in the codec: by reference in memory, and in a file as what it takes to make them again.
#include "base/hash.h"
#include "bind/codec/carrier.h"
#include "bind/shape.h"

#include <graze/compound.h>
#include <graze/terrain.h>

static void write_size(gz_codec *codec, const gz_shape *shape) {
    gz_aabb bounds = gz_shape_bounds(shape);
    gz_carry_point(codec, gz_sub(bounds.max, bounds.min));
}

static gz_vec3 read_point(gz_codec *codec) { return gz_carry_point(codec, gz_splat(0)); }

static gz_status read_sphere(gz_codec *codec, gz_shape **out) {
    return gz_sphere_create(NULL, read_point(codec).x / 2, out);
}

static gz_status read_capsule(gz_codec *codec, gz_shape **out) {
    gz_vec3 size = read_point(codec);
    return gz_capsule_create(NULL, size.x / 2, size.y, out);
}

static gz_status read_box(gz_codec *codec, gz_shape **out) {
    return gz_box_create(NULL, read_point(codec), out);
}

static void write_triangle(gz_codec *codec, const gz_shape *shape) {
    gz_vec3 corners[3];
    gz_shape_triangles(shape, 0, 1, corners);
    for (int i = 0; i < 3; i++) gz_carry_point(codec, corners[i]);
}

static gz_status read_triangle(gz_codec *codec, gz_shape **out) {
    gz_vec3 corners[3];
    for (int i = 0; i < 3; i++) corners[i] = read_point(codec);
    return gz_triangle_create(NULL, corners, out);
}

// A copy is aligned, as the input need not be.
static float *read_floats(gz_codec *codec, size_t count) {
    const char *bytes = gz_read_bytes(codec, count * sizeof(float));
    return memcpy(gz_lua_scratch(codec->L, count, sizeof(float)), bytes, count * sizeof(float));
}

static void write_mesh(gz_codec *codec, const gz_shape *shape) {
    size_t count = gz_carry_count(codec, gz_shape_triangle_count(shape), 1);
    for (size_t triangle = 0; triangle < count; triangle++) {
        gz_vec3 corners[3];
        gz_shape_triangles(shape, triangle, 1, corners);
        float numbers[9];
        for (int i = 0; i < 9; i++) numbers[i] = (float)gz_component(corners[i / 3], i % 3);
        gz_write_bytes(codec, numbers, sizeof numbers);
    }
}

static gz_vertices read_corners(gz_codec *codec) {
    size_t count = gz_carry_count(codec, 0, 9 * sizeof(float));
    return (gz_vertices){read_floats(codec, 9 * count), .count = 3 * count};
}

static gz_status read_hull(gz_codec *codec, gz_shape **out) {
    return gz_hull_create(NULL, read_corners(codec), out);
}

static gz_status read_mesh(gz_codec *codec, gz_shape **out) {
    gz_vertices vertices = read_corners(codec);
    uint32_t *indices = gz_lua_scratch(codec->L, vertices.count, sizeof *indices);
    for (size_t i = 0; i < vertices.count; i++) indices[i] = (uint32_t)i;
    return gz_mesh_create(NULL, vertices, indices, vertices.count / 3, out);
}

static gz_terrain_def carry_grid(gz_codec *codec, gz_terrain_def def) {
    def.columns = (uint32_t)gz_carry_integer(codec, def.columns, GZ_MAX_TERRAIN_SIDE);
    def.rows = (uint32_t)gz_carry_integer(codec, def.rows, GZ_MAX_TERRAIN_SIDE);
    def.spacing = gz_carry_number(codec, def.spacing);
    return def;
}

static void write_terrain(gz_codec *codec, const gz_shape *shape) {
    gz_terrain_def def = carry_grid(codec, gz_terrain_def_of(shape));
    gz_write_bytes(codec, def.heights, sizeof(float) * def.columns * def.rows);
}

static gz_status read_terrain(gz_codec *codec, gz_shape **out) {
    gz_terrain_def def = carry_grid(codec, (gz_terrain_def){0});
    def.heights = read_floats(codec, (size_t)def.columns * def.rows);
    return gz_terrain_create(NULL, &def, out);
}

static gz_status read_cylinder(gz_codec *codec, gz_shape **out) {
    gz_vec3 size = read_point(codec);
    return gz_cylinder_create(NULL, size.x / 2, size.y, out);
}

static void write_plane(gz_codec *codec, const gz_shape *shape) {
    gz_carry_point(codec, gz_plane_normal(shape));
}

static gz_status read_plane(gz_codec *codec, gz_shape **out) {
    return gz_plane_create(NULL, read_point(codec), out);
}

static void write_inner(gz_codec *codec, const gz_shape *shape) {
    gz_lua_push_shape(codec->L, shape);
    gz_write_top(codec);
}

// Leaves its userdata on the stack.
static const gz_shape *read_inner(gz_codec *codec) {
    return *(gz_shape **)gz_read_object(codec, &gz_lua_shape_type);
}

static void write_stretched(gz_codec *codec, const gz_shape *shape) {
    gz_vec3 axes[3];
    write_inner(codec, gz_stretched_source(shape, axes));
    gz_carry_point(codec, gz_v3(axes[0].x, axes[1].y, axes[2].z));
}

static gz_status read_stretched(gz_codec *codec, gz_shape **out) {
    const gz_shape *source = read_inner(codec);
    gz_codec_require(codec, gz_shape_kind_of(source) != GZ_COMPOUND);
    return gz_shape_scaled(NULL, source, read_point(codec), out);
}

static void write_compound(gz_codec *codec, const gz_shape *shape) {
    const gz_part *parts;
    size_t count = gz_carry_count(codec, gz_compound_parts(shape, &parts), 1);
    for (size_t i = 0; i < count; i++) {
        gz_carry_pose(codec, parts[i].pose);
        lua_pushstring(codec->L, parts[i].name ? parts[i].name : "");
        gz_write_top(codec);
        write_inner(codec, parts[i].shape);
    }
}

// The decoder keeps the names and shapes, as it does every object.
static gz_status read_compound(gz_codec *codec, gz_shape **out) {
    size_t count = gz_carry_count(codec, 0, sizeof(gz_pose));
    gz_part *parts = gz_lua_scratch(codec->L, count, sizeof *parts);
    for (size_t i = 0; i < count; i++, lua_pop(codec->L, 2)) {
        parts[i].pose = gz_carry_pose(codec, (gz_pose){.position.x = 0});
        const char *name = gz_read_text(codec);
        parts[i].name = *name ? name : NULL;
        parts[i].shape = read_inner(codec);
    }
    return gz_compound_create(NULL, parts, count, out);
}

// What the constructors cannot make again from these recipes.
static const char *obstacle(const gz_shape *shape) {
    if (gz_shape_kind_of(shape) == GZ_HULL && gz_shape_triangle_count(shape) == 0)
        return "is a hull with no faces, which cannot be saved";
    if (gz_shape_kind_of(shape) != GZ_STRETCHED) return NULL;
    gz_vec3 axes[3];
    gz_stretched_source(shape, axes);
    bool skewed = axes[0].y != 0 || axes[0].z != 0 || axes[1].x != 0 || axes[1].z != 0 ||
                  axes[2].x != 0 || axes[2].y != 0;
    return skewed ? "is skewed by scaling a turned part, which cannot be saved" : NULL;
}

// Files depend on the order: add to the end.
static const struct {
    gz_shape_kind kind;
    void (*write)(gz_codec *codec, const gz_shape *shape);
    gz_status (*read)(gz_codec *codec, gz_shape **out);
} recipes[] = {
    {GZ_SPHERE, write_size, read_sphere},
    {GZ_CAPSULE, write_size, read_capsule},
    {GZ_BOX, write_size, read_box},
    {GZ_TRIANGLE, write_triangle, read_triangle},
    {GZ_MESH, write_mesh, read_mesh},
    {GZ_TERRAIN, write_terrain, read_terrain},
    {GZ_CYLINDER, write_size, read_cylinder},
    {GZ_HULL, write_mesh, read_hull},
    {GZ_PLANE, write_plane, read_plane},
    {GZ_STRETCHED, write_stretched, read_stretched},
    {GZ_COMPOUND, write_compound, read_compound},
};

static void release_shape(void *shape) { gz_shape_release(shape); }

static uint64_t fingerprint(lua_State *L, int index) {
    const gz_shape *shape = gz_lua_check_shape(L, index, "shape");
    gz_aabb bounds = gz_shape_bounds(shape);
    return gz_hash_bytes(gz_shape_kind_of(shape), &bounds, sizeof bounds);
}

static void write_shape(gz_codec *codec, int index) {
    const gz_shape *shape = gz_lua_check_shape(codec->L, index, "shape");
    if (codec->mode == GZ_CODEC_HASH) {
        gz_carry_integer(codec, fingerprint(codec->L, index), UINT64_MAX);
    } else if (codec->mode != GZ_CODEC_FILE) {
        gz_write_hold(codec, (gz_codec_hold){gz_shape_retain(shape), release_shape});
    } else {
        if (obstacle(shape)) gz_codec_refuse(codec, index, obstacle(shape));
        size_t number = 0;
        while (recipes[number].kind != gz_shape_kind_of(shape))
            if (++number == GZ_COUNT_OF(recipes))
                gz_codec_refuse(codec, index, "is a kind of shape that cannot be saved");
        recipes[gz_carry_integer(codec, number, number)].write(codec, shape);
    }
}

static void read_shape(gz_codec *codec) {
    lua_State *L = codec->L;
    if (codec->mode != GZ_CODEC_FILE) {
        gz_lua_push_shape(L, gz_read_hold(codec, release_shape));
        return;
    }
    size_t number = gz_carry_integer(codec, 0, GZ_COUNT_OF(recipes) - 1);
    gz_shape **box = gz_lua_new_shape(L);
    int top = lua_gettop(L);
    gz_codec_check(codec, recipes[number].read(codec, box));
    lua_settop(L, top);
    gz_lua_finish_shape(L, GZ_OK, NULL);
}

const gz_carrier gz_shape_carrier = {&gz_lua_shape_type, .immutable = true, .write = write_shape,
                                     .read = read_shape, .fingerprint = fingerprint};
