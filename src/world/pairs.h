// The pairs of bodies whose boxes overlap, kept from step to step and grouped by the test they
// need.
#ifndef GZ_WORLD_PAIRS_H
#define GZ_WORLD_PAIRS_H

#include "world/bodies.h"

/// Slots, with the simpler shape first.
typedef struct gz_pair {
    uint32_t a;
    uint32_t b : 31, touching : 1;
} gz_pair;

typedef GZ_ARRAY(gz_pair) gz_pair_list;

/// A sphere is a point and a capsule a segment, and both are also boxes with a radius. So three
/// wide tests serve every pair of them.
typedef enum gz_pair_test {
    GZ_POINT_TEST,
    GZ_SEGMENT_TEST,
    GZ_BOX_TEST,
    GZ_GENERAL_TEST,
    GZ_PAIR_TEST_COUNT
} gz_pair_test;

/// Empty when zeroed.
typedef struct gz_pairs {
    gz_pair_list candidates[GZ_PAIR_TEST_COUNT];
    /// Each time a pair began or ceased to touch, in order, until events are made of them. A step
    /// that runs out of memory leaves its part here for the next.
    gz_pair_list changes;
    size_t touching_count;
} gz_pairs;

/// Finds the candidates of fresh bodies, and tests those that moved. False when out of memory.
bool gz_update_pairs(gz_world *world);

void gz_pairs_release(const gz_allocator *allocator, gz_pairs *pairs);

/// Tests one group, and logs what changed. False when out of memory.
GZ_DECLARE_KERNEL(bool, gz_test_pairs,
                  (const gz_allocator *allocator, gz_pairs *pairs, gz_pair_test test,
                   const gz_bodies *bodies));

#endif
