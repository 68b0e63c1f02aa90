#include "scene.h"

#include <stdio.h>

static void filters_choose_by_tags(void) {
    static const struct {
        const char *tags, *filter;
        bool want;
    } cases[] = {
        {"", "", true},
        {"enemy flying", "enemy flying", true},
        {"enemy", "enemy flying", false},
        {"crate", "enemy | crate", true},
        {"crate", "enemy|crate", true},
        {"coin", "enemy | crate", false},
        {"", "~player", true},
        {"player", "~player", false},
        {"enemy boss", "enemy ~boss | crate", false},
        {"crate boss", "enemy ~boss | crate", true},
        {"적\t비행\r\n", " 비행 ", true},
    };
    gz_world *world;
    ASSERT_OK(gz_world_create(&(gz_world_def){.allocator = &test_allocator}, &world));
    for (size_t i = 0; i < GZ_COUNT_OF(cases); i++) {
        gz_tags tags;
        ASSERT_OK(gz_world_tags(world, cases[i].tags, &tags, NULL));
        EXPECT_EQ(cases[i].filter,
                  gz_world_tags_match(world, tags, filter_of(world, cases[i].filter)),
                  cases[i].want);
    }
    gz_tags untidy;
    ASSERT_OK(gz_world_tags(world, "  b a  b ", &untidy, NULL));
    assert_string_equal(gz_world_tags_text(world, untidy), "b a");
    gz_world_destroy(world);
}

static void bad_text_is_refused_with_its_word(void) {
    static const struct {
        const char *text;
        bool is_filter;
        gz_status want;
        gz_text_span fault;
    } cases[] = {
        {"enemy | coin", false, GZ_BAD_TAGS, {6, 1}}, {"~enemy", false, GZ_BAD_TAGS, {0, 6}},
        {"enemy, coin", false, GZ_BAD_TAGS, {0, 6}},  {"coin enmy", false, GZ_UNKNOWN_TAG, {5, 4}},
        {"| coin", true, GZ_BAD_TAGS, {0, 1}},        {"coin | ", true, GZ_BAD_TAGS, {5, 1}},
        {"coin ~", true, GZ_BAD_TAGS, {5, 1}},        {"~con", true, GZ_UNKNOWN_TAG, {0, 4}},
    };
    gz_world *world;
    ASSERT_OK(gz_world_create(&(gz_world_def){.allocator = &test_allocator, .tags = "enemy coin"},
                              &world));
    for (size_t i = 0; i < GZ_COUNT_OF(cases); i++) {
        const char *text = cases[i].text;
        gz_text_span fault = {0};
        gz_status status = cases[i].is_filter
                               ? gz_world_tag_filter(world, text, &(gz_tag_filter){0}, &fault)
                               : gz_world_tags(world, text, &(gz_tags){0}, &fault);
        EXPECT_EQ(text, status, cases[i].want);
        EXPECT(text, fault.start == cases[i].fault.start && fault.length == cases[i].fault.length);
    }
    gz_world_destroy(world);
}

static void each_of_many_tags_reaches_its_own_watch(void) {
    enum { COUNT = 1500 };
    gz_world *world;
    ASSERT_OK(gz_world_create(&(gz_world_def){.allocator = &test_allocator}, &world));
    gz_body giant = add_ball(world, 1e4, gz_splat(0), "giant"), bodies[COUNT];
    for (int i = 0; i < COUNT; i++) {
        char tag[16];
        snprintf(tag, sizeof tag, "tag%d", i);
        bodies[i] = add_ball(world, 1, gz_v3(3 * i, 0, 0), tag);
        gz_watch_def def = {GZ_ENTER, filter_of(world, tag), filter_of(world, "giant"), &bodies[i]};
        ASSERT_OK(gz_world_watch(world, &def, &(gz_watch){0}));
    }
    ASSERT_OK(gz_world_step(world, 0));
    int count = 0;
    for (gz_event event; gz_world_next_event(world, &event); count++) {
        EXPECT("in order", event.watch_user == &bodies[count]);
        EXPECT("as the watch has them",
               event.a.slot == bodies[count].slot && event.b.slot == giant.slot);
    }
    EXPECT_EQ("events", count, COUNT);
    gz_world_destroy(world);
}

static void ignoring_can_be_undone(void) {
    gz_world *world;
    ASSERT_OK(gz_world_create(&(gz_world_def){.allocator = &test_allocator}, &world));
    add_ball(world, 1, gz_splat(0), "a");
    add_ball(world, 1, gz_splat(0), "b");
    gz_tag_filter a = filter_of(world, "a"), b = filter_of(world, "b");
    for (int round = 0; round < 4; round++) {
        ASSERT_OK(round % 2 ? gz_world_unignore(world, b, a) : gz_world_ignore(world, a, b));
        ASSERT_OK(gz_world_step(world, 0));
        EXPECT_EQ("pairs", gz_world_pair_count(world), round % 2);
    }
    EXPECT_EQ("none left", gz_world_unignore(world, a, b), GZ_MISS);
    gz_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(filters_choose_by_tags),
        TEST(bad_text_is_refused_with_its_word),
        TEST(each_of_many_tags_reaches_its_own_watch),
        TEST(ignoring_can_be_undone),
    };
    return RUN_TESTS(tests);
}
