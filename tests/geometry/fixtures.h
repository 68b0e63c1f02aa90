// Shapes for the geometry tests. Each lives until release_shapes, which ends a test or a round.
#ifndef GZ_TESTS_GEOMETRY_FIXTURES_H
#define GZ_TESTS_GEOMETRY_FIXTURES_H

#include "support.h"

enum { MAX_KEPT = 256 };
static gz_shape *kept_shapes[MAX_KEPT];
static size_t kept_count;

static inline gz_shape **next_shape(void) {
    assert_true(kept_count < MAX_KEPT);
    return &kept_shapes[kept_count++];
}

static inline gz_shape *last_shape(void) { return kept_shapes[kept_count - 1]; }

static inline void release_shapes(void) {
    while (kept_count > 0) gz_shape_release(kept_shapes[--kept_count]);
}

static inline gz_shape *sphere(double radius) {
    ASSERT_OK(gz_sphere_create(&test_allocator, radius, next_shape()));
    return last_shape();
}

static inline gz_shape *box(double x, double y, double z) {
    ASSERT_OK(gz_box_create(&test_allocator, gz_v3(x, y, z), next_shape()));
    return last_shape();
}

static inline gz_shape *capsule(double radius, double height) {
    ASSERT_OK(gz_capsule_create(&test_allocator, radius, height, next_shape()));
    return last_shape();
}

static inline gz_shape *cylinder(double radius, double height) {
    ASSERT_OK(gz_cylinder_create(&test_allocator, radius, height, next_shape()));
    return last_shape();
}

static inline gz_shape *plane(gz_vec3 normal) {
    ASSERT_OK(gz_plane_create(&test_allocator, normal, next_shape()));
    return last_shape();
}

static inline gz_shape *scaled(const gz_shape *shape, gz_vec3 factors) {
    ASSERT_OK(gz_shape_scaled(&test_allocator, shape, factors, next_shape()));
    return last_shape();
}

static inline gz_shape *triangle(gz_vec3 a, gz_vec3 b, gz_vec3 c) {
    ASSERT_OK(gz_triangle_create(&test_allocator, (gz_vec3[]){a, b, c}, next_shape()));
    return last_shape();
}

static inline gz_shape *mesh(const float *xyz, size_t vertex_count, const uint32_t *indices,
                             size_t triangle_count) {
    gz_vertices vertices = {xyz, vertex_count, 0};
    ASSERT_OK(gz_mesh_create(&test_allocator, vertices, indices, triangle_count, next_shape()));
    return last_shape();
}

/// `height` is given the numbers of a sample.
static inline gz_shape *terrain(uint32_t columns, uint32_t rows, double spacing,
                                double (*height)(uint32_t i, uint32_t k)) {
    float *heights = test_calloc((size_t)columns * rows, sizeof *heights);
    for (uint32_t i = 0; i < columns * rows; i++)
        heights[i] = (float)height(i % columns, i / columns);
    gz_terrain_def def = {columns, rows, spacing, heights};
    ASSERT_OK(gz_terrain_create(&test_allocator, &def, next_shape()));
    test_free(heights);
    return last_shape();
}

static inline double flat(uint32_t i, uint32_t k) {
    (void)i, (void)k;
    return 0;
}

static inline double rough(uint32_t i, uint32_t k) {
    return sin(i * 0.4) * cos(k * 0.3) + random_between(-0.3, 0.3);
}

/// A mesh of unconnected triangles, from three corners each.
static inline gz_shape *soup(const gz_vec3 *corners, size_t triangle_count) {
    size_t count = 3 * triangle_count;
    float *xyz = test_calloc(3 * count, sizeof *xyz);
    uint32_t *indices = test_calloc(count, sizeof *indices);
    for (uint32_t i = 0; i < count; i++) indices[i] = i;
    for (size_t i = 0; i < 3 * count; i++)
        xyz[i] = (float)gz_component(corners[i / 3], (int)(i % 3));
    mesh(xyz, count, indices, triangle_count);
    test_free(xyz);
    test_free(indices);
    return last_shape();
}

static inline gz_shape *mesh_copy(const gz_shape *surface) {
    size_t count = gz_shape_triangle_count(surface);
    gz_vec3 *corners = test_calloc(3 * count, sizeof *corners);
    ASSERT_OK(gz_shape_triangles(surface, 0, count, corners));
    soup(corners, count);
    test_free(corners);
    return last_shape();
}

static inline gz_shape *random_soup(size_t triangle_count, double reach) {
    gz_vec3 *corners = test_calloc(3 * triangle_count, sizeof *corners);
    for (size_t i = 0; i < 3 * triangle_count; i++)
        corners[i] = i % 3 ? gz_add(corners[i - 1], random_point(1)) : random_point(reach);
    soup(corners, triangle_count);
    test_free(corners);
    return last_shape();
}

/// Often zero or a round number, since those are what make cores flat and faces meet.
static inline double random_size(void) {
    switch (random_below(6)) {
    case 0: return 0;
    case 1:
    case 2: return 1 + random_below(2);
    default: return random_between(0.05, 2);
    }
}

static inline gz_vec3 random_grid_point(void) {
    gz_vec3 point = random_point(1);
    return gz_v3(round(2 * point.x) / 2, round(2 * point.y) / 2, round(2 * point.z) / 2);
}

static inline gz_shape *random_convex(double scale) {
    gz_vec3 v[3];
    bool on_grid = random_below(2);
    for (int i = 0; i < 3; i++)
        v[i] = gz_scale(on_grid ? random_grid_point() : random_point(1), scale);
    double x = random_size() * scale, y = random_size() * scale, z = random_size() * scale;
    switch (random_below(5)) {
    case 0: return sphere(x / 2);
    case 1: return capsule(x / 2, x + y);
    case 2: return triangle(v[0], v[1], v[2]);
    default: return box(x, y, z);
    }
}

static inline gz_placed at(const gz_shape *shape, double x, double y, double z) {
    return (gz_placed){shape, {{x, y, z}, gz_quat_identity()}};
}

static inline gz_placed turned(const gz_shape *shape, gz_vec3 position, gz_quat rotation) {
    return (gz_placed){shape, {position, rotation}};
}

static inline gz_placed anywhere(const gz_shape *shape, double reach) {
    gz_vec3 position = random_point(reach);
    return turned(shape, position, random_rotation());
}

/// Aligned and all but aligned poses are the ones that break iterative methods.
static inline gz_placed awkward_place(const gz_shape *shape, double scale) {
    if (random_below(3) == 0) return anywhere(shape, scale);
    gz_vec3 quarters = gz_scale(random_grid_point(), GZ_PI);
    gz_quat rotation = gz_quat_euler(quarters.x, quarters.y, quarters.z);
    double nudge = random_below(2) ? 0 : pow(10, random_between(-15, -3));
    rotation = gz_quat_mul(gz_quat_axis_angle(random_direction(), nudge), rotation);
    gz_vec3 position = gz_scale(random_grid_point(), scale / 2);
    return turned(shape, gz_add(position, random_point(nudge * scale)), rotation);
}

static inline double distance_between(gz_placed a, gz_placed b) {
    double distance = NAN;
    ASSERT_OK(gz_distance(&a, &b, &distance));
    return distance;
}

static inline bool overlap(gz_placed a, gz_placed b) { return gz_overlaps(&a, &b) == GZ_OK; }

/// A miss has an infinite distance.
static inline gz_hit cast(gz_placed target, gz_vec3 origin, gz_vec3 direction) {
    gz_hit hit = {.distance = INFINITY};
    gz_status status = gz_raycast(&target, &(gz_ray){origin, direction, INFINITY}, &hit);
    assert_true(status == GZ_OK || status == GZ_MISS);
    return hit;
}

/// Like EXPECT_NEAR, but two infinities agree.
#define EXPECT_DISTANCE(name, got, want, within)                                                   \
    EXPECT_NEAR(name, gz_min(got, 1e30), gz_min(want, 1e30), within)

#endif
