// Bodies that a step sweeps.
#include "level.h"
#include "scene.h"

static const double dt = 1.0 / 60;
static const gz_vec3 gravity = {0, -10, 0};
static level l;

static gz_body launch(gz_shape *shape, gz_vec3 position, gz_vec3 velocity, gz_flight_def def) {
    gz_body body =
        add_body(&l, shape, (gz_body_def){.pose.position = position, .velocity = velocity});
    ASSERT_OK(gz_body_set_flight(l.world, body, &def));
    return body;
}

static gz_flight_def plain(gz_response response) {
    return (gz_flight_def){.response = response, .bounciness = 1};
}

static void run(int steps) {
    for (int i = 0; i < steps; i++) ASSERT_OK(gz_world_step(l.world, dt));
}

static void watch(gz_event_kind kind) {
    ASSERT_OK(gz_world_watch(l.world, &(gz_watch_def){.kind = kind}, &(gz_watch){0}));
}

static void each_response_does_as_it_says(void) {
    static const struct {
        const char *name;
        gz_flight_def def;
        gz_vec3 position, velocity;
    } cases[] = {
        {"unswept", {.response = GZ_UNSWEPT}, {10, 1, 0}, {600, 60, 0}},
        {"cross", {.response = GZ_CROSS}, {10, 1, 0}, {600, 60, 0}},
        {"stop", {.response = GZ_STOP}, {4.94, 0.494, 0}, {0, 0, 0}},
        {"slide", {.response = GZ_SLIDE}, {4.94, 1, 0}, {0, 60, 0}},
        {"bounce", {GZ_BOUNCE, 0.5, {0, 0, 0}}, {2.41, 1, 0}, {-300, 60, 0}},
    };
    for (size_t i = 0; i < 2 * GZ_COUNT_OF(cases); i++) {
        l = open_level(i & 1 ? gz_splat(600000) : gz_splat(0), i & 1);
        watch(GZ_ENTER);
        add_block(&l, gz_v3(4.99, -9, -9), gz_v3(5.01, 9, 9));
        const char *name = cases[i / 2].name;
        gz_body ball = launch(make_ball(0.05), gz_splat(0), gz_v3(600, 60, 0), cases[i / 2].def);
        run(1);
        EXPECT_VEC3(name, position_in(&l, ball), cases[i / 2].position, GAP);
        EXPECT_VEC3(name, velocity_of(&l, ball), cases[i / 2].velocity, 1e-6);
        gz_event event;
        if (EXPECT_EQ(name, gz_world_next_event(l.world, &event), i >= 2) && i >= 2) {
            EXPECT_NEAR(name, event.impact.fraction, 0.494, 1e-4);
            EXPECT_VEC3(name, event.impact.normal, gz_v3(1, 0, 0), 1e-9); // The wall is `a`.
        }
        gz_world_destroy(l.world);
    }
}

static void two_swept_bodies_meet_in_mid_step(void) {
    for (gz_response response = GZ_CROSS; response <= GZ_BOUNCE; response++) {
        static const double ends[] = {
            [GZ_CROSS] = 5, [GZ_STOP] = -0.5, [GZ_SLIDE] = -0.5, [GZ_BOUNCE] = -6};
        l = open_level(gz_splat(0), false);
        watch(GZ_ENTER);
        gz_body a = launch(make_ball(0.5), gz_v3(-5, 0, 0), gz_v3(600, 0, 0), plain(response));
        gz_body b = launch(make_ball(0.5), gz_v3(5, 0, 0), gz_v3(-600, 0, 0), plain(response));
        run(1);
        gz_event event;
        assert_true(gz_world_next_event(l.world, &event));
        EXPECT_NEAR("fraction", event.impact.fraction, 0.45, response == GZ_CROSS ? 1e-12 : 1e-4);
        EXPECT("once", !gz_world_next_event(l.world, &event));
        EXPECT_NEAR("a", position_in(&l, a).x, ends[response], GAP);
        EXPECT_NEAR("b", position_in(&l, b).x, -ends[response], GAP);
        gz_world_destroy(l.world);
    }
}

static void time_decides_what_a_path_meets(void) {
    l = open_level(gz_splat(0), false);
    watch(GZ_ENTER);
    launch(make_ball(0.1), gz_splat(0), gz_v3(600, 0, 0), plain(GZ_CROSS));
    gz_body late = add_ball(l.world, 0.1, gz_v3(8, 0, 0), "");
    gz_body crossing =
        add_body(&l, make_ball(0.1), (gz_body_def){.pose.position = {5, -5, 0}, .velocity.y = 600});
    add_body(&l, make_ball(0.1),
             (gz_body_def){.pose.position = {3, -9, 0}, .velocity.y = 600}); // Too late.
    gz_body early = add_ball(l.world, 0.1, gz_v3(2, 0, 0), "");
    add_block(&l, gz_v3(6.5, -1, 2), gz_v3(7.5, 1, 3));
    gz_body stopped = launch(make_ball(0.1), gz_v3(7, 0, 7), gz_v3(0, 0, -600), plain(GZ_STOP));
    run(1);
    const gz_body order[] = {early, stopped, crossing, late};
    size_t count = 0;
    for (gz_event event; gz_world_next_event(l.world, &event); count++)
        EXPECT("in order", count < GZ_COUNT_OF(order) && event.b.slot == order[count].slot);
    assert_int_equal(count, GZ_COUNT_OF(order));
    gz_world_destroy(l.world);
}

static void a_moving_bat_strikes_a_still_ball(void) {
    l = open_level(gz_splat(0), false);
    add_body(&l, make_box(gz_v3(0.01, 1, 1)),
             (gz_body_def){.pose.position.x = -2, .velocity.x = 300});
    gz_body ball = launch(make_ball(0.05), gz_splat(0), gz_splat(0), plain(GZ_BOUNCE));
    gz_body clay = launch(make_ball(0.05), gz_v3(0, 0.3, 0), gz_splat(0), plain(GZ_STOP));
    run(3);
    EXPECT_VEC3("twice the bat's speed", velocity_of(&l, ball), gz_v3(600, 0, 0), 1e-9);
    EXPECT_NEAR("carried ahead of it", position_in(&l, clay).x, 13.055, GAP);
    gz_world_destroy(l.world);
}

static void a_ball_rides_on_the_seam_of_a_rising_mesh(void) {
    for (int i = 0; i < 120; i++) {
        l = open_level(gz_splat(0), true);
        const double radius = 0.02 + 0.005 * i;
        gz_shape *quad = make_sheet(gz_v3(-4, 0, -4), gz_v3(8, 0, 0), gz_v3(0, 0, 8), 1, 1);
        gz_body lift = add_body(&l, quad, (gz_body_def){.velocity.y = 0.5 + 0.03 * i});
        gz_flight_def def = {.response = i % 2 ? GZ_STOP : GZ_SLIDE, .acceleration = gravity};
        gz_body ball = launch(make_ball(radius), gz_v3(0, 0.9, 0), gz_splat(0), def);
        run(120);
        EXPECT_NEAR("on top", position_in(&l, ball).y, position_in(&l, lift).y + radius, GAP);
        gz_world_destroy(l.world);
    }
}

static void acceleration_gives_a_true_parabola(void) {
    for (gz_response response = GZ_UNSWEPT; response <= GZ_STOP; response++) {
        l = open_level(gz_splat(0), false);
        gz_body ball = launch(make_ball(0.1), gz_splat(0), gz_v3(3, 4, 0),
                              (gz_flight_def){response, 1, gravity});
        run(120);
        EXPECT_VEC3("position", position_in(&l, ball), gz_v3(6, -12, 0), 1e-9);
        EXPECT_VEC3("velocity", velocity_of(&l, ball), gz_v3(3, -16, 0), 1e-9);
        gz_world_destroy(l.world);
    }
}

static void a_ball_bounces_to_rest_and_a_crate_slides_over_seams(void) {
    l = open_level(gz_splat(0), false);
    for (int i = -2; i < 30; i++) add_block(&l, gz_v3(i, -1, -5), gz_v3(i + 1, 0, 5));
    gz_body ball = launch(make_ball(0.25), gz_v3(0, 3, 3), gz_splat(0),
                          (gz_flight_def){GZ_BOUNCE, 0.6, gravity});
    gz_body crate = launch(make_box(gz_splat(1)), gz_v3(0, 0.5, 0), gz_v3(2, 0, 0),
                           (gz_flight_def){GZ_SLIDE, 1, gravity});
    run(600);
    EXPECT_VEC3("crate", position_in(&l, crate), gz_v3(20, 0.5, 0), GAP);
    EXPECT_VEC3("ball", position_in(&l, ball), gz_v3(0, 0.25, 3), GAP);
    EXPECT_VEC3("at rest", velocity_of(&l, ball), gz_splat(0), 0);
    gz_body_list touching;
    ASSERT_OK(gz_body_touching(l.world, ball, NULL, &touching));
    EXPECT("on the floor", touching.count > 0);
    gz_world_destroy(l.world);
}

static void no_bullet_leaves_a_room_with_thin_walls(void) {
    enum { COUNT = 60 };
    for (int setting = 0; setting < 4; setting++) {
        l = open_level(setting & 1 ? gz_splat(-600000) : gz_splat(0), setting & 2);
        gz_quat turn = random_rotation();
        for (int side = 0; side < 6; side++) {
            gz_vec3 axis = {side % 3 == 0, side % 3 == 1, side % 3 == 2};
            gz_pose pose = {gz_rotate(turn, gz_scale(axis, side < 3 ? 2 : -2)), turn};
            add_turned_block(&l, gz_add_scaled(gz_splat(4.01), axis, -4), pose);
        }
        gz_body bullets[COUNT];
        for (int i = 0; i < COUNT; i++) {
            gz_flight_def def = {(gz_response)(i % 4 ? GZ_BOUNCE : GZ_STOP + i / 4 % 2), 1,
                                 gravity};
            gz_vec3 from = random_point(1);
            bullets[i] = launch(i % 5 ? make_ball(0.025) : make_box(gz_splat(0.05)), from,
                                gz_scale(random_direction(), 1000), def);
        }
        for (int step = 0; step < 60; step++) {
            run(1);
            for (int i = 0; i < COUNT; i++)
                EXPECT("inside", gz_max_component(gz_abs(
                                     gz_unrotate(turn, position_in(&l, bullets[i])))) < 1.9701);
        }
        gz_world_destroy(l.world);
    }
}

// Nothing passes between steps here, so sweeping must find the very pairs that not sweeping does.
static void a_swept_body_pairs_as_any_other_does(void) {
    scene s;
    scene_open(&s, gz_splat(0), 1);
    for (int round = 0; round < 30; round++) {
        for (int i = 0; i < 60; i++) scene_edit(&s);
        for (int i = 0; i < SCENE_SIZE; i++) {
            gz_flight_def def = plain((gz_response)random_below(GZ_BOUNCE + 1));
            if (random_below(4) == 0) gz_body_set_flight(s.world, s.bodies[i], &def);
        }
        ASSERT_OK(gz_world_step(s.world, 0));
        size_t ends = 0;
        for (int i = 0; i < SCENE_SIZE; i++) {
            gz_body_list touching;
            gz_body_touching(s.world, s.bodies[i], NULL, &touching);
            ends += touching.count;
        }
        EXPECT_EQ("pairs", 2 * gz_world_pair_count(s.world), ends);
    }
    gz_world_destroy(s.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_response_does_as_it_says),
        TEST(two_swept_bodies_meet_in_mid_step),
        TEST(time_decides_what_a_path_meets),
        TEST(a_moving_bat_strikes_a_still_ball),
        TEST(a_ball_rides_on_the_seam_of_a_rising_mesh),
        TEST(acceleration_gives_a_true_parabola),
        TEST(a_ball_bounces_to_rest_and_a_crate_slides_over_seams),
        TEST(no_bullet_leaves_a_room_with_thin_walls),
        TEST(a_swept_body_pairs_as_any_other_does),
    };
    return RUN_TESTS(tests);
}
