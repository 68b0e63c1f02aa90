// A flat surface acts as a plane does, however finely it is cut.
#include "kinds.h"

#include "geometry/frame.h"

/// A slope's float32 vertices are not quite in a plane.
#define NORMAL_WITHIN 1e-4
#define DEPTH_WITHIN 1e-5

enum { SAMPLES = 41 };
static const double spacing = 0.125;

static double ramp(uint32_t i, uint32_t k) {
    return (0.3 * (i - 20.0) + 0.1 * (k - 20.0)) * spacing;
}

typedef struct trial {
    const char *name;
    gz_placed shape, surface; ///< The shape just touches the surface.
    gz_vec3 normal, along;
    double thickness; ///< Of the shape, along the normal.
} trial;

static gz_shape *walker(void) {
    const double x = random_between(0.2, 1), y = random_between(0.2, 0.8);
    switch (random_below(4)) {
    case 0: return sphere(x / 2);
    case 1: return box(x, y, random_between(0.2, 1));
    case 2: return capsule(x / 2, x + y);
    default: return cylinder(x / 2, y);
    }
}

static trial trial_on(const gz_shape *surface, gz_vec3 up) {
    gz_placed shape = awkward_place(walker(), 1); // Often right over an edge or a vertex.
    const gz_vec3 normal = random_below(4) ? up : gz_negate(up);
    const double gap = distance_between(shape, at(plane(normal), 0, 0, 0));
    const double beyond = distance_between(shape, at(plane(gz_negate(normal)), 0, 0, 0));
    shape = moved(shape, normal, -gap);

    const gz_pose pose = awkward_place(NULL, random_below(2) ? 1 : 6e5).pose;
    const gz_vec3 heading = random_below(2) ? random_direction() : random_grid_point();
    return (trial){gz_shape_kind_name(gz_shape_kind_of(shape.shape)),
                   {shape.shape, gz_pose_then(shape.pose, pose)},
                   {surface, pose},
                   gz_rotate(pose.rotation, normal),
                   gz_rotate(pose.rotation, gz_scale(gz_cross(heading, up), 0.4)),
                   -(gap + beyond)};
}

static void for_trials(void (*check)(trial t)) {
    for (int batch = 0; batch < 8; batch++) {
        const gz_shape *surface = terrain(SAMPLES, SAMPLES, spacing, batch & 1 ? ramp : flat);
        if (batch & 2) surface = mesh_copy(surface);
        const gz_vec3 up = batch & 1 ? gz_v3(-0.3, 1, -0.1) : gz_v3(0, 1, 0);
        for (int round = 0; round < 60; round++) check(trial_on(surface, gz_normalize_or(up, up)));
        release_shapes();
    }
}

static void check_sunk(trial t) {
    const double depth = t.thickness * (random_below(2) ? random_between(0.01, 0.49) : 0.001);
    const gz_placed sunk = moved(t.shape, t.normal, -depth);
    gz_contact contact;
    ASSERT_OK(gz_find_contact(&sunk, &t.surface, &contact));
    EXPECT_NEAR(t.name, contact.distance, -depth, DEPTH_WITHIN);
    EXPECT_VEC3(t.name, contact.normal, t.normal, NORMAL_WITHIN);

    gz_hit hit;
    ASSERT_OK(gz_sweep_against(&sunk, t.along, &t.surface, &hit));
    EXPECT(t.name, hit.inside);
    EXPECT_NEAR(t.name, hit.depth, depth, DEPTH_WITHIN);
    EXPECT_VEC3(t.name, hit.normal, t.normal, NORMAL_WITHIN);
}

static void a_sunken_shape_leaves_by_the_normal(void) { for_trials(check_sunk); }

static void check_touching(trial t) {
    gz_contact contact;
    ASSERT_OK(gz_find_contact(&t.shape, &t.surface, &contact));
    EXPECT_VEC3(t.name, contact.normal, t.normal, NORMAL_WITHIN);

    gz_hit hit;
    if (gz_sweep_against(&t.shape, t.along, &t.surface, &hit) == GZ_OK)
        EXPECT_VEC3("sliding", hit.normal, t.normal, NORMAL_WITHIN);

    const double height = pow(10, random_between(-3, 0));
    const gz_placed above = moved(t.shape, t.normal, height);
    const gz_vec3 down = gz_add_scaled(t.along, t.normal, -2 * height);
    ASSERT_OK(gz_sweep_against(&above, down, &t.surface, &hit));
    EXPECT_NEAR("landing", 2 * hit.fraction * height, height, DEPTH_WITHIN);
    EXPECT_VEC3("landing", hit.normal, t.normal, NORMAL_WITHIN);
}

static void resting_sliding_and_landing_meet_no_edge(void) { for_trials(check_touching); }

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_sunken_shape_leaves_by_the_normal),
        TEST(resting_sliding_and_landing_meet_no_edge),
    };
    return RUN_TESTS(tests);
}
