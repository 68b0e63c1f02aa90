// Meshes and terrain must answer as their triangles do, taken one by one.
#include "fixtures.h"

#include "geometry/placed.h"

enum { MAX_PARTS = 2000 };

typedef struct parts {
    gz_placed whole;
    size_t count;
    gz_shape *triangles[MAX_PARTS];
} parts;

static void take_apart(gz_placed whole, parts *out) {
    out->whole = whole;
    out->count = gz_shape_triangle_count(whole.shape);
    assert_true(out->count <= MAX_PARTS);
    for (size_t i = 0; i < out->count; i++) {
        gz_vec3 corners[3];
        ASSERT_OK(gz_shape_triangles(whole.shape, i, 1, corners));
        ASSERT_OK(gz_triangle_create(&test_allocator, corners, &out->triangles[i]));
    }
}

static gz_placed part(const parts *p, size_t i) {
    return (gz_placed){p->triangles[i], p->whole.pose};
}

static void release_parts(parts *p) {
    for (size_t i = 0; i < p->count; i++) gz_shape_release(p->triangles[i]);
}

static gz_shape *random_surface(uint32_t side, double spacing) {
    uint32_t columns = 2 + random_below(side), rows = 2 + random_below(side);
    switch (random_below(4)) {
    case 0: return random_soup((size_t)columns * rows, side * spacing / 2);
    case 1: return mesh_copy(terrain(columns, rows, spacing, rough));
    default: return terrain(columns, rows, spacing, rough);
    }
}

static void for_many_surfaces(int questions, void (*check)(const parts *)) {
    for (int round = 0; round < 24; round++) {
        const gz_shape *shape = round == 0 ? terrain(300, 3, 0.03, rough) : random_surface(24, 0.3);
        parts p;
        take_apart(round % 3 ? anywhere(shape, round % 2 ? 1 : 6e5) : at(shape, 0, 0, 0), &p);
        for (int i = 0; i < questions; i++) check(&p);
        release_parts(&p);
        release_shapes();
    }
}

static gz_vec3 point_near(const parts *p, double reach) {
    return gz_pose_to_world(p->whole.pose, random_point(reach));
}

static void expect_on_triangle(const parts *p, const gz_hit *hit) {
    gz_vec3 t[3];
    ASSERT_OK(gz_shape_triangles(p->whole.shape, hit->triangle, 1, t));
    gz_vec3 local = gz_add_scaled(gz_lerp(t[0], t[1], hit->u), gz_sub(t[2], t[0]), hit->v);
    EXPECT_VEC3("u and v", hit->point, gz_pose_to_world(p->whole.pose, local), 1e-6);
    bool tiled = gz_shape_kind_of(p->whole.shape) == GZ_TERRAIN;
    EXPECT_EQ("tile", hit->tile, tiled ? hit->triangle / 2 : GZ_NO_INDEX);
}

static void check_ray(const parts *p) {
    gz_vec3 direction = random_below(3) ? random_direction() : random_grid_point();
    if (gz_equal(direction, gz_splat(0))) return;
    gz_vec3 origin = gz_add_scaled(point_near(p, 2), direction, -pow(10, random_between(-2, 5)));
    gz_hit want = {.distance = INFINITY}, got = cast(p->whole, origin, direction);
    for (uint32_t i = 0; i < p->count; i++) {
        gz_hit hit = cast(part(p, i), origin, direction);
        hit.triangle = i;
        if (hit.distance < want.distance) want = hit;
    }
    EXPECT_DISTANCE("distance", got.distance, want.distance, 0);
    EXPECT_EQ("triangle", got.triangle, want.triangle);
    EXPECT_VEC3("normal", got.normal, want.normal, 0);
    if (got.distance < INFINITY) expect_on_triangle(p, &got);
}

static void rays_match_brute_force(void) { for_many_surfaces(200, check_ray); }

static double least_distance(gz_placed other, const parts *p) {
    double least = INFINITY;
    for (size_t i = 0; i < p->count; i++)
        least = gz_min(least, distance_between(other, part(p, i)));
    return least;
}

static void check_convex(const parts *p) {
    const gz_shape *shape = random_convex(1);
    const gz_vec3 position = point_near(p, random_below(2) ? 1.5 : 6);
    const gz_placed other = turned(shape, position, random_rotation());
    gz_contact contact;
    ASSERT_OK(gz_find_contact(&p->whole, &other, &contact));
    const double least = least_distance(other, p);
    if (least >= 0)
        EXPECT_NEAR("distance", contact.distance, least, 1e-9);
    else
        EXPECT("no shallower than any one triangle", contact.distance <= least + 1e-9);
    EXPECT_EQ("overlap", overlap(other, p->whole), contact.distance <= 0);

    gz_hit unused;
    EXPECT("point of the surface", gz_placed_nearest(&p->whole, contact.point_a, 1e-6, &unused));
    EXPECT("point of the other", gz_placed_nearest(&other, contact.point_b, 1e-6, &unused));
}

static void contacts_match_brute_force(void) { for_many_surfaces(30, check_convex); }

static void check_nearest(const parts *p) {
    const gz_placed dot = turned(sphere(0), point_near(p, 8), gz_quat_identity());
    const double want = least_distance(dot, p);
    gz_hit hit;
    EXPECT("out of range", !gz_placed_nearest(&p->whole, dot.pose.position, want * 0.999, &hit));
    assert_true(gz_placed_nearest(&p->whole, dot.pose.position, want * 1.001, &hit));
    EXPECT_NEAR("distance", hit.distance, want, 1e-9);
    EXPECT_VEC3("normal", gz_add_scaled(hit.point, hit.normal, want), dot.pose.position, 1e-8);
    expect_on_triangle(p, &hit);
}

static void nearest_points_match_brute_force(void) { for_many_surfaces(20, check_nearest); }

static void pairs_of_surfaces_match_brute_force(void) {
    int crossing = 0;
    for (int round = 0; round < 80; round++) {
        parts a, b;
        take_apart(anywhere(random_surface(7, 0.5), 2), &a);
        take_apart(anywhere(random_surface(7, 0.5), 2), &b);
        double want = INFINITY;
        for (size_t i = 0; i < a.count; i++) want = gz_min(want, least_distance(part(&a, i), &b));
        crossing += want <= 0;

        gz_contact unused;
        EXPECT_NEAR("distance", distance_between(a.whole, b.whole), gz_max(want, 0), 1e-9);
        EXPECT_EQ("overlap", overlap(a.whole, b.whole), want <= 0);
        EXPECT_EQ("overlap the other way", overlap(b.whole, a.whole), want <= 0);
        EXPECT_EQ("contact", gz_find_contact(&a.whole, &b.whole, &unused), GZ_NO_MEANING);
        release_parts(&a);
        release_parts(&b);
        release_shapes();
    }
    EXPECT("both answers occur", crossing > 10 && crossing < 70);
}

/// A view down -Z from `origin`, of the box within `half` of the origin.
static gz_frustum box_frustum(gz_vec3 origin, gz_vec3 half) {
    gz_frustum f = {origin,
                    {{{-1, 0, 0}, half.x},
                     {{1, 0, 0}, half.x},
                     {{0, -1, 0}, half.y},
                     {{0, 1, 0}, half.y},
                     {{0, 0, 1}, half.z},
                     {{0, 0, -1}, half.z}},
                    {{0, 0, 0}}};
    for (int i = 0; i < 8; i++)
        f.corners[i] = gz_mul(half, gz_v3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? -1 : 1));
    return f;
}

static void check_frustum(const parts *p) {
    const gz_vec3 origin = point_near(p, 2), half = gz_abs(random_point(1));
    const gz_frustum frustum = box_frustum(origin, half);
    const gz_placed volume =
        at(box(2 * half.x, 2 * half.y, 2 * half.z), origin.x, origin.y, origin.z);
    const gz_placed convex = turned(random_convex(1), point_near(p, 2), p->whole.pose.rotation);
    EXPECT_EQ("surface", gz_placed_in_frustum(&p->whole, &frustum), overlap(p->whole, volume));
    EXPECT_EQ("convex", gz_placed_in_frustum(&convex, &frustum), overlap(convex, volume));
}

static void a_frustum_sees_what_its_volume_overlaps(void) { for_many_surfaces(100, check_frustum); }

static void a_box_at_each_corner_of_a_terrain_collides(void) {
    const gz_placed field = at(terrain(5, 9, 2, flat), 0, 0, 0);
    const gz_shape *cube = box(1, 1, 1);
    for (int i = 0; i < 4; i++) {
        double x = i & 1 ? 4.5 : -4.5, z = i & 2 ? 8.5 : -8.5;
        EXPECT("at the corner", overlap(at(cube, x, 0, z), field));
        EXPECT("beyond it", !overlap(at(cube, x * 1.001, 0, z), field));
    }
    release_shapes();
}

static void a_triangle_with_no_area_changes_nothing(void) {
    static const float xyz[] = {0, 0, 0, 2, 0, 0, 2, 0, 2, 0, 0, 2, 0, 0, 0};
    static const uint32_t indices[] = {0, 4, 2, 0, 1, 2, 0, 2, 3};
    const gz_placed floor = at(mesh(xyz, 5, indices, 3), 0, 0, 0);
    const gz_shape *walker = capsule(0.4, 1.8);
    for (int step = 0; step <= 20; step++) {
        const gz_placed sunk = at(walker, step * 0.1, 0.8, step * 0.1);
        gz_contact contact;
        ASSERT_OK(gz_find_contact(&sunk, &floor, &contact));
        EXPECT_NEAR("depth", contact.distance, -0.1, 1e-14);
        EXPECT_VEC3("normal", contact.normal, gz_v3(0, 1, 0), 1e-14);
        EXPECT_EQ("ray", cast(floor, sunk.pose.position, gz_v3(0, -1, 0)).triangle, 1);
    }
    release_shapes();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(rays_match_brute_force),
        TEST(contacts_match_brute_force),
        TEST(nearest_points_match_brute_force),
        TEST(pairs_of_surfaces_match_brute_force),
        TEST(a_frustum_sees_what_its_volume_overlaps),
        TEST(a_box_at_each_corner_of_a_terrain_collides),
        TEST(a_triangle_with_no_area_changes_nothing),
    };
    return RUN_TESTS(tests);
}
