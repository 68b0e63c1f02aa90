#include "support.h"

#include <string.h>

static gz_camera random_camera(void) {
    gz_camera camera = gz_camera_default();
    camera.position = random_point(100);
    camera.target = gz_add(camera.position, random_direction());
    camera.up = random_direction();
    camera.fov = random_between(0.1, 2.5);
    camera.ortho_height = random_below(2) ? random_between(1, 50) : 0;
    camera.viewport = (gz_rect){30, 40, random_between(100, 2000), 600};
    return camera;
}

static gz_vec3 point_along(gz_ray ray, double distance) {
    return gz_add_scaled(ray.origin, ray.direction, distance);
}

static void rays_follow_the_viewport(void) {
    static const struct {
        const char *name;
        gz_rect viewport;
        double ortho_height, x, y;
        gz_vec3 on_the_wall;
    } cases[] = {
        {"right of centre", {0, 0, 800, 600}, 0, 600, 300, {20.0 / 3, 0, 0}},
        {"in pixels at scale 2", {0, 0, 1600, 1200}, 0, 1200, 600, {20.0 / 3, 0, 0}},
        {"resized", {0, 0, 1200, 600}, 0, 900, 300, {10, 0, 0}},
        {"right half", {400, 0, 400, 600}, 0, 600, 300, {0, 0, 0}},
        {"top edge", {0, 0, 800, 600}, 0, 400, 0, {0, 10, 0}},
        {"orthographic", {0, 0, 800, 600}, 6, 0, 600, {-4, -3, 0}},
    };
    for (size_t i = 0; i < GZ_COUNT_OF(cases); i++) {
        gz_camera camera = gz_camera_default();
        camera.fov = GZ_PI / 2;
        camera.viewport = cases[i].viewport;
        camera.ortho_height = cases[i].ortho_height;
        gz_ray ray = gz_camera_ray(&camera, cases[i].x, cases[i].y);
        EXPECT_VEC3(cases[i].name, point_along(ray, -ray.origin.z / ray.direction.z),
                    cases[i].on_the_wall, 1e-12);
        EXPECT_NEAR(cases[i].name, point_along(ray, ray.max_distance).z, -990, 1e-10);
    }
}

static void a_far_camera_projects_its_picks_back(void) {
    gz_camera camera = gz_camera_default();
    camera.position = gz_v3(5000, 10, 5000);
    camera.target = gz_v3(5010, 0, 4980);
    camera.near_distance = 0.05;
    camera.far_distance = 10000;
    for (int i = 0; i < 100; i++) {
        double x = random_between(0, 800), y = random_between(0, 600), back_x = 0, back_y = 0;
        gz_ray ray = gz_camera_ray(&camera, x, y);
        gz_vec3 ground = point_along(ray, -ray.origin.y / ray.direction.y);
        EXPECT("in front", gz_camera_project(&camera, ground, &back_x, &back_y));
        EXPECT_VEC3("pixel", gz_v3(back_x, back_y, 0), gz_v3(x, y, 0), 1e-8);
    }
}

static void points_behind_have_no_projection(void) {
    gz_camera camera = gz_camera_default();
    double x, y;
    EXPECT("behind", !gz_camera_project(&camera, gz_v3(0, 0, 11), &x, &y));
    EXPECT("at the eye", !gz_camera_project(&camera, camera.position, &x, &y));
    camera.ortho_height = 10;
    EXPECT("behind, orthographic", !gz_camera_project(&camera, gz_v3(0, 0, 11), &x, &y));
}

static void looking_along_up_works(void) {
    static const struct {
        const char *name;
        gz_vec3 sight, up, right;
    } cases[] = {
        {"down", {0, -1, 0}, {0, 1, 0}, {1, 0, 0}},
        {"up", {0, 1, 0}, {0, 1, 0}, {1, 0, 0}},
        {"down z", {0, 0, -1}, {0, 0, 1}, {1, 0, 0}},
        {"along x", {1, 0, 0}, {1, 0, 0}, {0, 0, 1}},
    };
    for (size_t i = 0; i < GZ_COUNT_OF(cases); i++) {
        gz_camera camera = gz_camera_default();
        camera.target = gz_add(camera.position, cases[i].sight);
        camera.up = cases[i].up;
        ASSERT_OK(gz_camera_check(&camera, NULL));
        gz_quat turn = gz_camera_pose(&camera).rotation;
        EXPECT_VEC3(cases[i].name, gz_camera_ray(&camera, 400, 300).direction, cases[i].sight, 0);
        EXPECT_VEC3(cases[i].name, gz_rotate(turn, gz_v3(1, 0, 0)), cases[i].right, 1e-15);
    }
}

static gz_vec3 through_matrix(const gz_camera *camera, gz_vec3 point) {
    float m[16];
    gz_camera_matrix(camera, m);
    gz_vec3 p = gz_sub(point, camera->position);
    double clip[4];
    for (int i = 0; i < 4; i++) clip[i] = m[i] * p.x + m[4 + i] * p.y + m[8 + i] * p.z + m[12 + i];
    return gz_scale(gz_v3(clip[0], clip[1], clip[2]), 1 / clip[3]);
}

static void pose_matrix_rays_and_frustum_agree(void) {
    for (int i = 0; i < 500; i++) {
        gz_camera camera = random_camera();
        gz_rect view = camera.viewport;
        gz_ray ray = gz_camera_ray(&camera, view.x + view.width, view.y);
        gz_vec3 corner = point_along(ray, ray.max_distance);
        gz_frustum frustum = gz_camera_frustum(&camera, NULL);
        EXPECT_VEC3("frustum", gz_add(frustum.origin, frustum.corners[7]), corner, 1e-9);
        EXPECT_VEC3("matrix", through_matrix(&camera, corner), gz_splat(1), 1e-4);

        double top = camera.ortho_height > 0 ? camera.ortho_height / 2 : 1000 * tan(camera.fov / 2);
        EXPECT_VEC3("pose", gz_pose_to_local(gz_camera_pose(&camera), corner),
                    gz_v3(top * view.width / view.height, top, -1000), 1e-9);
    }
}

static void bad_fields_are_named(void) {
    static const struct {
        const char *name;
        size_t offset;
        double value;
    } cases[] = {
        {"position", offsetof(gz_camera, position.x), NAN},
        {"target", offsetof(gz_camera, target.y), INFINITY},
        {"target", offsetof(gz_camera, target.z), 10},
        {"up", offsetof(gz_camera, up.y), 0},
        {"fov", offsetof(gz_camera, fov), 45},
        {"fov", offsetof(gz_camera, fov), NAN},
        {"ortho_height", offsetof(gz_camera, ortho_height), -1},
        {"near", offsetof(gz_camera, near_distance), 0},
        {"far", offsetof(gz_camera, far_distance), 0.1},
        {"far", offsetof(gz_camera, far_distance), INFINITY},
        {"viewport", offsetof(gz_camera, viewport.x), NAN},
        {"viewport", offsetof(gz_camera, viewport.height), 0},
    };
    for (size_t i = 0; i < GZ_COUNT_OF(cases); i++) {
        gz_camera camera = gz_camera_default();
        memcpy((char *)&camera + cases[i].offset, &cases[i].value, sizeof cases[i].value);
        const char *problem = "";
        EXPECT(cases[i].name, gz_camera_check(&camera, &problem) != GZ_OK);
        EXPECT(cases[i].name, strstr(problem, cases[i].name) != NULL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(rays_follow_the_viewport),           TEST(a_far_camera_projects_its_picks_back),
        TEST(points_behind_have_no_projection),   TEST(looking_along_up_works),
        TEST(pose_matrix_rays_and_frustum_agree), TEST(bad_fields_are_named),
    };
    return RUN_TESTS(tests);
}
