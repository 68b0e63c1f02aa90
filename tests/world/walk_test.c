// Characters on floors, walls, slopes and stairs. Every test runs in each setting.
#include "level.h"

#include <stdio.h>

static const double dt = 1.0 / 60;
static const gz_vec3 up = {0, 1, 0};

typedef struct figure {
    const char *name;
    gz_shape *(*make)(void);
    double half_height, half_width;
} figure;

static gz_shape *make_sphere_figure(void) { return make_ball(0.5); }
static gz_shape *make_box_figure(void) { return make_box(gz_v3(0.8, 0.8, 0.8)); }

static gz_shape *make_cylinder_figure(void) {
    gz_shape *shape;
    ASSERT_OK(gz_cylinder_create(NULL, 0.4, 1.6, &shape));
    return shape;
}

static const figure figures[] = {
    {"capsule", make_walker, 0.9, 0.4},
    {"sphere", make_sphere_figure, 0.5, 0.5},
    {"box", make_box_figure, 0.4, 0.4},
    {"cylinder", make_cylinder_figure, 0.8, 0.4},
};

static char name[128];
static const figure *who;
static level l;

static gz_body stand_at(gz_vec3 feet) {
    return add_character(&l, who->make(), gz_add_scaled(feet, up, who->half_height));
}

static gz_vec3 feet_of(gz_body body) {
    return gz_add_scaled(position_in(&l, body), up, -who->half_height);
}

static const gz_footing *footing_of(gz_body body) { return gz_body_footing(l.world, body); }

static void run_for(gz_body body, gz_vec3 velocity, double seconds, double step) {
    double fall = 0;
    for (long i = lround(seconds / step); i > 0; i--) tick(&l, body, velocity, &fall, step);
}

// Runs a scene with each figure, on boxes and on meshes, at the origin and 600 km from it.
static void in_every_setting(void (*scene)(int variant), int variants) {
    for (size_t i = 0; i < 4 * GZ_COUNT_OF(figures) * (size_t)variants; i++) {
        int variant = (int)(i / 4 / GZ_COUNT_OF(figures));
        who = &figures[i / 4 % GZ_COUNT_OF(figures)];
        l = open_level(i & 2 ? gz_v3(600000, 5000, 600000) : gz_splat(0), i & 1);
        snprintf(name, sizeof name, "%s on %s%s, variant %d", who->name, i & 1 ? "meshes" : "boxes",
                 i & 2 ? ", far out" : "", variant);
        scene(variant);
        gz_world_destroy(l.world);
    }
}

#define SCENE(function, variants)                                                                  \
    static void function##_scene(int variant);                                                     \
    static void function(void) { in_every_setting(function##_scene, variants); }                   \
    static void function##_scene(__attribute__((unused)) int variant)

static void expect_free_glide(gz_body body, gz_vec3 stride, int count, double gravity) {
    for (int i = 0; i < count; i++) {
        gz_vec3 went = move_by(&l, body, gz_add_scaled(stride, up, -gravity));
        EXPECT_VEC3(name, went, stride, i == 0 && gravity > 0 ? GAP : 1e-9);
        EXPECT_VEC3(name, footing_of(body)->ground_normal, up, 1e-3);
        EXPECT(name, !footing_of(body)->on_wall);
    }
}

SCENE(seams_between_blocks_catch_nothing, 2) {
    for (int i = 0; i < 20; i++)
        for (int k = -1; k < 1; k++) add_block(&l, gz_v3(i, -1, k), gz_v3(i + 1, 0, k + 1));
    expect_free_glide(stand_at(gz_v3(1, 0, 0)), gz_v3(0.05, 0, 0), 300, 0.01 * variant);
}

SCENE(seams_in_a_mesh_catch_nothing, 2) {
    add_fixed(&l, make_sheet(gz_v3(-5, 0, -5), gz_v3(10, 0, 0), gz_v3(0, 0, 10), 100, 100));
    expect_free_glide(stand_at(gz_v3(-4, 0, -4)), gz_v3(8.0 / 500, 0, 7.0 / 500), 500,
                      0.01 * variant);
}

SCENE(a_triangle_of_no_area_catches_nothing, 2) {
    static const float points[] = {-9, 0, -9, 9, 0, -9, 9, 0, 9, -9, 0, 9, -9, 0, -9};
    static const uint32_t indices[] = {0, 2, 1, 4, 3, 2, 0, 4, 2};
    gz_shape *floor;
    ASSERT_OK(gz_mesh_create(NULL, (gz_vertices){points, 5, 0}, indices, 3, &floor));
    add_fixed(&l, floor);
    expect_free_glide(stand_at(gz_v3(-4, 0, 1)), gz_v3(0.05, 0, 0), 200, 0.01 * variant);
}

SCENE(a_wall_of_courses_gives_no_foothold, 1) {
    for (int i = -20; i < 6; i++) add_block(&l, gz_v3(1, 0.5 * i, -5), gz_v3(2, 0.5 * i + 0.5, 5));
    gz_body body = stand_at(gz_v3(1 - who->half_width, 0, 0));
    for (double fall = 0; feet_of(body).y > -5;) {
        double went = tick(&l, body, gz_v3(3, 0, 0), &fall, dt).y;
        EXPECT_NEAR(name, went, -fall * dt, 1e-9);
        assert_true(!footing_of(body)->grounded && footing_of(body)->on_wall);
    }
}

SCENE(it_slides_along_a_wall_at_full_speed, 1) {
    add_floor(&l);
    add_block(&l, gz_v3(1, 0, -9), gz_v3(2, 3, 3));
    add_block(&l, gz_v3(1, 0, 3), gz_v3(2, 3, 9));
    gz_body body = stand_at(gz_v3(1 - who->half_width, 0, 0));
    double fall = 0;
    for (int i = 0; i < 120; i++)
        EXPECT_NEAR(name, tick(&l, body, gz_v3(3, 0, 3), &fall, dt).z, 0.05, 1e-8);
    EXPECT_VEC3(name, footing_of(body)->wall_normal, gz_v3(-1, 0, 0), 1e-6);
}

static void expect_rest(gz_body body, gz_vec3 velocity) {
    double fall = 0;
    for (int i = 0; i < 60; i++)
        EXPECT_NEAR(name, gz_length(tick(&l, body, velocity, &fall, dt)), 0, 1e-6);
}

SCENE(it_comes_to_rest_in_corners, 3) {
    double half_angle = (15 + 30 * variant) * GZ_PI / 180;
    add_floor(&l);
    for (int side = -1; side <= 1; side += 2) {
        gz_quat turn = gz_quat_euler(0, side * half_angle, 0);
        add_turned_block(&l, gz_v3(30, 6, 1),
                         (gz_pose){gz_rotate(turn, gz_v3(10, 0, -0.5 * side)), turn});
    }
    gz_body body = stand_at(gz_v3(8, 0, 0.7));
    run_for(body, gz_v3(-5, 0, 0), 10, dt);
    double reach =
        who->half_width * (who->make == make_box_figure ? sin(half_angle) + cos(half_angle) : 1);
    EXPECT_VEC3(name, feet_of(body), gz_v3(reach / sin(half_angle), 0, 0), GAP);
    expect_rest(body, gz_v3(-5, 0, 0));
}

SCENE(it_comes_to_rest_under_a_sloping_ceiling, 3) {
    add_floor(&l);
    add_turned_block(&l, gz_v3(60, 1, 20),
                     (gz_pose){{0, 3, 0}, gz_quat_euler(0, 0, -0.1 - 0.4 * variant)});
    gz_body body = stand_at(gz_v3(-3, 0, 0));
    run_for(body, gz_v3(5, 0, 0), 6, dt);
    EXPECT_NEAR(name, feet_of(body).y, 0, GAP);
    expect_rest(body, gz_v3(5, 0, 0));
    EXPECT_NEAR(name, move_by(&l, body, gz_v3(-1, -0.01, 0)).x, -1, 1e-8);
}

SCENE(it_comes_to_rest_in_a_steep_crease, 1) {
    add_ramp(&l, 60);
    add_ramp(&l, -70);
    gz_body body = stand_at(gz_v3(0.3, 4, 0));
    run_for(body, gz_splat(0), 3, dt);
    expect_rest(body, gz_v3(1, 0, 0));
    EXPECT(name, footing_of(body)->grounded);
    EXPECT_NEAR(name, move_by(&l, body, gz_v3(0, -0.01, 1)).z, 1, 1e-6);
}

SCENE(it_holds_to_slopes_within_its_limit, 3) {
    static const double degrees[] = {10, 30, 45};
    add_ramp(&l, degrees[variant]);
    gz_body body = stand_at(gz_v3(0, 1, 0));
    run_for(body, gz_splat(0), 1, dt);
    gz_vec3 start = feet_of(body);
    run_for(body, gz_splat(0), 10, dt);
    EXPECT_VEC3(name, feet_of(body), start, 1e-6);
    double fall = 0;
    for (int i = 0; i < 120; i++) {
        double speed = i < 60 ? 4 : i < 100 ? -4 : -40;
        EXPECT_NEAR(name, tick(&l, body, gz_v3(speed, 0, 0), &fall, dt).x, speed * dt, 1e-8);
        EXPECT(name, footing_of(body)->grounded);
    }
}

SCENE(it_cannot_climb_a_steeper_slope, 4) {
    add_floor(&l);
    add_ramp(&l, variant < 2 ? 50 : 46);
    gz_body body = stand_at(gz_v3(-2, 0, 0));
    gz_vec3 push = variant % 2 ? gz_v3(20, 0, 1) : gz_v3(2, 0, 0);
    double fall = 0;
    for (int i = 0; i < 240; i++) {
        tick(&l, body, push, &fall, dt);
        EXPECT(name, feet_of(body).y < GAP && footing_of(body)->grounded);
    }
    ASSERT_OK(gz_body_set_position(l.world, body, gz_add(l.origin, gz_v3(3, 6, 0))));
    run_for(body, gz_v3(0.5, 0, 0), 4, dt);
    EXPECT_NEAR(name, feet_of(body).y, 0, GAP);
}

static void add_stairs(double rise) {
    add_floor(&l);
    for (int i = 0; i < 8; i++)
        add_block(&l, gz_v3(0.3 * i, rise * i, -20), gz_v3(9, rise * (i + 1), 20));
}

SCENE(it_takes_stairs_at_any_speed_and_rate, 9) {
    static const double rates[] = {30, 60, 240, 1000, 30}, speeds[] = {5, 0.2};
    double step = 1 / rates[variant / 2], speed = variant == 8 ? 40 : speeds[variant % 2], fall = 0;
    if (l.origin.x > 0 && speed * step < 0.001) return; // The same again would only take long.
    add_stairs(0.2);
    gz_body body = stand_at(gz_v3(-1, 0, 0));
    run_for(body, gz_v3(speed, 0, 0), 4 / speed, step);
    EXPECT_NEAR(name, feet_of(body).y, 1.6, GAP);
    EXPECT_NEAR(name, feet_of(body).x, 3, 0.1);
    while (feet_of(body).x > -1) {
        assert_true(tick(&l, body, gz_v3(-speed, 0, 0), &fall, step).x < 0);
        EXPECT(name, footing_of(body)->grounded);
    }
    EXPECT_NEAR(name, feet_of(body).y, 0, GAP);
}

SCENE(it_takes_stairs_beside_a_wall, 1) {
    add_stairs(0.3);
    add_block(&l, gz_v3(-9, 0, 1), gz_v3(9, 9, 2));
    gz_body body = stand_at(gz_v3(-1, 0, 0));
    run_for(body, gz_v3(3, 0, 3), 2, dt);
    EXPECT_NEAR(name, feet_of(body).y, 2.4, GAP);
}

SCENE(a_rise_above_its_limit_blocks, 4) {
    static const double speeds[] = {0.2, 5, 30, 300};
    add_stairs(0.35);
    gz_body body = stand_at(gz_v3(-0.6, 0, 0));
    run_for(body, gz_v3(speeds[variant], 0, 0.1), 2, dt);
    EXPECT(name, feet_of(body).y < GAP && feet_of(body).x < 0 && footing_of(body)->on_wall);
}

// A ridge whose sides lean in by 5 cm, and then a log. Each is under a step high, or over it.
SCENE(it_crosses_what_is_steep_but_low_at_its_own_pace, 4) {
    const double height = variant < 2 ? 0.25 : 0.35, speed = variant % 2 ? 3 : 0.5;
    const gz_vec3 across = {0, 0, 8};
    add_floor(&l);
    add_fixed(&l, make_sheet(gz_v3(0, 0, -4), gz_v3(0.05, height, 0), across, 1, 1));
    add_fixed(&l, make_sheet(gz_v3(0.05, height, -4), gz_v3(0.4, 0, 0), across, 1, 1));
    add_fixed(&l, make_sheet(gz_v3(0.45, height, -4), gz_v3(0.05, -height, 0), across, 1, 1));
    gz_shape *log;
    ASSERT_OK(gz_capsule_create(NULL, height / 2, 8, &log));
    add_body(&l, log,
             (gz_body_def){.pose = {{2, height / 2, 0}, {sqrt(0.5), 0, 0, sqrt(0.5)}},
                           .is_static = true});
    gz_body body = stand_at(gz_v3(-0.6, 0, 0));
    gz_mover_def def = gz_mover_default();
    def.step_height = def.snap = 0.3;
    ASSERT_OK(gz_body_set_mover(l.world, body, &def));
    double fall = 0;
    for (long i = lround(4 / speed / dt); i > 0; i--) {
        EXPECT(name, tick(&l, body, gz_v3(speed, 0, 0), &fall, dt).x < speed * dt + GAP);
        EXPECT(name, footing_of(body)->grounded);
    }
    EXPECT(name, variant < 2 ? feet_of(body).x > 3 : feet_of(body).x < 0);
}

SCENE(it_climbs_a_ledge_from_rest, 2) {
    add_floor(&l);
    add_block(&l, gz_v3(0, 0, -20), gz_v3(9, 0.25, 20));
    gz_body body = stand_at(gz_v3(-who->half_width, 0, 0));
    double angle = (variant ? 20 : 90) * GZ_PI / 180;
    run_for(body, gz_v3(0.5 * sin(angle), 0, 0.5 * cos(angle)), 6, dt);
    EXPECT_NEAR(name, feet_of(body).y, 0.25, GAP);
}

SCENE(it_falls_from_a_ledge_deeper_than_its_snap, 1) {
    add_floor(&l);
    add_block(&l, gz_v3(-9, 0, -9), gz_v3(0, 1.5, 9));
    gz_body body = stand_at(gz_v3(-1, 1.5, 0));
    int airborne = 0;
    double fall = 0;
    for (int i = 0; i < 90; i++) {
        tick(&l, body, gz_v3(3, 0, 0), &fall, dt);
        airborne += !footing_of(body)->grounded;
    }
    EXPECT(name, airborne > 20 && footing_of(body)->grounded);
}

SCENE(jumping_into_a_corner_never_flings_it, 1) {
    add_floor(&l);
    add_fixed(&l, make_sheet(gz_v3(40, 0, 40), gz_v3(-50, 0, 0), gz_v3(0, 9, 0), 1, 1));
    add_fixed(&l, make_sheet(gz_v3(40, 0, 40), gz_v3(0, 0, -50), gz_v3(0, 9, 0), 1, 1));
    gz_body body = stand_at(gz_v3(38, 0, 37.5));
    double fall = 0;
    for (int i = 0; i < 300; i++) {
        if (footing_of(body)->grounded) fall = -5;
        gz_vec3 went = tick(&l, body, gz_v3(6 * sqrt(0.5), 0, 6 * sqrt(0.5)), &fall, dt);
        EXPECT(name, hypot(went.x, went.z) <= 0.1 + 1e-8);
    }
    EXPECT_NEAR(name, feet_of(body).x, 40 - who->half_width, GAP);
}

SCENE(any_direction_can_be_up, 1) {
    gz_quat turn = random_rotation();
    add_turned_block(&l, gz_v3(40, 1, 40), (gz_pose){gz_rotate(turn, gz_v3(0, -0.5, 0)), turn});
    add_turned_block(&l, gz_v3(10, 0.25, 10), (gz_pose){gz_rotate(turn, gz_v3(7, 0.125, 0)), turn});
    gz_body body = add_character(&l, who->make(), gz_rotate(turn, gz_v3(0, 1, 0)));
    ASSERT_OK(gz_body_set_rotation(l.world, body, turn));
    ASSERT_OK(gz_body_set_mover(l.world, body,
                                &(gz_mover_def){0.3, 0.3, GZ_PI / 4, gz_rotate(turn, up)}));
    for (int i = 0; i < 100; i++) move_by(&l, body, gz_rotate(turn, gz_v3(0.05, -0.05, 0)));
    EXPECT_VEC3(name, gz_unrotate(turn, position_in(&l, body)),
                gz_v3(5, 0.25 + who->half_height, 0), 2 * GAP);
    EXPECT_VEC3(name, footing_of(body)->ground_normal, gz_rotate(turn, up), 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(seams_between_blocks_catch_nothing),
        TEST(seams_in_a_mesh_catch_nothing),
        TEST(a_triangle_of_no_area_catches_nothing),
        TEST(a_wall_of_courses_gives_no_foothold),
        TEST(it_slides_along_a_wall_at_full_speed),
        TEST(it_comes_to_rest_in_corners),
        TEST(it_comes_to_rest_under_a_sloping_ceiling),
        TEST(it_comes_to_rest_in_a_steep_crease),
        TEST(it_holds_to_slopes_within_its_limit),
        TEST(it_cannot_climb_a_steeper_slope),
        TEST(it_takes_stairs_at_any_speed_and_rate),
        TEST(it_takes_stairs_beside_a_wall),
        TEST(a_rise_above_its_limit_blocks),
        TEST(it_crosses_what_is_steep_but_low_at_its_own_pace),
        TEST(it_climbs_a_ledge_from_rest),
        TEST(it_falls_from_a_ledge_deeper_than_its_snap),
        TEST(jumping_into_a_corner_never_flings_it),
        TEST(any_direction_can_be_up),
    };
    return RUN_TESTS(tests);
}
