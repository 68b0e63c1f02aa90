// Pairs and their events, against brute force.
#include "scene.h"

#include <string.h>

enum { MAX_IDS = 2048 };

typedef struct ledger {
    scene scene;
    gz_tag_filter a, b, ignored;
    uint64_t ids[MAX_IDS];                ///< By slot, so that a removed body's can be read.
    signed char inside[MAX_IDS][MAX_IDS]; ///< Enters less exits, by the lower id and the higher.
    int open_count;
} ledger;

static ledger book;

static void open_book(gz_vec3 centre, double scale) {
    memset(&book, 0, sizeof book);
    scene_open(&book.scene, centre, scale);
    gz_world *world = book.scene.world;
    book.a = filter_of(world, "red");
    book.b = filter_of(world, "blue | ~red");
    book.ignored = filter_of(world, "red blue");
    ASSERT_OK(gz_world_ignore(world, book.ignored, book.ignored));
    for (gz_event_kind kind = GZ_EXIT; kind <= GZ_STAY; kind++)
        ASSERT_OK(
            gz_world_watch(world, &(gz_watch_def){kind, book.a, book.b, NULL}, &(gz_watch){0}));
}

static void note_ids(void) {
    for (int i = 0; i < SCENE_SIZE; i++) {
        gz_body body = book.scene.bodies[i];
        uint64_t id = gz_body_id(book.scene.world, body);
        assert_true(id < MAX_IDS);
        if (id) book.ids[body.slot] = id;
    }
}

// Returns the number of enters and stays.
static int read_events(bool meddle) {
    uint64_t last_order = 0;
    int present = 0;
    for (gz_event event; gz_world_next_event(book.scene.world, &event);) {
        uint64_t a = book.ids[event.a.slot], b = book.ids[event.b.slot];
        uint64_t low = a < b ? a : b, high = a ^ b ^ low;
        uint64_t order = ((uint64_t)event.kind * MAX_IDS + low) * MAX_IDS + high;
        EXPECT("events come once, in order", order > last_order);
        EXPECT_EQ("inside before the event", book.inside[low][high], event.kind != GZ_ENTER);
        last_order = order;
        book.open_count += (event.kind != GZ_EXIT) - book.inside[low][high];
        book.inside[low][high] = (signed char)(event.kind != GZ_EXIT);
        present += event.kind != GZ_EXIT;
        if (meddle && random_below(8) == 0) scene_edit(&book.scene);
    }
    return present;
}

static bool should_pair(gz_body a, gz_body b, bool *watched) {
    const gz_world *world = book.scene.world;
    gz_body_def p, q;
    if (gz_body_get(world, a, &p) != GZ_OK || gz_body_get(world, b, &q) != GZ_OK) return false;
    if (p.disabled || q.disabled || (p.is_static && q.is_static)) return false;
    if (gz_world_tags_match(world, p.tags, book.ignored) &&
        gz_world_tags_match(world, q.tags, book.ignored))
        return false;
    *watched =
        (gz_world_tags_match(world, p.tags, book.a) &&
         gz_world_tags_match(world, q.tags, book.b)) ||
        (gz_world_tags_match(world, q.tags, book.a) && gz_world_tags_match(world, p.tags, book.b));
    return gz_overlaps(&(gz_placed){p.shape, p.pose}, &(gz_placed){q.shape, q.pose}) == GZ_OK;
}

static void step_and_check(const char *name) {
    const scene *s = &book.scene;
    note_ids();
    ASSERT_OK(gz_world_step(s->world, 1.0 / 60));
    int present = read_events(false), pair_count = 0, watched_count = 0;
    for (int i = 0; i < SCENE_SIZE; i++) {
        for (int k = 0; k < i; k++) {
            bool watched = false;
            if (!should_pair(s->bodies[i], s->bodies[k], &watched)) continue;
            uint64_t a = gz_body_id(s->world, s->bodies[i]), b = gz_body_id(s->world, s->bodies[k]);
            EXPECT_EQ(name, a < b ? book.inside[a][b] : book.inside[b][a], watched);
            pair_count++, watched_count += watched;
        }
    }
    EXPECT_EQ(name, gz_world_pair_count(s->world), pair_count);
    EXPECT_EQ(name, book.open_count, watched_count);
    EXPECT_EQ(name, present, watched_count);
}

static void events_match_brute_force_under_random_edits(void) {
    static const struct {
        const char *name;
        gz_vec3 centre;
        double scale;
    } cases[] = {
        {"at the origin", {0, 0, 0}, 1},
        {"600 km out", {600000, 5000, 600000}, 1},
        {"tiny", {0, 0, 0}, 1e-3},
        {"huge", {0, 0, 0}, 1e5},
    };
    for (size_t c = 0; c < GZ_COUNT_OF(cases); c++) {
        open_book(cases[c].centre, cases[c].scale);
        for (int step = 0; step < 40; step++) {
            step_and_check(cases[c].name);
            for (int i = step % 4 ? 0 : 250; i > 0; i--) scene_edit(&book.scene);
        }
        gz_world_destroy(book.scene.world);
    }
}

static void enters_and_exits_balance_when_the_reader_edits(void) {
    open_book(gz_splat(0), 1);
    for (int step = 0; step < 200; step++) {
        for (int i = 0; i < 30; i++) scene_edit(&book.scene);
        note_ids();
        ASSERT_OK(gz_world_step(book.scene.world, 1.0 / 60));
        read_events(true);
    }
    step_and_check("afterwards");
    gz_world_destroy(book.scene.world);
}

static void a_step_without_memory_loses_nothing(void) {
    for (size_t request = 1, failed = 1; failed; request++) {
        open_book(gz_splat(0), 1);
        test_memory.failing_request = test_memory.requests + request;
        for (int step = 0; step < 3; step++) {
            note_ids();
            if (gz_world_step(book.scene.world, 0.1) == GZ_OK) read_events(false);
            for (int i = 0; i < 40; i++) scene_edit(&book.scene);
        }
        failed = test_memory.requests >= test_memory.failing_request;
        test_memory.failing_request = 0;
        step_and_check("after a failure");
        gz_world_destroy(book.scene.world);
    }
}

// Puts one shape within a hair of another, where the wide tests must not guess.
static void near_misses_agree_with_the_exact_routine(void) {
    gz_world *world;
    ASSERT_OK(gz_world_create(NULL, &world));
    gz_body a = add_ball(world, 1, gz_splat(0), ""), b = add_ball(world, 1, gz_splat(0), "");
    int touching = 0;
    for (int i = 0; i < 40000; i++) {
        gz_placed p = {random_shape(1), {random_point(3), gz_quat_identity()}},
                  q = {random_shape(1), {.rotation = often_square_rotation()}};
        p.pose.rotation = often_square_rotation();
        gz_contact contact;
        ASSERT_OK(gz_find_contact(&p, &q, &contact));
        double gap = pow(10, random_between(-8, -1));
        if (random_below(2)) gap = -gap;
        p.pose.position = gz_add_scaled(p.pose.position, contact.normal, gap - contact.distance);

        ASSERT_OK(gz_body_set_shape(world, a, p.shape));
        ASSERT_OK(gz_body_set_shape(world, b, q.shape));
        ASSERT_OK(gz_body_set_position(world, a, p.pose.position));
        ASSERT_OK(gz_body_set_rotation(world, a, p.pose.rotation));
        ASSERT_OK(gz_body_set_rotation(world, b, q.pose.rotation));
        ASSERT_OK(gz_world_step(world, 0));
        EXPECT_EQ("pair", gz_world_pair_count(world), gz_overlaps(&p, &q) == GZ_OK);
        touching += (int)gz_world_pair_count(world);
        gz_shape_release(p.shape);
        gz_shape_release(q.shape);
    }
    EXPECT("both answers came up", touching > 10000 && touching < 30000);
    gz_world_destroy(world);
}

static void a_steady_step_allocates_nothing(void) {
    open_book(gz_splat(0), 1);
    for (int lap = 0; lap < 12; lap++) {
        size_t requests = test_memory.requests;
        for (int step = 0; step < 20; step++) ASSERT_OK(gz_world_step(book.scene.world, 1.0 / 60));
        if (lap >= 10) EXPECT_EQ("requests", test_memory.requests, requests);
        for (int i = 0; i < SCENE_SIZE; i++) {
            gz_body_def now;
            ASSERT_OK(gz_body_get(book.scene.world, book.scene.bodies[i], &now));
            ASSERT_OK(gz_body_set_velocity(book.scene.world, book.scene.bodies[i],
                                           gz_negate(now.velocity)));
        }
    }
    gz_world_destroy(book.scene.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(events_match_brute_force_under_random_edits),
        TEST(enters_and_exits_balance_when_the_reader_edits),
        TEST(a_step_without_memory_loses_nothing),
        TEST(near_misses_agree_with_the_exact_routine),
        TEST(a_steady_step_allocates_nothing),
    };
    return RUN_TESTS(tests);
}
