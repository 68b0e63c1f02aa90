#include "level.h"

#include <stdlib.h>

level open_level(gz_vec3 origin, bool as_meshes) {
    level l = {.origin = origin, .as_meshes = as_meshes};
    ASSERT_OK(gz_world_create(&(gz_world_def){.allocator = &test_allocator}, &l.world));
    return l;
}

gz_body add_body(const level *l, gz_shape *shape, gz_body_def def) {
    gz_body body;
    def.shape = shape;
    def.pose.position = gz_add(l->origin, def.pose.position);
    ASSERT_OK(gz_world_add(l->world, &def, &body));
    gz_shape_release(shape);
    return body;
}

gz_body add_character(const level *l, gz_shape *shape, gz_vec3 position) {
    gz_body body = add_body(l, shape, (gz_body_def){.pose.position = position});
    gz_mover_def def = gz_mover_default();
    def.step_height = def.snap = 0.3;
    ASSERT_OK(gz_body_set_mover(l->world, body, &def));
    return body;
}

gz_shape *make_ball(double radius) {
    gz_shape *shape;
    ASSERT_OK(gz_sphere_create(NULL, radius, &shape));
    return shape;
}

gz_shape *make_box(gz_vec3 size) {
    gz_shape *shape;
    ASSERT_OK(gz_box_create(NULL, size, &shape));
    return shape;
}

gz_shape *make_walker(void) {
    gz_shape *shape;
    ASSERT_OK(gz_capsule_create(NULL, 0.4, 1.8, &shape));
    return shape;
}

// Appends two triangles with vertices of their own.
static float *put_quad(float *out, gz_vec3 corner, gz_vec3 u, gz_vec3 v) {
    static const int steps[6][2] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}, {0, 1}, {1, 0}};
    for (int i = 0; i < 6; i++) {
        gz_vec3 p = gz_add_scaled(gz_add_scaled(corner, u, steps[i][0]), v, steps[i][1]);
        *out++ = (float)p.x, *out++ = (float)p.y, *out++ = (float)p.z;
    }
    return out;
}

static gz_shape *mesh_of_quads(const float *points, size_t quad_count) {
    uint32_t *indices = calloc(6 * quad_count, sizeof *indices);
    for (uint32_t i = 0; i < 6 * quad_count; i++) indices[i] = i;
    gz_shape *shape;
    gz_status status = gz_mesh_create(NULL, (gz_vertices){points, 6 * quad_count, 0}, indices,
                                      2 * quad_count, &shape);
    free(indices);
    ASSERT_OK(status);
    return shape;
}

gz_shape *make_sheet(gz_vec3 corner, gz_vec3 u, gz_vec3 v, uint32_t columns, uint32_t rows) {
    float *points = calloc((size_t)18 * columns * rows, sizeof *points), *end = points;
    u = gz_scale(u, 1.0 / columns);
    v = gz_scale(v, 1.0 / rows);
    for (uint32_t k = 0; k < rows; k++)
        for (uint32_t i = 0; i < columns; i++)
            end = put_quad(end, gz_add_scaled(gz_add_scaled(corner, u, i), v, k), u, v);
    gz_shape *shape = mesh_of_quads(points, (size_t)columns * rows);
    free(points);
    return shape;
}

static gz_shape *make_box_mesh(gz_vec3 size) {
    const gz_vec3 sides[] = {{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}};
    float points[6 * 18], *end = points;
    for (int i = 0; i < 6; i++)
        end = put_quad(end, gz_add_scaled(gz_scale(size, -0.5), sides[i % 3], i >= 3),
                       sides[(i + 1) % 3], sides[(i + 2) % 3]);
    return mesh_of_quads(points, 6);
}

gz_body add_fixed(const level *l, gz_shape *shape) {
    return add_body(l, shape, (gz_body_def){.is_static = true});
}

gz_body add_turned_block(const level *l, gz_vec3 size, gz_pose pose) {
    return add_body(l, l->as_meshes ? make_box_mesh(size) : make_box(size),
                    (gz_body_def){.pose = pose, .is_static = true});
}

gz_body add_block(const level *l, gz_vec3 min, gz_vec3 max) {
    return add_turned_block(l, gz_sub(max, min), (gz_pose){.position = gz_lerp(min, max, 0.5)});
}

gz_body add_floor(const level *l) { return add_block(l, gz_v3(-60, -1, -60), gz_v3(60, 0, 60)); }

gz_body add_ramp(const level *l, double degrees) {
    gz_quat tilt = gz_quat_euler(0, 0, degrees * GZ_PI / 180);
    return add_turned_block(l, gz_v3(100, 1, 20),
                            (gz_pose){gz_rotate(tilt, gz_v3(0, -0.5, 0)), tilt});
}

static gz_body_def def_of(const level *l, gz_body body) {
    gz_body_def def;
    ASSERT_OK(gz_body_get(l->world, body, &def));
    return def;
}

gz_vec3 position_in(const level *l, gz_body body) {
    return gz_sub(def_of(l, body).pose.position, l->origin);
}

gz_vec3 velocity_of(const level *l, gz_body body) { return def_of(l, body).velocity; }

gz_vec3 move_by(const level *l, gz_body body, gz_vec3 motion) {
    gz_vec3 travelled;
    ASSERT_OK(gz_body_move(l->world, body, motion, NULL, &travelled));
    return travelled;
}

gz_vec3 tick(const level *l, gz_body body, gz_vec3 velocity, double *fall, double dt) {
    *fall += 9.81 * dt;
    velocity.y -= *fall;
    gz_vec3 travelled = move_by(l, body, gz_scale(velocity, dt));
    const gz_footing *footing = gz_body_footing(l->world, body);
    if (footing->grounded || (footing->on_ceiling && *fall < 0)) *fall = 0;
    return travelled;
}
