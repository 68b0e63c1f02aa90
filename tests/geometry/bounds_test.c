#include "fixtures.h"

#include "geometry/frame.h"
#include "geometry/placed.h"
#include "geometry/shape.h"

static void known_spheres(void) {
    static const struct {
        const char *name;
        size_t count;
        float xyz[24];
        gz_sphere want;
    } cases[] = {
        {"one point", 1, {1, 2, 3}, {{1, 2, 3}, 0}},
        {"equal points", 8, {0}, {{0, 0, 0}, 0}},
        {"in a line", 4, {1, 0, 0, 3, 0, 0, 9, 0, 0, -1, 0, 0}, {{4, 0, 0}, 5}},
        {"obtuse triangle", 3, {0, 1, 0, -4, 0, 0, 4, 0, 0}, {{0, 0, 0}, 4}},
        {"acute triangle", 3, {0, 5, 0, -4, -3, 0, 4, -3, 0}, {{0, 0, 0}, 5}},
        {"on a circle", 5, {3, 0, 4, 4, 0, 3, -3, 0, 4, 0, 0, -5, -4, 0, -3}, {{0, 0, 0}, 5}},
        {"tetrahedron", 4, {1, 2, 2, 1, -2, -2, -1, 2, -2, -1, -2, 2}, {{0, 0, 0}, 3}},
    };
    for (size_t i = 0; i < GZ_COUNT_OF(cases); i++) {
        gz_sphere got;
        ASSERT_OK(
            gz_vertices_bounding_sphere((gz_vertices){cases[i].xyz, cases[i].count, 0}, &got));
        EXPECT_VEC3(cases[i].name, got.center, cases[i].want.center, 1e-12);
        EXPECT_NEAR(cases[i].name, got.radius, cases[i].want.radius, 1e-12);
    }
}

static void a_stride_skips_the_other_attributes(void) {
    static const float buffer[] = {-1, 2, 0, NAN, 99, 3, -2, 2, NAN, 99};
    gz_aabb got;
    gz_sphere round;
    ASSERT_OK(gz_vertices_bounding_box((gz_vertices){buffer, 2, 20}, &got));
    ASSERT_OK(gz_vertices_bounding_sphere((gz_vertices){buffer, 2, 20}, &round));
    EXPECT_VEC3("min", got.min, gz_v3(-1, -2, 0), 0);
    EXPECT_VEC3("max", got.max, gz_v3(3, 2, 2), 0);
    EXPECT_EQ("radius", round.radius, 3);
    EXPECT_EQ("NaN", gz_vertices_bounding_box((gz_vertices){buffer, 2, 0}, &got), GZ_BAD_NUMBER);
    EXPECT_EQ("empty", gz_vertices_bounding_sphere((gz_vertices){NULL, 0, 0}, &round), GZ_EMPTY);
}

enum { CLOUD = 200 };

/// A sphere round points is the smallest if its centre is in the hull of those that it touches.
/// Were it not, some direction would have them all on one side, and this looks for one.
static void expect_smallest(const gz_vec3 *points, size_t count, gz_sphere s) {
    for (size_t i = 0; i < count; i++)
        EXPECT("holds every point",
               gz_length(gz_sub(points[i], s.center)) <= s.radius * (1 + 1e-12));
    for (int trial = 0; trial < 50; trial++) {
        gz_vec3 moved = gz_add_scaled(s.center, random_direction(), 1e-5 * s.radius);
        double needed = 0;
        for (size_t i = 0; i < count; i++)
            needed = gz_max(needed, gz_length(gz_sub(points[i], moved)));
        EXPECT("no better centre", needed >= s.radius * (1 - 1e-11));
    }
}

static void spheres_round_clouds_are_smallest(void) {
    for (int round = 0; round < 600; round++) {
        float xyz[CLOUD][3];
        gz_vec3 points[CLOUD];
        const size_t count = 2 + random_below(round % 2 ? 8 : CLOUD - 1);
        for (size_t i = 0; i < count; i++) {
            gz_vec3 p = round % 3 == 0 ? random_grid_point() : random_point(1);
            if (round % 5 == 0) p.y = 0;
            if (round % 3 == 1) p = gz_normalize_or(p, p);
            for (int axis = 0; axis < 3; axis++) xyz[i][axis] = (float)gz_component(p, axis);
        }
        for (size_t i = 0; i < count; i++) points[i] = gz_v3(xyz[i][0], xyz[i][1], xyz[i][2]);
        gz_sphere got;
        ASSERT_OK(gz_vertices_bounding_sphere((gz_vertices){xyz, count, 0}, &got));
        expect_smallest(points, count, got);
    }
}

/// Every corner of a surface, or many of a primitive's outermost points.
static size_t sample(const gz_shape *shape, gz_vec3 *points, size_t room) {
    size_t triangles = gz_shape_triangle_count(shape);
    ASSERT_OK(gz_shape_triangles(shape, 0, triangles, points));
    if (triangles > 0) return 3 * triangles;
    for (size_t i = 0; i < room; i += 2) {
        gz_vec3 d = random_direction();
        gz_vec3 signs = gz_v3(copysign(1, d.x), copysign(1, d.y), copysign(1, d.z));
        points[i] = gz_add_scaled(gz_mul(shape->half, signs), d, shape->radius);
        points[i + 1] = gz_negate(points[i]);
    }
    return room;
}

static void check_transformed(const gz_shape *shape, const gz_transform *t) {
    static gz_vec3 points[4000];
    const size_t count = sample(shape, points, GZ_COUNT_OF(points));
    gz_aabb want = gz_aabb_empty(), got;
    gz_sphere round;
    ASSERT_OK(gz_shape_bounding_box(shape, t, &got));
    ASSERT_OK(gz_shape_bounding_sphere(shape, t, &round));
    double reach = 0;
    for (size_t i = 0; i < count; i++) {
        points[i] = gz_pose_to_world(t->pose, gz_mul(points[i], t->scale));
        want = gz_aabb_include(want, points[i]);
        reach = gz_max(reach, gz_length(gz_sub(points[i], round.center)));
    }
    const double sampling = 1e-12 + 0.02 * shape->radius;
    EXPECT_VEC3("min", got.min, want.min, sampling);
    EXPECT_VEC3("max", got.max, want.max, sampling);
    EXPECT_NEAR("radius", round.radius, reach + sampling / 2, sampling / 2 + 1e-12);
    if (shape->radius == 0 && reach > 0) expect_smallest(points, count, round);
}

static void transformed_shapes_have_tight_bounds(void) {
    for (int round = 0; round < 150; round++) {
        const gz_shape *shape = round % 10 == 0   ? terrain(6, 9, 0.4, rough)
                                : round % 10 == 1 ? random_soup(40, 2)
                                                  : random_convex(1);
        gz_transform t = {anywhere(shape, 5).pose, {1, 1, 1}};
        gz_aabb exact, quick = gz_turned_bounds(shape, t.pose.rotation);
        ASSERT_OK(gz_shape_bounding_box(shape, &t, &exact));
        gz_vec3 spare_low = gz_sub(exact.min, gz_add(quick.min, t.pose.position));
        gz_vec3 spare_high = gz_sub(gz_add(quick.max, t.pose.position), exact.max);
        EXPECT("quick bounds hold it",
               gz_max_component(gz_negate(gz_min_each(spare_low, spare_high))) < 1e-12);
        if (gz_kind_of(shape)->primitive)
            EXPECT_VEC3("quick bounds", spare_high, gz_splat(0), 1e-12);

        t.scale = random_point(2);
        check_transformed(shape, &t);
        release_shapes();
    }
}

static void a_transform_is_optional_but_checked(void) {
    const gz_shape *pill = capsule(0.5, 3);
    gz_aabb own;
    gz_sphere round;
    ASSERT_OK(gz_shape_bounding_box(pill, NULL, &own));
    ASSERT_OK(gz_shape_bounding_sphere(pill, NULL, &round));
    EXPECT_VEC3("box", own.max, gz_v3(0.5, 1.5, 0.5), 0);
    EXPECT_EQ("radius", round.radius, 1.5);
    const gz_transform bad = {.scale = {1, NAN, 1}};
    EXPECT_EQ("NaN scale", gz_shape_bounding_box(pill, &bad, &own), GZ_BAD_NUMBER);
    release_shapes();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(known_spheres),
        TEST(a_stride_skips_the_other_attributes),
        TEST(spheres_round_clouds_are_smallest),
        TEST(transformed_shapes_have_tight_bounds),
        TEST(a_transform_is_optional_but_checked),
    };
    return RUN_TESTS(tests);
}
