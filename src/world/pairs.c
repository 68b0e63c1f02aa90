#include "world/world.h"

// Dropping all of a fresh body's candidates and finding them again needs no table of pairs.
static void drop_stale(gz_pairs *pairs, gz_pair_list *candidates, const uint8_t *marks) {
    gz_pair *items = candidates->items, *ended = pairs->changes.items + pairs->changes.count;
    size_t kept = 0, ended_count = 0;
    for (size_t i = 0, count = candidates->count; i < count; i++) {
        gz_pair pair = items[i];
        bool stale = (marks[pair.a] | marks[pair.b]) & GZ_FRESH;
        items[kept] = ended[ended_count] = pair; // Always storing leaves no branch to mispredict.
        kept += !stale;
        ended_count += stale & pair.touching;
    }
    for (size_t i = 0; i < ended_count; i++) ended[i].touching = false;
    candidates->count = kept;
    pairs->changes.count += ended_count;
    pairs->touching_count -= ended_count;
}

// Pairs a fresh body with each that the last search of `tree` found.
static bool add_candidates(gz_world *world, uint32_t slot, const gz_box_tree *tree) {
    gz_pair_list *groups = world->pairs.candidates;
    for (int test = 0; test < GZ_PAIR_TEST_COUNT; test++)
        if (!GZ_RESERVE(world->allocator, groups[test], groups[test].count + tree->found.count))
            return false;

    const gz_collider *colliders = world->bodies.colliders;
    bool choosy = world->ignores.active > 0 || colliders[slot].in_family;
    for (size_t i = 0; i < tree->found.count; i++) {
        uint32_t other = tree->found.items[i] & ~GZ_BVH_LEAF;
        bool wanted = !(world->bodies.marks[other] & GZ_FRESH) | (other > slot); // Found only once.
        if (choosy && !(wanted && gz_may_meet(world, slot, other))) continue;
        bool swap = colliders[other].kind < colliders[slot].kind;
        uint32_t a = swap ? other : slot, b = a ^ slot ^ other;
        int test = colliders[b].kind > GZ_BOX ? GZ_GENERAL_TEST : colliders[a].kind;
        groups[test].items[groups[test].count] = (gz_pair){a, b, false};
        groups[test].count += wanted;
    }
    return true;
}

_Static_assert((int)GZ_SPHERE == GZ_POINT_TEST && (int)GZ_CAPSULE == GZ_SEGMENT_TEST &&
                   (int)GZ_BOX == GZ_BOX_TEST,
               "the simpler shape's kind names the test");

static bool find_candidates(gz_world *world, uint32_t slot) {
    const gz_collider *collider = &world->bodies.colliders[slot];
    if (collider->tree >= GZ_SWEPT_TREE) return true;
    world->bodies.records[slot].stepped = true;

    gz_box_tree *trees = world->broad_phase.trees;
    gz_box box = gz_box_tree_box(&trees[collider->tree], slot);
    for (int i = collider->is_static ? GZ_MOVING_TREE : GZ_STATIC_TREE; i <= GZ_MOVING_TREE; i++) {
        GZ_DISPATCH(gz_box_tree_search)(&trees[i], &box);
        if (trees[i].found.count > 0 && !add_candidates(world, slot, &trees[i])) return false;
    }
    return true;
}

static bool renew_candidates(gz_world *world) {
    gz_pairs *pairs = &world->pairs;
    size_t most_changes = pairs->changes.count + pairs->touching_count + 1;
    if (!GZ_RESERVE(world->allocator, pairs->changes, most_changes)) return false;
    for (int test = 0; test < GZ_PAIR_TEST_COUNT; test++)
        drop_stale(pairs, &pairs->candidates[test], world->bodies.marks);
    for (size_t i = 0; i < world->bodies.fresh.count; i++)
        if (!find_candidates(world, world->bodies.fresh.items[i])) return false;
    return true;
}

bool gz_update_pairs(gz_world *world) {
    if (world->bodies.fresh.count > 0 && !renew_candidates(world)) return false;
    for (gz_pair_test test = 0; test < GZ_PAIR_TEST_COUNT; test++)
        if (!GZ_DISPATCH(gz_test_pairs)(world->allocator, &world->pairs, test, &world->bodies))
            return false;
    return true;
}

void gz_pairs_release(const gz_allocator *allocator, gz_pairs *pairs) {
    for (int test = 0; test < GZ_PAIR_TEST_COUNT; test++)
        GZ_RELEASE(allocator, pairs->candidates[test]);
    GZ_RELEASE(allocator, pairs->changes);
}
