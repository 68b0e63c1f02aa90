// Random moves through closed rooms full of stairs, wedges and rough ground. GRAZE_SOAK_MOVES sets
// how many.
#include "level.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOVES_IN_A_ROOM = 2000, MOVERS = 4, TERRAIN_SIDE = 25 };

static const double half_room = 6;

static level l;
static gz_body movers[MOVERS];
static char name[64];

static void add_rough_ground(void) {
    float heights[TERRAIN_SIDE * TERRAIN_SIDE];
    double roughness = random_between(0, 0.8);
    for (size_t i = 0; i < GZ_COUNT_OF(heights); i++)
        heights[i] = (float)random_between(0, roughness);
    gz_shape *terrain;
    ASSERT_OK(gz_terrain_create(NULL, &(gz_terrain_def){TERRAIN_SIDE, TERRAIN_SIDE, 0.55, heights},
                                &terrain));
    add_body(&l, terrain, (gz_body_def){.pose.position.y = -half_room + 0.1, .is_static = true});
}

static gz_vec3 point_on_floor(double height) {
    gz_vec3 p = random_point(half_room - 1);
    return gz_v3(p.x, height - half_room, p.z);
}

static void add_stairs(void) {
    gz_pose foot = {.position = point_on_floor(0)};
    foot.rotation = gz_quat_euler(0, random_between(0, 7), 0);
    double rise = random_between(0.1, 0.4);
    for (int i = 0; i < 8; i++)
        add_turned_block(
            &l, gz_v3(0.6, rise, 2),
            (gz_pose){gz_pose_to_world(foot, gz_v3(0.3 * i, rise * (i + 0.5), 0)), foot.rotation});
}

static gz_shape *make_figure(int i) {
    gz_shape *shape = NULL;
    if (i == 3) ASSERT_OK(gz_cylinder_create(NULL, 0.3, 1, &shape));
    return shape    ? shape
           : i == 0 ? make_walker()
           : i == 1 ? make_ball(0.5)
                    : make_box(gz_v3(0.6, 1.2, 0.8));
}

static void furnish_room(void) {
    l = open_level(random_below(2) ? gz_v3(600000, 5000, 600000) : gz_splat(0), true);
    add_block(&l, gz_splat(-half_room), gz_splat(half_room));
    if (random_below(2)) add_rough_ground();
    for (int i = 0; i < 2; i++) add_stairs();
    for (int i = 0; i < 12; i++) { // Leaning slabs make wedges with the floor and with each other.
        l.as_meshes = i % 2;
        gz_pose pose = {.position = point_on_floor(1)};
        pose.rotation = random_rotation();
        add_turned_block(&l, gz_v3(4, random_between(0, 0.5), 3), pose);
    }
    for (int i = 0; i < MOVERS; i++) {
        movers[i] = add_character(&l, make_figure(i), gz_v3(2 * i - 3, half_room - 1.5, 0));
        if (random_below(4) == 0) ASSERT_OK(gz_body_set_mover(l.world, movers[i], NULL));
    }
}

static bool is_free(gz_body body, gz_vec3 motion) {
    gz_placed placed;
    ASSERT_OK(gz_body_placed(l.world, body, &placed));
    return gz_world_sweep(l.world, &placed, motion, &(gz_filter){.asker = body},
                          &(gz_body_hit){0}) == GZ_MISS;
}

static void check_move(gz_body body, gz_vec3 motion) {
    gz_vec3 went = move_by(&l, body, motion);
    EXPECT(name, hypot(went.x, went.z) <= gz_length(motion) + 0.35);
    EXPECT(name, gz_max_component(gz_abs(position_in(&l, body))) < half_room);

    gz_placed placed;
    gz_body_list overlapped;
    ASSERT_OK(gz_body_placed(l.world, body, &placed));
    ASSERT_OK(gz_world_overlap(l.world, &placed, &(gz_filter){.asker = body}, &overlapped));
    EXPECT_EQ(name, overlapped.count, 0);
}

// If any of a few dozen ways is free for half a metre, some move must get it a good part of that
// far.
static void check_not_stuck(gz_body body) {
    bool has_way = false;
    for (int i = 0; i < 40; i++) {
        gz_vec3 motion = gz_scale(random_direction(), 0.5);
        if (!is_free(body, motion)) continue;
        has_way = true;
        if (gz_length(move_by(&l, body, motion)) > 0.1) return;
    }
    EXPECT(name, !has_way);
}

static void wander(gz_body body, int count) {
    static const double speeds[] = {0.01, 1, 5, 5, 12, 60, 2000};
    gz_vec3 velocity = gz_scale(random_direction(), speeds[random_below(GZ_COUNT_OF(speeds))]);
    velocity.y = random_below(6) ? 0 : velocity.y;
    for (int i = 0; i < count; i++) {
        velocity.y -= 0.4;
        check_move(body, gz_scale(velocity, 1.0 / 60));
        if (gz_body_footing(l.world, body)->grounded) velocity.y = 0;
    }
    check_not_stuck(body);
}

static void none_escapes_overlaps_or_sticks(void) {
    const char *wanted = getenv("GRAZE_SOAK_MOVES");
    long moves = wanted ? strtol(wanted, NULL, 10) : 30000;
    for (long room = 0; room < moves / MOVES_IN_A_ROOM; room++) {
        furnish_room();
        for (int done = 0; done < MOVES_IN_A_ROOM; done += 50) {
            snprintf(name, sizeof name, "room %ld, move %d", room, done);
            wander(movers[done / 50 % MOVERS], 50);
            ASSERT_OK(gz_world_step(l.world, 1.0 / 60));
        }
        gz_world_destroy(l.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(none_escapes_overlaps_or_sticks)};
    return RUN_TESTS(tests);
}
