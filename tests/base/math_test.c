#include "support.h"

static void sine_and_cosine_agree_with_libm(void) {
    for (int i = 0; i < 10000; i++) {
        double angle = random_between(-20, 20), sine, cosine;
        gz_sin_cos(angle, &sine, &cosine);
        EXPECT_NEAR("sine", sine, sin(angle), 2e-15);
        EXPECT_NEAR("cosine", cosine, cos(angle), 2e-15);
    }
}

static void rotations_are_right_handed(void) {
    const struct {
        const char *name;
        gz_quat rotation;
        gz_vec3 from, to;
    } cases[] = {
        {"about y", gz_quat_axis_angle(gz_v3(0, 5, 0), GZ_PI / 2), {1, 0, 0}, {0, 0, -1}},
        {"pitch", gz_quat_euler(GZ_PI / 2, 0, 0), {0, 0, -1}, {0, 1, 0}},
        {"pitch before yaw", gz_quat_euler(GZ_PI / 2, GZ_PI / 2, 0), {0, 1, 0}, {1, 0, 0}},
        {"roll before pitch", gz_quat_euler(GZ_PI / 2, 0, GZ_PI / 2), {1, 0, 0}, {0, 0, 1}},
    };
    for (size_t i = 0; i < GZ_COUNT_OF(cases); i++)
        EXPECT_VEC3(cases[i].name, gz_rotate(cases[i].rotation, cases[i].from), cases[i].to, 1e-15);
}

static void blending_takes_the_short_way(void) {
    gz_quat q = random_rotation(), opposite = {-q.x, -q.y, -q.z, -q.w};
    gz_vec3 v = gz_v3(1, 2, 3);
    EXPECT_VEC3("same turn", gz_rotate(gz_quat_nlerp(q, opposite, 0.5), v), gz_rotate(q, v), 1e-14);
}

static void rays_are_checked_and_normalised(void) {
    static const struct {
        const char *name;
        gz_ray ray;
        gz_status want;
    } cases[] = {
        {"long", {{0, 0, 0}, {25, 0, 0}, INFINITY}, GZ_OK},
        {"tiny", {{0, 0, 0}, {1e-300, 0, 0}, 1}, GZ_OK},
        {"zero", {{0, 0, 0}, {0, 0, 0}, 1}, GZ_ZERO_DIRECTION},
        {"NaN origin", {{NAN, 0, 0}, {1, 0, 0}, 1}, GZ_BAD_NUMBER},
        {"NaN length", {{0, 0, 0}, {1, 0, 0}, NAN}, GZ_BAD_NUMBER},
        {"negative length", {{0, 0, 0}, {1, 0, 0}, -1}, GZ_BAD_SIZE},
    };
    for (size_t i = 0; i < GZ_COUNT_OF(cases); i++) {
        gz_ray ray = cases[i].ray;
        EXPECT_EQ(cases[i].name, gz_ray_check(&ray), cases[i].want);
        if (cases[i].want == GZ_OK) EXPECT_VEC3(cases[i].name, ray.direction, gz_v3(1, 0, 0), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(sine_and_cosine_agree_with_libm),
        TEST(rotations_are_right_handed),
        TEST(blending_takes_the_short_way),
        TEST(rays_are_checked_and_normalised),
    };
    return RUN_TESTS(tests);
}
