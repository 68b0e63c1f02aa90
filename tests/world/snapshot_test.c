#include "level.h"
#include "scene.h"

#include "base/hash.h"

#include <stdlib.h>

static scene s;

static uint64_t hash_of(gz_world *world) {
    uint64_t hash;
    ASSERT_OK(gz_world_hash(world, &hash));
    return hash;
}

static void watch_all(void) {
    gz_watch_def def = {.a = filter_of(s.world, "red"), .b = filter_of(s.world, "~red | blue")};
    for (def.kind = GZ_EXIT; def.kind <= GZ_STAY; def.kind++)
        ASSERT_OK(gz_world_watch(s.world, &def, &(gz_watch){0}));
}

// Besides a scene's own edits: moves, responses, characters and attachments.
static void edit(void) {
    gz_body body = s.bodies[random_below(SCENE_SIZE)], other = s.bodies[random_below(SCENE_SIZE)];
    gz_flight_def flight = {(gz_response)random_below(GZ_BOUNCE + 1), 0.5, {0, -10, 0}};
    gz_mover_def mover = gz_mover_default();
    gz_filter filter = {.tags = filter_of(s.world, "~blue")};
    switch (random_below(12)) {
    case 0: gz_body_set_flight(s.world, body, &flight); break;
    case 1: gz_body_set_mover(s.world, body, random_below(2) ? &mover : NULL); break;
    case 2: gz_body_attach(s.world, body, random_below(4) ? (gz_body){0} : other); break;
    case 3:
    case 4:
        gz_body_move(s.world, body, random_point(1), random_below(2) ? &filter : NULL, NULL);
        break;
    default: scene_edit(&s);
    }
}

// Plays on from a seed, and returns a digest of every event and every hash on the way.
static uint64_t play(uint64_t seed, int steps) {
    seed_random(seed);
    uint64_t digest = 0;
    for (int step = 0; step < steps; step++) {
        ASSERT_OK(gz_world_step(s.world, 1.0 / 60));
        for (gz_event e; gz_world_next_event(s.world, &e);) {
            digest = gz_hash_word(digest, e.kind + 4 * gz_body_id(s.world, e.a) +
                                              (gz_body_id(s.world, e.b) << 32));
            if (e.has_impact) digest = gz_hash_bytes(digest, &e.impact, sizeof e.impact);
            if (random_below(30) == 0) scene_edit(&s);
        }
        digest = gz_hash_word(digest, gz_world_pair_count(s.world));
        for (int i = 0; i < 12; i++) edit();
        digest = gz_hash_word(digest, hash_of(s.world));
    }
    return digest;
}

static void a_restored_world_plays_the_same_again(void) {
    scene_open(&s, gz_splat(0), 1);
    watch_all();
    for (uint64_t round = 0; round < 25; round++) {
        gz_snapshot snapshot;
        ASSERT_OK(gz_world_snapshot(s.world, &snapshot));
        scene before = s;
        uint64_t hash = hash_of(s.world), digest = play(round, 6);
        for (int again = 0; again < 2; again++) {
            EXPECT("play changes the hash", hash_of(s.world) != hash);
            ASSERT_OK(gz_world_restore(s.world, &snapshot, NULL));
            for (int i = 0; i < SCENE_SIZE; i++)
                if (s.bodies[i].generation != before.bodies[i].generation)
                    EXPECT("the future is gone", !gz_body_alive(s.world, s.bodies[i]));
            s = before;
            EXPECT("hash", hash_of(s.world) == hash);
            EXPECT("digest", again ? play(round, 6) == digest : play(round + 99, 3) != digest);
        }
        gz_snapshot_release(&snapshot);
    }
    gz_world_destroy(s.world);
}

// Leaves the scene in a new world that has nothing but the stored parts of a snapshot to go on.
static void move_house(gz_snapshot *snapshot) {
    gz_body old[2 * SCENE_SIZE], handles[2 * SCENE_SIZE];
    for (size_t i = 0; i < snapshot->body_count; i++)
        old[i] = snapshot->bodies[i].handle, snapshot->bodies[i].handle = (gz_body){0};
    scene left = s;
    gz_world_destroy(s.world);
    scene_open(&s, gz_splat(0), 1);
    watch_all();
    ASSERT_OK(gz_world_restore(s.world, snapshot, handles));
    for (int i = 0; i < SCENE_SIZE; i++) {
        s.bodies[i] = (gz_body){1, 0}; // Stale, but not null.
        for (size_t k = 0; k < snapshot->body_count; k++)
            if (old[k].generation == left.bodies[i].generation) s.bodies[i] = handles[k];
    }
}

static void a_stored_snapshot_plays_the_same_in_another_world(void) {
    scene_open(&s, gz_splat(0), 1);
    watch_all();
    for (uint64_t round = 0; round < 10; round++) {
        play(round, 8);
        gz_snapshot snapshot;
        ASSERT_OK(gz_world_snapshot(s.world, &snapshot));
        scene before = s;
        uint64_t digest = play(round + 99, 6);
        s = before;
        move_house(&snapshot);
        EXPECT("digest", play(round + 99, 6) == digest);
        gz_snapshot_release(&snapshot);
    }
    gz_world_destroy(s.world);
}

static void damage_is_refused_or_harmless(void) {
    scene_open(&s, gz_splat(0), 1);
    play(1, 30);
    gz_snapshot good;
    ASSERT_OK(gz_world_snapshot(s.world, &good));
    unsigned char *bytes = malloc(good.size);
    int refused = 0;
    for (int i = 0; i < 400; i++) {
        gz_snapshot bad = good;
        bad.bytes = memcpy(bytes, good.bytes, good.size);
        bytes[i < 56 ? (uint32_t)i : random_below((uint32_t)good.size)] ^= 1 << random_below(8);
        uint64_t hash = hash_of(s.world);
        gz_status status = gz_world_restore(s.world, &bad, NULL);
        if (i == 5) EXPECT_EQ("version", status, GZ_TOO_NEW);
        if (status != GZ_OK) EXPECT("unchanged", hash_of(s.world) == hash);
        if (status == GZ_OK) ASSERT_OK(gz_world_step(s.world, 1.0 / 60));
        refused += status != GZ_OK;
        bad.size = random_below((uint32_t)good.size);
        EXPECT("cut short", gz_world_restore(s.world, &bad, NULL) != GZ_OK);
    }
    EXPECT("many are refused", refused > 80);
    free(bytes);
    gz_snapshot_release(&good);
    gz_world_destroy(s.world);
}

static void running_out_of_memory_changes_nothing(void) {
    scene_open(&s, gz_splat(0), 1);
    play(1, 10);
    gz_snapshot snapshot;
    gz_status status = GZ_NO_MEMORY;
    for (size_t request = 1; status != GZ_OK; request++) {
        test_memory.failing_request = test_memory.requests + request;
        status = gz_world_snapshot(s.world, &snapshot);
    }
    test_memory.failing_request = 0;
    uint64_t hash = hash_of(s.world);
    gz_world_destroy(s.world);
    for (size_t i = 0; i < snapshot.body_count; i++) snapshot.bodies[i].handle = (gz_body){0};
    status = GZ_NO_MEMORY;
    for (size_t request = 1; status != GZ_OK; request++) {
        level l = open_level(gz_splat(0), false);
        add_floor(&l);
        uint64_t own = hash_of(l.world);
        test_memory.failing_request = test_memory.requests + request;
        status = gz_world_restore(l.world, &snapshot, NULL);
        test_memory.failing_request = 0;
        EXPECT("one or the other", hash_of(l.world) == (status == GZ_OK ? hash : own));
        gz_world_destroy(l.world);
    }
    gz_snapshot_release(&snapshot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_restored_world_plays_the_same_again),
        TEST(a_stored_snapshot_plays_the_same_in_another_world),
        TEST(damage_is_refused_or_harmless),
        TEST(running_out_of_memory_changes_nothing),
    };
    return RUN_TESTS(tests);
}
