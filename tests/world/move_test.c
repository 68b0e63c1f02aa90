// Moving among other bodies: platforms, overlaps, filters, and the events that follow.
#include "level.h"
#include "scene.h"

#include <stdio.h>
#include <string.h>

static const double dt = 1.0 / 60;
static level l;

static const gz_footing *footing_of(gz_body body) { return gz_body_footing(l.world, body); }

static void open_watched(bool as_meshes) {
    l = open_level(gz_splat(0), as_meshes);
    for (gz_event_kind kind = GZ_EXIT; kind <= GZ_ENTER; kind++)
        ASSERT_OK(gz_world_watch(l.world, &(gz_watch_def){.kind = kind}, &(gz_watch){0}));
}

// Steps, and gives the events as "+3 -2": an enter with body 3, then an exit with body 2.
static const char *step_events(gz_body subject) {
    static char text[256];
    size_t length = 0;
    ASSERT_OK(gz_world_step(l.world, dt));
    for (gz_event e; gz_world_next_event(l.world, &e);)
        if (e.a.slot == subject.slot || e.b.slot == subject.slot)
            length += (size_t)snprintf(text + length, sizeof text - length, " %c%u", "-+"[e.kind],
                                       e.a.slot ^ e.b.slot ^ subject.slot);
    return length ? text + 1 : "";
}

static gz_body add_trigger(double from, double to) {
    return add_body(
        &l, make_box(gz_v3(to - from, 4, 4)),
        (gz_body_def){.pose.position.x = (from + to) / 2, .is_trigger = true, .is_static = true});
}

static void a_path_raises_enters_in_its_order(void) {
    open_watched(false);
    add_block(&l, gz_v3(9, -5, -5), gz_v3(10, 5, 5));
    add_trigger(6, 6);
    add_trigger(2, 2.001);
    add_trigger(4, 4.001);
    gz_body ball = add_body(&l, make_ball(0.1), (gz_body_def){0});
    EXPECT_NEAR("stopped", move_by(&l, ball, gz_v3(20, 0, 0)).x, 8.9, GAP);
    gz_body_list touching;
    ASSERT_OK(gz_body_touching(l.world, ball, NULL, &touching));
    EXPECT_EQ("touching", touching.count, 4);
    assert_string_equal(step_events(ball), "+3 +4 +2 +1");
    assert_string_equal(step_events(ball), "-2 -3 -4");
    assert_string_equal(step_events(ball), "");
    EXPECT_EQ("it leans on the wall", gz_world_pair_count(l.world), 1);
    move_by(&l, ball, gz_v3(-1, 0, 0));
    assert_string_equal(step_events(ball), "-1");
    gz_world_destroy(l.world);
}

static void leaving_one_trigger_for_another_exits_first(void) {
    open_watched(false);
    add_trigger(1.2, 2.2);
    add_trigger(0, 1);
    gz_body ball = add_body(&l, make_ball(0.01), (gz_body_def){.pose.position.x = 0.5});
    assert_string_equal(step_events(ball), "+2");
    move_by(&l, ball, gz_v3(1.2, 0, 0));
    assert_string_equal(step_events(ball), "-2 +1");
    assert_string_equal(step_events(ball), "");
    EXPECT_EQ("counted once", gz_world_pair_count(l.world), 1);
    gz_world_destroy(l.world);
}

static void its_floor_enters_once_and_exits_once(void) {
    open_watched(true);
    gz_body floor = add_floor(&l), hero = add_character(&l, make_walker(), gz_v3(0, 0.9, 0));
    assert_string_equal(step_events(hero), "+1");
    for (int i = 0; i < 20; i++) {
        if (i % 3) move_by(&l, hero, gz_v3(0.1, -0.01, 0));
        assert_string_equal(step_events(hero), "");
    }
    ASSERT_OK(gz_body_remove(l.world, floor));
    assert_string_equal(step_events(hero), "-1");
    EXPECT("nothing to stand on", !footing_of(hero)->grounded);
    gz_world_destroy(l.world);
}

static void touching_at_an_edge_blocks_nothing(void) {
    open_watched(false);
    add_block(&l, gz_v3(1, 1, 0), gz_v3(2, 2, 1));
    gz_body box =
        add_body(&l, make_box(gz_splat(1)), (gz_body_def){.pose.position = gz_splat(0.5)});
    EXPECT_VEC3("whole move", move_by(&l, box, gz_v3(-0.5, 0.5, 0)), gz_v3(-0.5, 0.5, 0), 0);
    EXPECT_EQ("bumps", footing_of(box)->bump_count, 0);
    gz_world_destroy(l.world);
}

static void a_box_runs_down_a_corridor_of_its_own_width(void) {
    open_watched(false);
    add_floor(&l);
    for (int i = 0; i < 40; i++)
        add_block(&l, gz_v3(i - i % 2, 0, 2 * (i % 2) - 1.5),
                  gz_v3(i - i % 2 + 2, 2, 2 * (i % 2) - 0.5));
    gz_body box = add_character(&l, make_box(gz_splat(1)), gz_v3(1, 0.5, 0));
    for (int i = 0; i < 300; i++) move_by(&l, box, gz_v3(0.1, -0.01, 0.02));
    EXPECT_VEC3("end", position_in(&l, box), gz_v3(31, 0.5, 0), GAP);
    gz_world_destroy(l.world);
}

static void it_rides_a_lift(void) {
    for (int way = 0; way < 4;
         way++) { // By velocity or by position; with gravity or with no move at all.
        open_watched(way & 1);
        gz_body lift = add_block(&l, gz_v3(-2, -0.2, -2), gz_v3(2, 0, 2));
        ASSERT_OK(gz_body_set_static(l.world, lift, way & 1));
        gz_body hero = add_character(&l, make_walker(), gz_v3(0, 0.9, 0));
        move_by(&l, hero, gz_v3(0, -0.01, 0));
        step_events(hero);
        for (int i = 0; i < 1800; i++) {
            gz_vec3 velocity = {0, i / 90 % 2 ? -2 : 2, 0};
            ASSERT_OK(way & 1
                          ? gz_body_set_position(l.world, lift,
                                                 gz_add_scaled(position_in(&l, lift), velocity, dt))
                          : gz_body_set_velocity(l.world, lift, velocity));
            if (way & 2) move_by(&l, hero, gz_v3(0, -0.003, 0));
            assert_string_equal(step_events(hero), "");
            EXPECT("grounded", footing_of(hero)->ground.slot == lift.slot);
            EXPECT_NEAR("height", position_in(&l, hero).y - position_in(&l, lift).y, 1, GAP);
        }
        gz_world_destroy(l.world);
    }
}

static void it_rides_a_turntable(void) {
    open_watched(false);
    gz_body table = add_block(&l, gz_v3(-4, -1, -4), gz_v3(4, 0, 4));
    gz_body hero = add_character(&l, make_box(gz_splat(1)), gz_v3(3, 0.5, 0));
    for (int i = 0; i <= 450; i++) {
        ASSERT_OK(gz_body_set_rotation(l.world, table, gz_quat_euler(0, i * GZ_PI / 180, 0)));
        move_by(&l, hero, gz_v3(0, -0.01, 0));
        step_events(hero);
    }
    EXPECT_VEC3("a turn and a quarter", position_in(&l, hero), gz_v3(0, 0.5, -3), GAP);
    gz_world_destroy(l.world);
}

static void a_thin_wall_pushes_it_at_any_speed_but_never_through_another(void) {
    static const double speeds[] = {0.5, 5, 200};
    for (size_t i = 0; i < GZ_COUNT_OF(speeds); i++) {
        open_watched(true);
        add_floor(&l);
        add_fixed(&l, make_sheet(gz_v3(30, -1, -50), gz_v3(0, 50, 0), gz_v3(0, 0, 100), 1, 1));
        gz_body wall = add_body(&l, make_box(gz_v3(0.02, 40, 40)),
                                (gz_body_def){.pose.position.x = -1, .velocity.x = speeds[i]});
        gz_body hero = add_character(&l, make_walker(), gz_v3(0, 0.9, 0));
        while (position_in(&l, wall).x < 32) {
            double x = position_in(&l, wall).x;
            move_by(&l, hero, gz_v3(0, -0.01, 0));
            if (x > 0 && x < 29) EXPECT_NEAR("pushed", position_in(&l, hero).x, x + 0.41, GAP);
            step_events(hero);
            EXPECT("in the room", position_in(&l, hero).x < 30 && position_in(&l, hero).y > 0);
        }
        gz_world_destroy(l.world);
    }
}

static void it_leaves_an_overlap_by_the_shortest_way(void) {
    static const struct {
        const char *name;
        bool as_meshes;
        gz_vec3 from, push;
    } cases[] = {
        {"in a floor, by a seam", false, {0.49, 0.4, 0.5}, {0, 0.1, 0}},
        {"deep in a floor", false, {0.1, -0.2, 0.3}, {0, 0.7, 0}},
        {"nearer its underside", false, {0.1, -0.7, 0.3}, {0, -0.8, 0}},
        {"in a corner", false, {3.7, 0.4, 0}, {-0.2, 0.1, 0}},
        {"in a floor of meshes", true, {0.49, 0.4, 0.5}, {0, 0.1, 0}},
        {"in a corner of meshes", true, {3.7, 0.4, 0.2}, {-0.2, 0.1, 0}},
    };
    for (size_t i = 0; i < GZ_COUNT_OF(cases); i++) {
        open_watched(cases[i].as_meshes);
        for (int x = -5; x < 5; x++)
            for (int z = -5; z < 5; z++) add_block(&l, gz_v3(x, -1, z), gz_v3(x + 1, 0, z + 1));
        add_block(&l, gz_v3(4, 0, -5), gz_v3(5, 3, 5));
        gz_body box =
            add_body(&l, make_box(gz_splat(1)), (gz_body_def){.pose.position = cases[i].from});
        EXPECT_VEC3(cases[i].name, move_by(&l, box, gz_splat(0)), cases[i].push, GAP);
        gz_world_destroy(l.world);
    }
}

static void a_one_way_platform_holds_only_from_above(void) {
    open_watched(false);
    gz_body ledge = add_block(&l, gz_v3(-2, 2.8, -2), gz_v3(2, 3, 2));
    ASSERT_OK(gz_body_set_one_way(l.world, ledge, true));
    gz_body hero = add_character(&l, make_walker(), gz_v3(-4, 3, 0));
    EXPECT_EQ("from the side", move_by(&l, hero, gz_v3(4, 0, 0)).x, 4);
    EXPECT_EQ("from within", move_by(&l, hero, gz_v3(0, -3, 0)).y, -3);
    EXPECT_EQ("from below", move_by(&l, hero, gz_v3(0, 6, 0)).y, 6);
    EXPECT_NEAR("from above", move_by(&l, hero, gz_v3(0, -6, 0)).y, -2.1, GAP);
    ASSERT_OK(gz_body_set_position(l.world, hero, gz_v3(0, 3.9, 0)));
    for (int i = 0; i < 10; i++) move_by(&l, hero, gz_v3(0.1, -0.1, 0));
    EXPECT_VEC3("put on it", position_in(&l, hero), gz_v3(1, 3.9, 0), GAP);
    gz_world_destroy(l.world);
}

static void a_one_way_platform_that_is_put_higher_catches_it_unless_it_is_dropping_through(void) {
    open_watched(false);
    gz_body lift = add_body(&l, make_box(gz_v3(6, 0.1, 6)), (gz_body_def){0});
    ASSERT_OK(gz_body_set_one_way(l.world, lift, true));
    gz_body hero = add_character(&l, make_walker(), gz_v3(0, 1, 0));
    move_by(&l, hero, gz_v3(0, -0.01, 0));
    ASSERT_OK(gz_body_set_position(l.world, lift, gz_v3(0, 0.1, 0)));
    step_events(hero);
    move_by(&l, hero, gz_v3(0, -0.01, 0));
    EXPECT_NEAR("caught", position_in(&l, hero).y, 1.05, GAP);
    gz_filter past_it = {.exclude = &lift, .exclude_count = 1};
    ASSERT_OK(gz_body_move(l.world, hero, gz_v3(0, -0.02, 0), &past_it, NULL));
    EXPECT_NEAR("dropping", move_by(&l, hero, gz_v3(0, -0.5, 0)).y, -0.5, 1e-9);
    gz_world_destroy(l.world);
}

static void a_character_is_pushed_before_it_has_ever_moved(void) {
    open_watched(false);
    gz_body hero = add_character(&l, make_walker(), gz_splat(0));
    add_body(&l, make_box(gz_v3(0.2, 4, 4)), (gz_body_def){.pose.position.x = -1, .velocity.x = 1});
    for (int i = 0; i < 120; i++) step_events(hero);
    EXPECT_NEAR("pushed", position_in(&l, hero).x, 1.5, GAP);
    gz_world_destroy(l.world);
}

static void an_enter_gives_its_part_of_the_whole_move(void) {
    for (int walks = 0; walks < 2; walks++) {
        open_watched(false);
        add_trigger(2.4, 2.5);
        add_block(&l, gz_v3(5.4, -5, -5), gz_v3(6, 5, 5));
        gz_body body = walks ? add_character(&l, make_walker(), gz_splat(0))
                             : add_body(&l, make_walker(), (gz_body_def){0});
        move_by(&l, body, gz_v3(10, 0, 0));
        ASSERT_OK(gz_world_step(l.world, dt));
        gz_event event;
        assert_true(gz_world_next_event(l.world, &event));
        EXPECT_NEAR("trigger", event.impact.fraction, 0.2, 1e-9);
        assert_true(gz_world_next_event(l.world, &event));
        EXPECT_NEAR("wall", event.impact.fraction, 0.5, 1e-3);
        gz_world_destroy(l.world);
    }
}

static void filters_ignores_and_family_let_it_through(void) {
    open_watched(false);
    gz_body hero = add_ball(l.world, 0.5, gz_splat(0), "hero");
    ASSERT_OK(gz_body_attach(l.world, add_ball(l.world, 0.5, gz_v3(0.7, 0, 0), ""), hero));
    add_ball(l.world, 0.5, gz_v3(2, 0, 0), "ghost");
    add_ball(l.world, 0.5, gz_v3(4, 0, 0), "friend");
    gz_body excluded = add_ball(l.world, 0.5, gz_v3(6, 0, 0), ""),
            last = add_ball(l.world, 0.5, gz_v3(8, 0, 0), "");
    ASSERT_OK(gz_world_ignore(l.world, filter_of(l.world, "hero"), filter_of(l.world, "friend")));
    gz_filter filter = {
        .tags = filter_of(l.world, "~ghost"), .exclude = &excluded, .exclude_count = 1};
    gz_vec3 went;
    ASSERT_OK(gz_body_move(l.world, hero, gz_v3(20, 0, 0), &filter, &went));
    EXPECT_NEAR("distance", went.x, 7, GAP);
    EXPECT("what it hit",
           footing_of(hero)->bump_count == 1 && footing_of(hero)->bumps[0].body.slot == last.slot);
    gz_world_destroy(l.world);
}

static void a_world_that_never_steps_does_not_grow(void) {
    open_watched(false);
    add_floor(&l);
    gz_body hero = add_character(&l, make_walker(), gz_v3(0, 0.9, 0));
    size_t early = 0;
    for (int i = 0; i < 5000; i++) {
        gz_body coin = add_trigger(0.9, 1.1);
        move_by(&l, hero, gz_v3(i % 2 ? -2 : 2, -0.01, 0));
        ASSERT_OK(gz_body_remove(l.world, coin));
        if (i == 100) early = test_memory.bytes;
    }
    EXPECT_EQ("bytes", test_memory.bytes, early);
    gz_world_destroy(l.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_path_raises_enters_in_its_order),
        TEST(leaving_one_trigger_for_another_exits_first),
        TEST(its_floor_enters_once_and_exits_once),
        TEST(touching_at_an_edge_blocks_nothing),
        TEST(a_box_runs_down_a_corridor_of_its_own_width),
        TEST(it_rides_a_lift),
        TEST(it_rides_a_turntable),
        TEST(a_thin_wall_pushes_it_at_any_speed_but_never_through_another),
        TEST(it_leaves_an_overlap_by_the_shortest_way),
        TEST(a_one_way_platform_holds_only_from_above),
        TEST(a_one_way_platform_that_is_put_higher_catches_it_unless_it_is_dropping_through),
        TEST(a_character_is_pushed_before_it_has_ever_moved),
        TEST(an_enter_gives_its_part_of_the_whole_move),
        TEST(filters_ignores_and_family_let_it_through),
        TEST(a_world_that_never_steps_does_not_grow),
    };
    return RUN_TESTS(tests);
}
