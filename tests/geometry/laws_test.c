// What must hold between the answers to different questions, for shapes of every kind.
#include "kinds.h"

#include "geometry/convex.h"
#include "geometry/placed.h"
#include "geometry/surface.h"

#include <stdio.h>

/// Of shapes that are about 1 across.
#define WITHIN 1e-5

/// Where a curve meets something, a point can slip along it with next to no change in distance.
#define CURVED_POINT_WITHIN 1e-3

static char pair_name[64];

static void name_pair(gz_placed a, gz_placed b, int round) {
    snprintf(pair_name, sizeof pair_name, "%s, %s in round %d", gz_shape_kind_name(a.shape->kind),
             gz_shape_kind_name(b.shape->kind), round);
}

/// Pairs that have a contact.
static void for_pairs(int rounds, double spread, void (*check)(gz_placed a, gz_placed b)) {
    for (int round = 0; round < rounds; round++) {
        const gz_placed a = awkward_place(any_shape(), spread), b = awkward_place(any_shape(), 1);
        name_pair(a, b, round);
        gz_contact unused;
        if (gz_find_contact(&a, &b, &unused) != GZ_NO_MEANING) check(a, b);
        release_shapes();
    }
}

static bool is_convex(gz_placed placed) {
    return gz_kind_of(placed.shape)->support || placed.shape->kind == GZ_PLANE;
}

static double gap_to(gz_placed placed, gz_vec3 point) {
    gz_hit hit = {.distance = NAN};
    gz_placed_nearest(&placed, point, INFINITY, &hit);
    return hit.distance;
}

static double point_tolerance(gz_placed a, gz_placed b) {
    const unsigned curved = 1U << GZ_CYLINDER | 1U << GZ_STRETCHED | 1U << GZ_COMPOUND;
    return (1U << a.shape->kind | 1U << b.shape->kind) & curved ? CURVED_POINT_WITHIN : WITHIN;
}

static void check_contact(gz_placed a, gz_placed b) {
    gz_contact c;
    ASSERT_OK(gz_find_contact(&a, &b, &c));
    EXPECT_NEAR(pair_name, distance_between(b, a), c.distance, WITHIN);
    EXPECT_EQ(pair_name, overlap(a, b), c.distance <= 0);
    EXPECT_EQ(pair_name, overlap(b, a), c.distance <= 0);
    EXPECT_NEAR(pair_name, gz_length(c.normal), 1, 1e-9);
    EXPECT_VEC3(pair_name, c.point_a, gz_add_scaled(c.point_b, c.normal, c.distance), WITHIN);
    if (c.distance <= 0 && (gz_is_surface(a.shape) || gz_is_surface(b.shape))) return;
    EXPECT_NEAR(pair_name, gap_to(a, c.point_a), 0, point_tolerance(a, b));
    EXPECT_NEAR(pair_name, gap_to(b, c.point_b), 0, point_tolerance(a, b));

    const gz_pose shared = anywhere(NULL, random_below(2) ? 6e5 : 1).pose;
    const gz_placed far_a = {a.shape, gz_pose_then(a.pose, shared)};
    const gz_placed far_b = {b.shape, gz_pose_then(b.pose, shared)};
    EXPECT_NEAR(pair_name, distance_between(far_a, far_b), c.distance, WITHIN);
    if (c.distance < 0 && !(is_convex(a) && is_convex(b))) return;
    EXPECT_NEAR(pair_name, distance_between(moved(a, c.normal, -c.distance), b), 0, WITHIN);
}

static void contacts_are_symmetric_invariant_and_separate(void) {
    for_pairs(6000, 2, check_contact);
}

static void check_sweep(gz_placed a, gz_placed b) {
    const gz_vec3 aim = gz_add(gz_sub(b.pose.position, a.pose.position), random_grid_point());
    const gz_vec3 motion = gz_scale(aim, random_between(0.3, 3));
    gz_hit hit = {.fraction = 1}, back = hit;
    const gz_status status = gz_sweep_against(&a, motion, &b, &hit);
    const double start = distance_between(a, b);
    EXPECT(pair_name, status == GZ_OK || status == GZ_MISS);
    if (fabs(start) > WITHIN) EXPECT_EQ(pair_name, hit.inside, start < 0);
    if (hit.inside) {
        EXPECT_NEAR(pair_name, hit.depth, -start, WITHIN);
        return;
    }
    for (int i = 1; i <= 8; i++)
        EXPECT(pair_name, distance_between(moved(a, motion, hit.fraction * i / 8), b) > -WITHIN);
    if (status == GZ_MISS) return;
    const gz_placed stopped = moved(a, motion, hit.fraction);
    EXPECT_NEAR(pair_name, distance_between(stopped, b), 0, WITHIN);
    EXPECT_NEAR(pair_name, gap_to(stopped, hit.point), 0, WITHIN);
    EXPECT_NEAR(pair_name, gap_to(b, hit.point), 0, WITHIN);
    EXPECT_NEAR(pair_name, gz_length(hit.normal), 1, 1e-9);
    if (gz_sweep_against(&b, gz_negate(motion), &a, &back) == GZ_OK && back.fraction < hit.fraction)
        EXPECT(pair_name, distance_between(moved(a, motion, back.fraction), b) < WITHIN);
}

static void sweeps_agree_with_distance(void) { for_pairs(3000, 5, check_sweep); }

static void surface_sweeps_agree_with_every_triangle(void) {
    for (int round = 0; round < 600; round++) {
        const gz_shape *surface = round % 2 ? random_soup(40, 3) : terrain(6, 5, 1, rough);
        const gz_placed a = anywhere(any_convex(), 4), b = anywhere(surface, 1);
        const gz_vec3 motion = gz_sub(random_point(3), a.pose.position);
        name_pair(a, b, round);
        gz_hit got = {.distance = INFINITY}, one;
        gz_sweep_against(&a, motion, &b, &got);
        double want = INFINITY;
        for (size_t i = 0; i < gz_shape_triangle_count(surface); i++) {
            gz_vec3 t[3];
            ASSERT_OK(gz_shape_triangles(surface, i, 1, t));
            const gz_placed face = {triangle(t[0], t[1], t[2]), b.pose};
            if (gz_sweep_against(&a, motion, &face, &one) == GZ_OK)
                want = gz_min(want, one.distance);
        }
        EXPECT_DISTANCE(pair_name, got.distance, want, WITHIN);
        release_shapes();
    }
}

static void rays_agree_with_distance(void) {
    for (int round = 0; round < 6000; round++) {
        const gz_placed target = awkward_place(any_shape(), 1);
        const gz_placed dot = awkward_place(sphere(0), 4);
        const gz_vec3 origin = dot.pose.position;
        const gz_vec3 way = gz_normalize_or(gz_sub(random_grid_point(), origin), gz_v3(0, 1, 0));
        name_pair(dot, target, round);
        const gz_hit hit = cast(target, origin, way);
        const double start = distance_between(dot, target), clear = gz_min(hit.distance, 8);
        EXPECT_NEAR(pair_name, gap_to(target, origin), gz_max(start, 0), WITHIN);
        if (fabs(start) > WITHIN) EXPECT_EQ(pair_name, hit.inside, start < 0);
        for (int i = 1; i <= 8 && !hit.inside; i++)
            EXPECT(pair_name, distance_between(moved(dot, way, clear * i / 8), target) > -WITHIN);
        if (hit.distance < 1e6) {
            EXPECT_VEC3(pair_name, hit.point, gz_add_scaled(origin, way, hit.distance), WITHIN);
            EXPECT_NEAR(pair_name, gap_to(target, hit.point), 0, WITHIN);
            EXPECT_NEAR(pair_name, gz_length(hit.normal), 1, 1e-9);
        }
        release_shapes();
    }
}

/// How far a shape reaches past a point, by its distance from a plane.
static double reach_past(gz_placed placed, gz_vec3 point, gz_vec3 direction) {
    const gz_shape *wall = plane(gz_negate(direction));
    return -distance_between(placed, turned(wall, point, gz_quat_identity()));
}

static void expect_tight_box(gz_placed placed, gz_oriented_box box) {
    for (int side = 0; side < 6; side++) {
        const gz_vec3 axis = gz_v3(side % 3 == 0, side % 3 == 1, side % 3 == 2);
        const gz_vec3 out = gz_rotate(box.rotation, gz_scale(axis, side < 3 ? 1 : -1));
        EXPECT_NEAR(pair_name, reach_past(placed, box.center, out), gz_dot(box.size, axis) / 2,
                    WITHIN);
    }
}

/// Climbs to a point of the shape that is farther from `center` than those round it.
static double climb(gz_placed placed, gz_vec3 center, gz_vec3 way) {
    const gz_shape *ground = plane(gz_v3(0, 0, -1));
    gz_contact c;
    for (int i = 0; i < 6; i++) {
        const gz_quat facing = gz_quat_euler(-asin(gz_clamp(way.y, -1, 1)), atan2(way.x, way.z), 0);
        const gz_placed wall = turned(ground, center, facing);
        ASSERT_OK(gz_find_contact(&placed, &wall, &c));
        way = gz_normalize_or(gz_sub(c.point_a, center), way);
    }
    return gz_length(gz_sub(c.point_a, center));
}

static void bounding_volumes_enclose_and_are_tight(void) {
    for (int round = 0; round < 60; round++) {
        const gz_shape *shape = any_bounded();
        const gz_transform t = {awkward_place(NULL, 1).pose, random_factors()};
        const gz_placed placed = {scaled(shape, t.scale), t.pose};
        name_pair(at(shape, 0, 0, 0), placed, round);
        gz_aabb aabb;
        gz_oriented_box box;
        gz_sphere ball;
        ASSERT_OK(gz_shape_bounding_box(shape, &t, &aabb));
        ASSERT_OK(gz_shape_oriented_box(shape, &t, &box));
        ASSERT_OK(gz_shape_bounding_sphere(shape, &t, &ball));
        expect_tight_box(placed, box);
        expect_tight_box(placed, (gz_oriented_box){gz_scale(gz_add(aabb.min, aabb.max), 0.5),
                                                   gz_sub(aabb.max, aabb.min), gz_quat_identity()});
        double farthest = 0;
        for (int i = 0; i < 60; i++)
            farthest = gz_max(farthest, climb(placed, ball.center, random_direction()));
        EXPECT(pair_name, farthest <= ball.radius + WITHIN);
        EXPECT_NEAR(pair_name, farthest, ball.radius, 0.01 * ball.radius + WITHIN);
        release_shapes();
    }
}

static void failed_allocations_leak_nothing(void) {
    for (int round = 0; round < 100; round++) {
        const gz_part parts[] = {{"any", any_bounded(), anywhere(NULL, 1).pose},
                                 {"hull", random_hull(), anywhere(NULL, 1).pose}};
        const gz_shape *shape = round % 2 ? compound_of(parts, 2) : any_shape();
        const gz_vec3 factors = random_factors();
        const size_t held = test_memory.bytes;
        gz_status status = GZ_NO_MEMORY;
        for (size_t nth = 1; status == GZ_NO_MEMORY; nth++) {
            gz_shape *made;
            test_memory.failing_request = test_memory.requests + nth;
            status = gz_shape_scaled(&test_allocator, shape, factors, &made);
            EXPECT_EQ("a shape only on success", made != NULL, status == GZ_OK);
            gz_shape_release(made);
            EXPECT_EQ("bytes", test_memory.bytes, held);
        }
        ASSERT_OK(status);
        test_memory.failing_request = 0;
        release_shapes();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(contacts_are_symmetric_invariant_and_separate), TEST(sweeps_agree_with_distance),
        TEST(surface_sweeps_agree_with_every_triangle),      TEST(rays_agree_with_distance),
        TEST(bounding_volumes_enclose_and_are_tight),        TEST(failed_allocations_leak_nothing),
    };
    return RUN_TESTS(tests);
}
