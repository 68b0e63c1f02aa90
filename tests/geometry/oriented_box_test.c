#include "support/support.h"

enum { MOST_POINTS = 2000 };

typedef struct vertex {
    float position[3], other[2];
} vertex;

static vertex cloud[MOST_POINTS];

static gz_vec3 point_at(size_t i) {
    return gz_v3(cloud[i].position[0], cloud[i].position[1], cloud[i].position[2]);
}

static void set_point(size_t i, gz_vec3 p) {
    cloud[i] = (vertex){{(float)p.x, (float)p.y, (float)p.z}, {NAN, NAN}};
}

static double volume_of(gz_vec3 size) { return size.x * size.y * size.z; }

static double volume_at(gz_quat rotation, size_t count) {
    gz_aabb box = {gz_splat(INFINITY), gz_splat(-INFINITY)};
    for (size_t i = 0; i < count; i++) {
        gz_vec3 p = gz_unrotate(rotation, point_at(i));
        box = gz_aabb_union(box, (gz_aabb){p, p});
    }
    return volume_of(gz_sub(box.max, box.min));
}

static gz_oriented_box enclosing_box(const char *name, size_t count) {
    gz_oriented_box box;
    ASSERT_OK(gz_vertices_oriented_box((gz_vertices){cloud, count, sizeof *cloud}, &box));
    for (size_t i = 0; i < count; i++) {
        gz_vec3 p = gz_abs(gz_pose_to_local((gz_pose){box.center, box.rotation}, point_at(i)));
        EXPECT(name, gz_max_component(gz_add_scaled(p, box.size, -0.5)) <=
                         1e-13 * (gz_length(box.size) + gz_length(box.center)));
    }
    return box;
}

static gz_vec3 in_order(gz_vec3 v) {
    double least = -gz_max_component(gz_negate(v)), most = gz_max_component(v);
    return gz_v3(least, v.x + v.y + v.z - least - most, most);
}

static void a_turned_box_is_found(void) {
    static const struct {
        const char *name;
        gz_vec3 size;
    } cases[] = {
        {"cube", {2, 2, 2}},    {"brick", {1, 2, 3}},  {"plank", {0.01, 1, 30}},
        {"rod", {0.1, 0.1, 9}}, {"square", {0, 2, 2}}, {"rectangle", {0, 1, 5}},
        {"line", {0, 0, 4}},    {"point", {0, 0, 0}},  {"speck", {1e-9, 2e-9, 3e-9}},
    };
    for (size_t i = 0; i < 30 * GZ_COUNT_OF(cases); i++) {
        const char *name = cases[i / 30].name;
        gz_vec3 size = cases[i / 30].size;
        gz_pose pose = {random_point(size.z), random_rotation()};
        if (i % 30 == 0) pose.rotation = gz_quat_euler(0, 0.6, 0);
        size_t count = i % 2 ? 8 : 100;
        for (size_t k = 0; k < count; k++) {
            gz_vec3 corner = gz_v3(k & 1 ? 0.5 : -0.5, k & 2 ? 0.5 : -0.5, k & 4 ? 0.5 : -0.5);
            set_point(k, gz_pose_to_world(pose, gz_mul(size, k < 8 ? corner : random_point(0.5))));
        }
        gz_oriented_box box = enclosing_box(name, count);
        EXPECT_VEC3(name, in_order(box.size), size, 1e-5 * size.z);
        EXPECT_VEC3(name, box.center, pose.position, 1e-5 * size.z);
    }
}

static double least_volume_by_trial(size_t count) {
    gz_quat best = gz_quat_identity();
    double least = volume_at(best, count);
    for (int i = 0; i < 4000; i++) {
        gz_quat nearby = gz_quat_mul(best, gz_quat_axis_angle(random_direction(), 0.02));
        gz_quat rotation = i < 3000 ? random_rotation() : nearby;
        double volume = volume_at(rotation, count);
        if (volume < least) least = volume, best = rotation;
    }
    return least;
}

static void a_cloud_is_as_tight_as_trial_makes_it(void) {
    static const size_t counts[] = {4, 5, 7, 12, 30, 100, MOST_POINTS};
    for (size_t i = 0; i < 4 * GZ_COUNT_OF(counts); i++) {
        size_t count = counts[i / 4];
        gz_vec3 stretch = i % 2 ? gz_splat(1) : gz_v3(1, 2, 5);
        gz_quat turn = random_rotation();
        for (size_t k = 0; k < count; k++)
            set_point(
                k, gz_rotate(turn, gz_mul(stretch, i & 2 ? random_direction() : random_point(1))));
        double volume = volume_of(enclosing_box("cloud", count).size);
        EXPECT("within the axis-aligned box",
               volume <= volume_at(gz_quat_identity(), count) * (1 + 1e-12));
        EXPECT_NEAR("excess", gz_max(volume / least_volume_by_trial(count), 1), 1, 0.02);
    }
}

// Its least box is a cube, which touches none of its faces.
static void a_regular_tetrahedron_gets_a_cube(void) {
    static const gz_vec3 corners[] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    gz_quat turn = random_rotation();
    for (size_t i = 0; i < 4; i++) set_point(i, gz_rotate(turn, corners[i]));
    EXPECT_VEC3("size", enclosing_box("tetrahedron", 4).size, gz_splat(2), 0.01);
}

static void bad_vertices_are_refused(void) {
    gz_oriented_box box;
    set_point(0, gz_splat(NAN));
    EXPECT_EQ("none", gz_vertices_oriented_box((gz_vertices){cloud, 0, 0}, &box), GZ_EMPTY);
    EXPECT_EQ("NaN", gz_vertices_oriented_box((gz_vertices){cloud, 1, 0}, &box), GZ_BAD_NUMBER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_turned_box_is_found),
        TEST(a_cloud_is_as_tight_as_trial_makes_it),
        TEST(a_regular_tetrahedron_gets_a_cube),
        TEST(bad_vertices_are_refused),
    };
    return RUN_TESTS(tests);
}
