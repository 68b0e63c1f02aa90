// Overlap, distance and contact of convex shapes.
#include "fixtures.h"

#include "geometry/convex.h"
#include "geometry/placed.h"

static void known_contacts(void) {
    const gz_quat eighth = gz_quat_axis_angle(gz_v3(0, 0, 1), GZ_PI / 4);
    const gz_quat quarter = gz_quat_axis_angle(gz_v3(0, 0, 1), GZ_PI / 2);
    const gz_shape *cube = box(1, 1, 1), *ball = sphere(0.5), *pill = capsule(0.5, 3);
    const gz_shape *floor = triangle(gz_v3(-9, 0, -9), gz_v3(9, 0, -9), gz_v3(0, 0, 9));
    const struct {
        const char *name;
        gz_placed a, b;
        double distance;
        gz_vec3 normal;
    } cases[] = {
        {"spheres apart", at(sphere(1), 0, 0, 0), at(sphere(2), 5, 0, 0), 2, {-1, 0, 0}},
        {"spheres at one centre", at(ball, 1, 2, 3), at(ball, 1, 2, 3), -1, {0, 1, 0}},
        {"boxes", at(cube, 0, 0, 0), at(cube, 0.75, 0, 0), -0.25, {-1, 0, 0}},
        {"sphere in a box", at(ball, 0.2, 0, 0), at(box(4, 4, 4), 0, 0, 0), -2.3, {1, 0, 0}},
        {"sphere in a floor", at(ball, 0, 0.4, 0), at(floor, 0, 0, 0), -0.1, {0, 1, 0}},
        {"sphere under a floor", at(ball, 0, -2, 0), at(floor, 0, 0, 0), 1.5, {0, -1, 0}},
        {"parallel capsules", at(pill, 0, 0.5, 0.75), at(pill, 0, 0, 0), -0.25, {0, 0, 1}},
        {"crossed capsules",
         turned(pill, gz_v3(0, 0, 2), quarter),
         at(pill, 0, 0, 0),
         1,
         {0, 0, 1}},
        {"box on its edge",
         turned(cube, gz_v3(0, 2, 0), eighth),
         at(cube, 0, 0, 0),
         1.5 - sqrt(0.5),
         {0, 1, 0}},
        {"edges that touch but for rounding",
         at(cube, -1 - 2e-11, 1 + 2e-13, 0),
         at(cube, 0, 0, 0),
         0,
         {-1, 0, 0}},
        {"far from the origin",
         at(cube, 6e5, 5e3 + 0.75, 6e5),
         at(cube, 6e5, 5e3, 6e5),
         -0.25,
         {0, 1, 0}},
    };
    for (size_t i = 0; i < GZ_COUNT_OF(cases); i++) {
        gz_contact contact;
        ASSERT_OK(gz_find_contact(&cases[i].a, &cases[i].b, &contact));
        EXPECT_NEAR(cases[i].name, contact.distance, cases[i].distance, 1e-14);
        EXPECT_VEC3(cases[i].name, contact.normal, cases[i].normal, 1e-14);
    }
    release_shapes();
}

static double raised(uint32_t i, uint32_t k) { return flat(i, k) + 0.7; }

static void touching_counts_and_gaps_do_not(void) {
    const gz_shape *brick = box(0.7, 0.7, 0.7), *marble = sphere(0.01), *tiny = sphere(1e-9);
    const gz_shape *plateau = terrain(3, 3, 1, raised), *plain = terrain(3, 3, 500, flat);
    const gz_shape *slab = box(1000, 1, 1000);
    const struct {
        const char *name;
        gz_placed a, b;
        bool touch;
    } cases[] = {
        {"spheres", at(sphere(0.1), 0, 0, 0), at(sphere(0.2), 0.3, 0, 0), true},
        {"a shared face", at(brick, 2.1, 0, 0), at(brick, 2.8, 0, 0), true},
        {"a shared corner", at(brick, 0.1, 0.1, 0.1), at(brick, 0.8, 0.8, 0.8), true},
        {"a face 600 km out", at(brick, 600000.1, 0, 0), at(brick, 600000.8, 0, 0), true},
        {"a micrometre apart", at(brick, 0, 0, 0), at(brick, 0.700001, 0, 0), false},
        {"on float32 terrain", at(marble, 0.3, 0.71, 0.2), at(plateau, 0, 0, 0), true},
        {"on a float32 mesh", at(brick, 0, 1.05, 0), at(mesh_copy(plateau), 0, 0, 0), true},
        {"on a 1 km box", at(brick, 400, 0.35, 30), at(slab, 0, -0.5, 0), true},
        {"0.1 mm over a 1 km box", at(brick, 400, 0.3501, 30), at(slab, 0, -0.5, 0), false},
        {"0.1 mm over 1 km of terrain", at(marble, 400, 0.0101, 30), at(plain, 0, 0, 0), false},
        {"nanometre spheres", at(tiny, 0, 0, 0), at(tiny, 2e-9, 0, 0), true},
        {"nanometre spheres apart", at(tiny, 0, 0, 0), at(tiny, 2.001e-9, 0, 0), false},
        {"two points", at(sphere(0), 1, 1, 1), at(box(0, 0, 0), 1, 1, 1), true},
    };
    for (size_t i = 0; i < GZ_COUNT_OF(cases); i++) {
        double distance = distance_between(cases[i].a, cases[i].b);
        EXPECT(cases[i].name, cases[i].touch ? distance == 0 : distance > 0);
        EXPECT_EQ(cases[i].name, overlap(cases[i].a, cases[i].b), cases[i].touch);
        EXPECT_EQ(cases[i].name, overlap(cases[i].b, cases[i].a), cases[i].touch);
    }
    release_shapes();
}

/// A core spelt out in the world, for the reference below.
typedef struct polytope {
    gz_vec3 corners[8], edges[3];
    double radius;
} polytope;

static polytope polytope_of(gz_placed placed) {
    polytope p = {.edges = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .radius = placed.shape->radius};
    gz_vec3 three[3];
    bool is_triangle = gz_shape_triangles(placed.shape, 0, 1, three) == GZ_OK;
    for (int i = 0; i < 8; i++) {
        gz_vec3 signs = gz_v3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
        gz_vec3 corner = is_triangle ? three[i % 3] : gz_mul(placed.shape->half, signs);
        p.corners[i] = gz_pose_to_world(placed.pose, corner);
    }
    for (int i = 0; i < 3; i++)
        p.edges[i] = is_triangle ? gz_sub(p.corners[i + 1], p.corners[i])
                                 : gz_rotate(placed.pose.rotation, p.edges[i]);
    return p;
}

static double gap_along(const polytope *a, const polytope *b, gz_vec3 normal) {
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < 8; i++) {
        low = gz_min(low, gz_dot(a->corners[i], normal));
        high = gz_max(high, gz_dot(b->corners[i], normal));
    }
    return low - high - a->radius - b->radius;
}

/// Tries every face of the difference. If the cores overlap, the best gives their depth.
static double best_face_gap(const polytope *a, const polytope *b) {
    double best = -INFINITY;
    for (int i = 0; i < 6; i++)
        for (int j = 0; j < 6; j++) {
            gz_vec3 axis = gz_cross((i < 3 ? a : b)->edges[i % 3], (j < 3 ? a : b)->edges[j % 3]);
            best = gz_max(best, gap_along(a, b, gz_normalize_or(axis, gz_v3(1, 0, 0))));
        }
    return best;
}

/// A normal along which the gap is the distance, and two points that far apart, prove a distance.
static void expect_proven_contact(gz_placed a, gz_placed b, double scale) {
    const double within = 1e-6 * scale;
    const polytope pa = polytope_of(a), pb = polytope_of(b);
    gz_contact c;
    ASSERT_OK(gz_find_contact(&a, &b, &c));
    EXPECT_NEAR("unit normal", gz_length(c.normal), 1, 1e-12);
    EXPECT_NEAR("gap along the normal", gap_along(&pa, &pb, c.normal), c.distance, within);
    EXPECT("no shorter way out", best_face_gap(&pa, &pb) <= c.distance + within);
    EXPECT_VEC3("points", c.point_a, gz_add_scaled(c.point_b, c.normal, c.distance), within);

    gz_hit unused;
    EXPECT("point of a", gz_placed_nearest(&a, c.point_a, within, &unused));
    EXPECT("point of b", gz_placed_nearest(&b, c.point_b, within, &unused));
    EXPECT_EQ("symmetry", distance_between(b, a), c.distance);
    EXPECT_EQ("overlap", overlap(a, b), c.distance <= 0);
    EXPECT_EQ("overlap the other way", overlap(b, a), c.distance <= 0);
}

static void random_contacts_are_proven(void) {
    static const double scales[] = {1, 1, 1e-12, 0.01, 500, 1e12};
    for (size_t round = 0; round < 60000; round++) {
        double scale = scales[round % GZ_COUNT_OF(scales)];
        gz_placed a = awkward_place(random_convex(scale), scale);
        gz_placed b = awkward_place(random_convex(scale), scale);
        expect_proven_contact(a, b, scale);
        release_shapes();
    }
}

static void moving_by_the_distance_leaves_them_touching(void) {
    for (int round = 0; round < 10000; round++) {
        // Shapes with no thickness are allowed only the rounding of doubles of their own size. A
        // move that is longer, or farther out, would itself be rounded by more.
        const gz_placed b = anywhere(random_convex(1), 0);
        const gz_shape *shape = random_convex(1);
        const double reaches = gz_shape_reach(shape) + gz_shape_reach(b.shape);
        gz_placed a = anywhere(shape, gz_min(reaches + (reaches == 0), 1));
        gz_contact contact;
        ASSERT_OK(gz_find_contact(&a, &b, &contact));
        a.pose.position = gz_add_scaled(a.pose.position, contact.normal, -contact.distance);
        if (reaches > 0) { // Two points have no tolerance.
            EXPECT_EQ("touching", distance_between(a, b), 0);
            EXPECT("overlap", overlap(a, b));
        }

        double past = GZ_TOUCH_TOLERANCE * reaches + 1e-12;
        a.pose.position = gz_add_scaled(a.pose.position, contact.normal, past);
        EXPECT("past the tolerance", !overlap(a, b));
        release_shapes();
    }
}

static void small_shapes_keep_their_accuracy_beside_large_ones(void) {
    for (int round = 0; round < 5000; round++) {
        const gz_placed wall = anywhere(box(500, 2, 500), 6e5);
        gz_placed part = anywhere(random_convex(0.01), 0.02);
        part.pose.position = gz_add(part.pose.position, gz_v3(random_between(-240, 240), 1, 100));
        const polytope local = polytope_of(part), face = {.corners = {{0, 0, 0}}};
        double want = gap_along(&local, &face, gz_v3(0, 1, 0)) - 1;

        part.pose = (gz_pose){gz_pose_to_world(wall.pose, part.pose.position),
                              gz_quat_mul(wall.pose.rotation, part.pose.rotation)};
        EXPECT_NEAR("distance", distance_between(part, wall), want,
                    fabs(want) < 2e-7 ? 2e-7 : 1e-8);
        release_shapes();
    }
}

static void the_closed_form_agrees_with_the_search(void) {
    for (int round = 0; round < 10000; round++) {
        gz_convex other = gz_convex_of(random_convex(1), gz_frame_of(anywhere(NULL, 1).pose));
        gz_convex ball = gz_convex_of(sphere(random_size()), gz_frame_at(random_point(1)));
        gz_convex disguised = ball;
        disguised.support = gz_support_box;
        gz_contact closed, searched;
        assert_true(gz_convex_contact(&ball, &other, INFINITY, &closed));
        assert_true(gz_convex_contact(&disguised, &other, INFINITY, &searched));
        EXPECT_NEAR("distance", closed.distance, searched.distance, 1e-12);
        EXPECT_VEC3("normal", closed.normal, searched.normal, 1e-9);
        EXPECT_VEC3("point", closed.point_b, searched.point_b, 1e-9);
        release_shapes();
    }
}

static void expect_depth(const char *name, const gz_shape *a, gz_vec3 offset, const gz_shape *b,
                         double depth) {
    const gz_quat turn = random_below(2) ? random_rotation() : gz_quat_identity();
    EXPECT_NEAR(
        name,
        distance_between(turned(a, gz_rotate(turn, offset), turn), turned(b, gz_splat(0), turn)),
        -depth, 1e-5);
}

static void round_shapes_have_their_true_depth(void) {
    for (int round = 0; round < 400; round++) {
        const double r = random_between(0.1, 1), h = random_between(0.1, 4);
        const gz_vec3 off = random_point(round % 4 ? pow(10, random_between(-7, -1.3)) : 0);
        const gz_shape *drum = cylinder(r, h);
        const double across = hypot(off.x, off.z);
        expect_depth("cylinders", drum, off, cylinder(0.5, 2),
                     gz_min(r + 0.5 - across, h / 2 + 1 - fabs(off.y)));
        expect_depth("capsule in a cylinder", capsule(0.5, 2), off, drum,
                     gz_min(r + 0.5 - across, h / 2 + 1 - fabs(off.y)));

        const gz_vec3 radii = gz_add(gz_splat(1), random_point(pow(10, random_between(-5, -0.1))));
        const gz_shape *egg = scaled(sphere(1), radii);
        const double least = -gz_max_component(gz_negate(radii));
        const gz_vec3 shift =
            gz_scale(gz_v3(radii.x == least, radii.y == least, radii.z == least), off.x);
        expect_depth("ball in an ellipsoid", sphere(r), shift, egg, r + least - fabs(off.x));
        expect_depth("ellipsoids", scaled(egg, gz_splat(r)), shift, egg,
                     (1 + r) * least - fabs(off.x));
        release_shapes();
    }
}

static void bad_poses_are_refused(void) {
    const gz_placed good = at(sphere(1), 0, 0, 0), bad = at(good.shape, NAN, 0, 0);
    double distance;
    gz_contact contact;
    EXPECT_EQ("overlaps", gz_overlaps(&good, &bad), GZ_BAD_NUMBER);
    EXPECT_EQ("distance", gz_distance(&bad, &good, &distance), GZ_BAD_NUMBER);
    EXPECT_EQ("contact", gz_find_contact(&good, &bad, &contact), GZ_BAD_NUMBER);
    release_shapes();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(known_contacts),
        TEST(touching_counts_and_gaps_do_not),
        TEST(random_contacts_are_proven),
        TEST(moving_by_the_distance_leaves_them_touching),
        TEST(small_shapes_keep_their_accuracy_beside_large_ones),
        TEST(the_closed_form_agrees_with_the_search),
        TEST(round_shapes_have_their_true_depth),
        TEST(bad_poses_are_refused),
    };
    return RUN_TESTS(tests);
}
