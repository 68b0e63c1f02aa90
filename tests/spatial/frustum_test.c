#include "support.h"

static gz_vec3 box_corner(gz_aabb box, int i) {
    return gz_v3((i & 1 ? box.max : box.min).x, (i & 2 ? box.max : box.min).y,
                 (i & 4 ? box.max : box.min).z);
}

static bool segment_reaches(gz_vec3 a, gz_vec3 b, const gz_half_space planes[6]) {
    double from = 0, to = 1;
    for (int i = 0; i < 6; i++) {
        double out_a = gz_dot(planes[i].normal, a) - planes[i].offset;
        double out_b = gz_dot(planes[i].normal, b) - planes[i].offset;
        if (out_a > 0 && out_b > 0) return false;
        if (out_a > 0) from = gz_max(from, out_a / (out_a - out_b));
        if (out_b > 0) to = gz_min(to, out_a / (out_a - out_b));
    }
    return from <= to;
}

// Two convex solids meet exactly when an edge of one reaches into the other.
static gz_containment classify_by_clipping(const gz_frustum *frustum, gz_aabb box) {
    box = (gz_aabb){gz_sub(box.min, frustum->origin), gz_sub(box.max, frustum->origin)};
    const gz_half_space sides[] = {{{-1, 0, 0}, -box.min.x}, {{1, 0, 0}, box.max.x},
                                   {{0, -1, 0}, -box.min.y}, {{0, 1, 0}, box.max.y},
                                   {{0, 0, -1}, -box.min.z}, {{0, 0, 1}, box.max.z}};
    bool meet = false, inside = true;
    for (int i = 0; i < 8; i++) {
        inside &= segment_reaches(box_corner(box, i), box_corner(box, i), frustum->planes);
        for (int bit = 1; bit < 8; bit *= 2) {
            meet |= segment_reaches(box_corner(box, i), box_corner(box, i | bit), frustum->planes);
            meet |= segment_reaches(frustum->corners[i], frustum->corners[i | bit], sides);
        }
    }
    if (inside) return GZ_INSIDE;
    return meet ? GZ_CROSSING : GZ_OUTSIDE;
}

static gz_frustum random_frustum(gz_vec3 around) {
    gz_camera camera = gz_camera_default();
    camera.position = gz_add(around, random_point(10));
    camera.target = gz_add(around, random_point(5));
    camera.up = random_direction();
    camera.fov = random_between(0.2, 2.5);
    camera.ortho_height = random_below(3) ? 0 : random_between(1, 20);
    camera.far_distance = random_between(2, 30);
    gz_rect drag = {400, 300, 0, 0};
    if (random_below(4)) drag.width = random_between(-500, 500);
    if (random_below(4)) drag.height = random_between(-500, 500);
    return gz_camera_frustum(&camera, random_below(2) ? &drag : NULL);
}

static void boxes_are_classified_as_clipping_does(void) {
    int seen[3] = {0};
    for (int i = 0; i < 50000; i++) {
        gz_vec3 around = i % 2 ? gz_v3(600000, 5000, 600000) : gz_splat(0);
        gz_frustum frustum = random_frustum(around);
        gz_vec3 center = gz_add(around, random_point(10));
        gz_vec3 half = gz_abs(random_point(i % 3 ? 10 : 1));
        gz_aabb box = {gz_sub(center, half), gz_add(center, half)};
        gz_containment want = classify_by_clipping(&frustum, box);
        EXPECT_EQ("random box", gz_frustum_classify(&frustum, box), want);
        seen[want]++;
    }
    for (int i = 0; i < 3; i++) EXPECT("every answer came up", seen[i] > 500);
}

static void huge_and_touching_boxes_are_exact(void) {
    static const struct {
        const char *name;
        gz_aabb box;
        gz_containment want;
    } cases[] = {
        {"everything", {{-1e18, -1e18, -1e18}, {1e18, 1e18, 1e18}}, GZ_CROSSING},
        {"ground just in view", {{-1e18, -1e18, -1e18}, {1e18, -2.999, 1e18}}, GZ_CROSSING},
        {"ground just below", {{-1e18, -1e18, -1e18}, {1e18, -3.001, 1e18}}, GZ_OUTSIDE},
        {"touching a side", {{4, 0, 0}, {5, 1, 1}}, GZ_CROSSING},
        {"touching an edge", {{4, 3, 0}, {5, 4, 1}}, GZ_CROSSING},
        {"a point on a side", {{4, 0, 0}, {4, 0, 0}}, GZ_INSIDE},
        {"behind", {{0, 0, 11}, {1, 1, 12}}, GZ_OUTSIDE},
    };
    gz_camera camera = gz_camera_default();
    camera.ortho_height = 6;
    gz_frustum frustum = gz_camera_frustum(&camera, NULL);
    for (size_t i = 0; i < GZ_COUNT_OF(cases); i++)
        EXPECT_EQ(cases[i].name, gz_frustum_classify(&frustum, cases[i].box), cases[i].want);
}

static void a_drag_sees_only_the_viewport(void) {
    gz_camera camera = gz_camera_default();
    camera.viewport = (gz_rect){400, 0, 400, 600};
    gz_frustum partly = gz_camera_frustum(&camera, &(gz_rect){700, 400, -700, -200});
    gz_frustum beside = gz_camera_frustum(&camera, &(gz_rect){0, 0, 100, 600});
    gz_aabb seen = {{0, 0, 0}, {0, 0, 0}}, unseen = {{-4, 0, 0}, {-4, 0, 0}};
    EXPECT_EQ("in view", gz_frustum_classify(&partly, seen), GZ_INSIDE);
    EXPECT_EQ("left of the view", gz_frustum_classify(&partly, unseen), GZ_OUTSIDE);
    EXPECT_EQ("no overlap", gz_frustum_classify(&beside, gz_aabb_expand(seen, 1e18)), GZ_OUTSIDE);
}

static void a_local_frustum_holds_the_same_points(void) {
    for (int i = 0; i < 5000; i++) {
        gz_frustum frustum = random_frustum(gz_splat(0));
        gz_pose pose = {random_point(100), random_rotation()};
        gz_frustum local = gz_frustum_to_local(&frustum, pose);
        gz_vec3 point = random_point(5), moved = gz_pose_to_local(pose, point);
        EXPECT_EQ("point", gz_frustum_classify(&local, (gz_aabb){moved, moved}),
                  gz_frustum_classify(&frustum, (gz_aabb){point, point}));
        EXPECT_VEC3("corner", gz_pose_to_world(pose, gz_add(local.origin, local.corners[i % 8])),
                    gz_add(frustum.origin, frustum.corners[i % 8]), 1e-11);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(boxes_are_classified_as_clipping_does),
        TEST(huge_and_touching_boxes_are_exact),
        TEST(a_drag_sees_only_the_viewport),
        TEST(a_local_frustum_holds_the_same_points),
    };
    return RUN_TESTS(tests);
}
