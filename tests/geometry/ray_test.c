#include "fixtures.h"

static double ramp(uint32_t i, uint32_t k) { return flat(i, k) + 0.1 * i; }

static void known_rays(void) {
    const gz_placed cube = at(box(1, 1, 1), 0.5, 0.5, 0.5), sheet = at(box(1, 0, 1), 0.5, 1, 0.5);
    const gz_placed ball = at(sphere(1), 8, 0, 0), pill = at(capsule(0.5, 3), 0, 0, 0);
    const gz_placed slope = at(terrain(21, 21, 1, ramp), 10, 0, 10);
    const gz_placed field = at(terrain(5, 9, 2, flat), 0, 0, 0);
    const gz_placed mirrored =
        at(triangle(gz_v3(-2, 0, 0), gz_v3(0, 1, 0), gz_v3(0, 0, 1)), 0, 0, 0);
    const gz_quat quarter = gz_quat_axis_angle(gz_v3(0, 0, 1), GZ_PI / 2);
    const gz_vec3 east = {1, 0, 0}, west = {-1, 0, 0}, up = {0, 1, 0}, down = {0, -1, 0};
    const gz_vec3 uphill = gz_normalize_or(gz_v3(-0.1, 1, 0), up), none = {0, 0, 0};
    const struct {
        const char *name;
        gz_placed target;
        gz_vec3 origin, direction;
        double distance;
        gz_vec3 normal;
    } cases[] = {
        {"along a face", cube, {-2, 1, 0.5}, east, 2, west},
        {"along a face, with -0", cube, {-2, 1, 0.5}, {1, -0.0, 0}, 2, west},
        {"along an edge", cube, {-2, 1, 1}, east, 2, west},
        {"just over a face", cube, {-2, 1 + 1e-12, 0.5}, east, INFINITY, none},
        {"along a face that rounds",
         at(box(0.7, 0.7, 0.7), 0, 0.1, 0),
         {-2, 0.45, 0},
         east,
         1.65,
         west},
        {"along a turned face", turned(box(2, 4, 2), none, quarter), {-5, 1, 0}, east, 3, west},
        {"along a flat box", sheet, {-2, 1, 0.5}, {1, -0.0, 0}, 2, west},
        {"through a flat box", sheet, {0.5, 0, 0.5}, up, 1, down},
        {"beside a box", at(cube.shape, 4.5, 4.5, 4.5), {0, 0, 4.5}, up, INFINITY, none},
        {"away from a box", cube, {2, 0.5, 0.5}, east, INFINITY, none},
        {"sphere", ball, none, east, 7, west},
        {"sphere, long direction", ball, none, {25, 0, 0}, 7, west},
        {"sphere, tangent", ball, {0, 1, 0}, east, 8, up},
        {"sphere, from far away", ball, {-1e9, 0.6, 0}, east, 1e9 + 7.2, {-0.8, 0.6, 0}},
        {"away from a sphere", ball, none, west, INFINITY, none},
        {"capsule side", pill, {3, 1, 0}, west, 2.5, east},
        {"capsule, down its axis", pill, {0, 5, 0}, down, 3.5, up},
        {"capsule, up beside its axis", pill, {0.3, -5, 0}, up, 3.6, {0.6, -0.8, 0}},
        {"capsule, past its cap", pill, {3, 1.51, 0}, west, INFINITY, none},
        {"triangle", mirrored, {-0.5, 5, 0.25}, down, 4.5, {-1. / 3, 2. / 3, 2. / 3}},
        {"triangle from behind", mirrored, {-0.5, -5, 0.25}, up, 5.5, {1. / 3, -2. / 3, -2. / 3}},
        {"triangle with no area", at(triangle(west, none, east), 0, 0, 0), up, down, INFINITY,
         none},
        {"terrain edge", slope, {5, 10, 2.5}, down, 9.5, uphill},
        {"terrain vertex", slope, {5, 10, 7}, down, 9.5, uphill},
        {"terrain corner", slope, {20, 10, 20}, down, 8, uphill},
        {"terrain from below", field, {4, -1, -8}, up, 1, down},
        {"from the terrain itself", field, {1, 0, 1}, down, 0, up},
        {"outside the terrain in x", field, {4.01, 1, 0}, down, INFINITY, none},
        {"outside the terrain in z", field, {0, 1, -8.01}, down, INFINITY, none},
    };
    for (size_t i = 0; i < GZ_COUNT_OF(cases); i++) {
        gz_hit hit = cast(cases[i].target, cases[i].origin, cases[i].direction);
        double within = gz_shape_kind_of(cases[i].target.shape) == GZ_TERRAIN ? 1e-6 : 1e-14;
        EXPECT_DISTANCE(cases[i].name, hit.distance, cases[i].distance, within);
        EXPECT_VEC3(cases[i].name, hit.normal, cases[i].normal, within);
        EXPECT(cases[i].name, !hit.inside);
    }
    release_shapes();
}

static void a_ray_from_inside_hits_at_once(void) {
    const gz_placed solids[] = {at(sphere(2), 0, 0, 0), at(box(2, 2, 2), 0, 0, 0),
                                anywhere(box(2, 3, 4), 0.1), at(capsule(1, 4), 0, 1, 0)};
    for (size_t i = 0; i < GZ_COUNT_OF(solids); i++) {
        const char *name = gz_shape_kind_name(gz_shape_kind_of(solids[i].shape));
        gz_hit hit = cast(solids[i], gz_v3(0.5, 0, 0), gz_v3(1, 0, 0));
        EXPECT(name, hit.inside && hit.distance == 0 && hit.triangle == GZ_NO_INDEX);
        EXPECT_VEC3(name, hit.point, gz_v3(0.5, 0, 0), 0);
        EXPECT_NEAR(name, gz_length(hit.normal), 1, 1e-14);
    }
    gz_hit on_face = cast(solids[1], gz_v3(0, 1, 0), gz_v3(1, -1, 0));
    EXPECT("on the surface", !on_face.inside && on_face.distance == 0 && on_face.normal.y == 1);
    release_shapes();
}

static void a_hit_at_the_end_of_the_ray_counts(void) {
    const gz_shape *ground = terrain(4, 4, 1, flat);
    const gz_placed targets[] = {at(sphere(1), 0, -1, 0), at(box(2, 2, 2), 0, -1, 0),
                                 at(capsule(1, 4), 0, -2, 0), at(ground, 0, 0, 0),
                                 at(mesh_copy(ground), 0, 0, 0)};
    for (size_t i = 0; i < GZ_COUNT_OF(targets); i++) {
        gz_hit hit;
        gz_ray ray = {{0, 3, 0}, {0, -1, 0}, 3};
        EXPECT_EQ("at the end", gz_raycast(&targets[i], &ray, &hit), GZ_OK);
        ray.max_distance = nextafter(3, 0);
        EXPECT_EQ("past the end", gz_raycast(&targets[i], &ray, &hit), GZ_MISS);
        ray.direction.y = 0;
        EXPECT_EQ("no direction", gz_raycast(&targets[i], &ray, &hit), GZ_ZERO_DIRECTION);
    }
    release_shapes();
}

/// Steps along the ray by the distance to the shape, which can never step past it.
static double march(gz_placed target, gz_placed dot, gz_vec3 direction, double end) {
    const gz_vec3 origin = dot.pose.position;
    for (double travelled = 0; travelled < end;) {
        dot.pose.position = gz_add_scaled(origin, direction, travelled);
        double gap = distance_between(dot, target);
        if (gap <= 0) return travelled;
        travelled += gap;
    }
    return INFINITY;
}

static void rays_agree_with_distances(void) {
    int hits = 0;
    for (int round = 0; round < 4000; round++) {
        gz_placed target = anywhere(random_convex(1), 0.5), dot = anywhere(sphere(0), 2);
        gz_vec3 direction = gz_sub(random_point(0.5), dot.pose.position);
        direction = gz_normalize_or(direction, gz_splat(0));
        gz_hit hit = cast(target, dot.pose.position, direction);
        double slant = hit.distance < INFINITY ? fabs(gz_dot(hit.normal, direction)) : 1;
        EXPECT_DISTANCE("distance", hit.distance, march(target, dot, direction, 10), 1e-6 / slant);
        if (hit.distance > 0 && hit.distance < INFINITY) {
            hits++;
            EXPECT_VEC3("point", hit.point,
                        gz_add_scaled(dot.pose.position, direction, hit.distance), 1e-12);
            dot.pose.position = gz_add(hit.point, hit.normal);
            EXPECT_NEAR("normal", distance_between(dot, target), 1, 1e-9);
        }
        release_shapes();
    }
    EXPECT("enough hits", hits > 1000);
}

/// Quarters each triangle in place, pushing the new corners out to the unit sphere.
static void subdivide(gz_vec3 (*triangles)[3], size_t count) {
    for (size_t i = 0; i < count; i++) {
        gz_vec3 *t = triangles[i], middles[3];
        for (int c = 0; c < 3; c++)
            middles[c] = gz_normalize_or(gz_add(t[c], t[(c + 1) % 3]), t[c]);
        for (size_t c = 0; c < 3; c++) {
            gz_vec3 *part = triangles[count + 3 * i + c];
            part[0] = t[c];
            part[1] = middles[c];
            part[2] = middles[(c + 2) % 3];
        }
        for (int c = 0; c < 3; c++) t[c] = middles[c];
    }
}

/// A closed mesh of 1,280 triangles: a bipyramid over a decagon, subdivided three times.
static gz_shape *globe(void) {
    static gz_vec3 triangles[1280][3];
    for (int i = 0; i < 20; i++) {
        for (int c = 0; c < 2; c++) {
            double angle = (i + c) % 10 * GZ_PI / 5;
            triangles[i][c] = gz_v3(cos(angle), 0, sin(angle));
        }
        triangles[i][2] = gz_v3(0, i < 10 ? 1 : -1, 0);
    }
    for (size_t count = 20; count < 1280; count *= 4) subdivide(triangles, count);
    return soup(&triangles[0][0], 1280);
}

static void no_ray_leaves_a_closed_mesh(void) {
    const gz_shape *shape = globe();
    const gz_placed places[] = {at(shape, 0, 0, 0), anywhere(shape, 1), anywhere(shape, 6e5)};
    for (size_t i = 0; i < GZ_COUNT_OF(places) * 1280; i++) {
        const gz_placed target = places[i / 1280];
        const gz_vec3 origin = gz_pose_to_world(target.pose, gz_v3(0.1, 0.2, 0.3));
        gz_vec3 t[3];
        ASSERT_OK(gz_shape_triangles(shape, i % 1280, 1, t));
        for (int aim = 0; aim < 6; aim++) {
            gz_vec3 local = gz_lerp(t[aim % 3], t[(aim + 1) % 3], aim < 3 ? 0 : 0.5);
            gz_vec3 way = gz_sub(gz_pose_to_world(target.pose, local), origin);
            EXPECT_NEAR("distance", cast(target, origin, way).distance, gz_length(way), 1e-8);
        }
    }
    release_shapes();
}

static void no_ray_slips_through_an_inner_edge(void) {
    const gz_shape *ground = terrain(65, 65, 0.125, flat);
    const gz_shape *shapes[] = {ground, mesh_copy(ground)};
    for (int round = 0; round < 2000; round++) {
        const gz_placed target = anywhere(shapes[round % 2], round % 4 < 2 ? 1 : 6e5);
        double away = pow(10, random_between(-1, 7));
        gz_vec3 eye = gz_scale(gz_add(random_point(1), gz_v3(0, 1.1, 0)), away);
        eye = gz_pose_to_world(target.pose, eye);
        for (int i = 0; i < 500; i++) {
            gz_vec3 t[3];
            ASSERT_OK(gz_shape_triangles(target.shape, random_below(8192), 1, t));
            gz_vec3 aim = gz_lerp(t[i % 3], t[(i + 1) % 3], i % 5 ? random_between(0, 1) : 0);
            if (gz_max_component(gz_abs(aim)) == 4) continue;
            gz_vec3 way = gz_sub(gz_pose_to_world(target.pose, aim), eye);
            EXPECT_NEAR("distance", cast(target, eye, way).distance, gz_length(way), 1e-6);
        }
    }
    release_shapes();
}

static void the_lower_triangle_wins_a_tie(void) {
    const gz_shape *ground = terrain(9, 9, 1, flat);
    const gz_shape *shapes[] = {ground, mesh_copy(ground)};
    for (int round = 0; round < 2000; round++) {
        const gz_placed target = anywhere(shapes[round % 2], 10);
        uint32_t i = 1 + random_below(7), k = 1 + random_below(7);
        gz_vec3 eye = gz_pose_to_world(target.pose, gz_add(random_point(4), gz_v3(0, 8, 0)));
        gz_vec3 vertex = gz_pose_to_world(target.pose, gz_v3(i - 4.0, 0, k - 4.0));
        EXPECT_EQ("triangle", cast(target, eye, gz_sub(vertex, eye)).triangle,
                  2 * ((k - 1) * 8 + i - 1) + 1);
    }
    release_shapes();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(known_rays),
        TEST(a_ray_from_inside_hits_at_once),
        TEST(a_hit_at_the_end_of_the_ray_counts),
        TEST(rays_agree_with_distances),
        TEST(no_ray_leaves_a_closed_mesh),
        TEST(no_ray_slips_through_an_inner_edge),
        TEST(the_lower_triangle_wins_a_tie),
    };
    return RUN_TESTS(tests);
}
