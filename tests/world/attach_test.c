#include "scene.h"

static gz_world *world;

static void open_world(void) {
    ASSERT_OK(gz_world_create(&(gz_world_def){.allocator = &test_allocator}, &world));
}

static gz_vec3 position_of(gz_body body) {
    gz_placed placed;
    ASSERT_OK(gz_body_placed(world, body, &placed));
    return placed.pose.position;
}

static void children_follow_at_once(void) {
    open_world();
    gz_body trunk = add_ball(world, 1, gz_v3(10, 0, 0), ""),
            arm = add_ball(world, 0.5, gz_v3(11, 0, 0), "");
    gz_body hand = add_ball(world, 0.5, gz_v3(13, 0, 0), "");
    ASSERT_OK(gz_body_attach(world, hand, arm));
    ASSERT_OK(gz_body_attach(world, arm, trunk));
    EXPECT_VEC3("attached where it stood", position_of(hand), gz_v3(13, 0, 0), 0);

    ASSERT_OK(gz_body_set_rotation(world, trunk, gz_quat_euler(0, GZ_PI / 2, 0)));
    gz_body_hit found;
    ASSERT_OK(gz_world_raycast(world, &(gz_ray){{10, 5, -3}, {0, -1, 0}, INFINITY}, NULL, &found));
    EXPECT_EQ("turned", found.body.slot, hand.slot);

    ASSERT_OK(gz_body_set_local_pose(world, arm, (gz_pose){.position = {0, 2, 0}}));
    EXPECT_VEC3("posed", position_of(hand), gz_v3(10, 2, -2), 1e-14);
    ASSERT_OK(gz_body_set_position(world, hand, gz_v3(10, 9, 0)));
    ASSERT_OK(gz_body_set_velocity(world, hand, gz_v3(50, 0, 0)));
    ASSERT_OK(gz_body_set_velocity(world, trunk, gz_v3(0, 0, 1)));
    ASSERT_OK(gz_world_step(world, 2));
    EXPECT_VEC3("carried", position_of(hand), gz_v3(10, 9, 2), 1e-14);
    gz_world_destroy(world);
}

static void a_family_forms_no_pairs_and_goes_together(void) {
    open_world();
    gz_body bodies[4];
    for (int i = 0; i < 4; i++) bodies[i] = add_ball(world, 1, gz_splat(0), "");
    static const struct {
        int child, parent; // A parent of -1 detaches.
        size_t pairs;
    } changes[] = {{1, 0, 5}, {3, 2, 4}, {2, 0, 0}, {2, -1, 4}, {2, 1, 0}, {3, -1, 3}};
    for (size_t i = 0; i < GZ_COUNT_OF(changes); i++) {
        gz_body parent = changes[i].parent < 0 ? (gz_body){0} : bodies[changes[i].parent];
        ASSERT_OK(gz_body_attach(world, bodies[changes[i].child], parent));
        ASSERT_OK(gz_world_step(world, 0));
        EXPECT_EQ("pairs", gz_world_pair_count(world), changes[i].pairs);
    }
    ASSERT_OK(gz_body_remove(world, bodies[0]));
    EXPECT("only the detached one is left",
           gz_world_count(world, NULL) == 1 && gz_body_alive(world, bodies[3]));
    gz_world_destroy(world);
}

static void circles_and_long_lines_are_refused(void) {
    open_world();
    gz_body root = add_ball(world, 1, gz_splat(0), ""), last = root;
    for (int i = 0; i < GZ_MAX_ATTACH_DEPTH; i++) {
        gz_body next = add_ball(world, 1, gz_splat(0), "");
        ASSERT_OK(gz_body_attach(world, next, last));
        last = next;
    }
    gz_body other = add_ball(world, 1, gz_splat(0), "");
    EXPECT_EQ("to itself", gz_body_attach(world, other, other), GZ_BAD_ARGUMENT);
    EXPECT_EQ("to its child", gz_body_attach(world, root, last), GZ_BAD_ARGUMENT);
    EXPECT_EQ("below the line", gz_body_attach(world, other, last), GZ_TOO_MANY);
    EXPECT_EQ("above the line", gz_body_attach(world, root, other), GZ_TOO_MANY);
    gz_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(children_follow_at_once),
        TEST(a_family_forms_no_pairs_and_goes_together),
        TEST(circles_and_long_lines_are_refused),
    };
    return RUN_TESTS(tests);
}
