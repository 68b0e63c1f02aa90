// Feeds candidates to the wide tests, eight at a time.
#include "geometry/placed.h"
#include "world/pair_tests.h"
#include "world/pairs.h"

typedef double position_quad __attribute__((vector_size(32)));

GZ_INLINE gz_wide_shape gather_shapes(const gz_collider *const colliders[GZ_LANES]) {
    gz_quad turns[GZ_LANES], sizes[GZ_LANES];
    for (int i = 0; i < GZ_LANES; i++) turns[i] = colliders[i]->turn, sizes[i] = colliders[i]->size;
    gz_wide q[4], s[4];
    gz_wide_transpose(turns, q);
    gz_wide_transpose(sizes, s);
    return (gz_wide_shape){{{q[0], q[1], q[2]}, q[3]}, {s[0], s[1], s[2]}, s[3]};
}

// Subtracts in double precision, so that distance from the origin costs no accuracy.
GZ_INLINE gz_quad offset_between(const gz_vec3 *to, const gz_vec3 *from) {
    position_quad offset = (position_quad){to->x, to->y, to->z, to->z} -
                           (position_quad){from->x, from->y, from->z, from->z};
    return __builtin_convertvector(offset, gz_quad);
}

GZ_INLINE gz_verdict test_wide(gz_pair_test test, const gz_collider *colliders,
                               const gz_pair *batch) {
    const gz_collider *firsts[GZ_LANES], *seconds[GZ_LANES];
    gz_quad offsets[GZ_LANES];
    for (int i = 0; i < GZ_LANES; i++) {
        firsts[i] = &colliders[batch[i].a];
        seconds[i] = &colliders[batch[i].b];
        offsets[i] = offset_between(&firsts[i]->position, &seconds[i]->position);
    }
    gz_wide offset[4];
    gz_wide_transpose(offsets, offset);
    gz_wide_shape a = gather_shapes(firsts), b = gather_shapes(seconds);
    gz_wide_pair pair = gz_relate(&a, &b, (gz_wide3){offset[0], offset[1], offset[2]});
    return test == GZ_POINT_TEST     ? gz_test_point(&pair)
           : test == GZ_SEGMENT_TEST ? gz_test_segment(&pair)
                                     : gz_test_boxes(&pair);
}

GZ_INLINE bool needs_test(const gz_bodies *bodies, gz_pair pair) {
    return (bodies->marks[pair.a] | bodies->marks[pair.b]) & (GZ_MOVED | GZ_FRESH | GZ_UNTESTED);
}

static bool test_exactly(const gz_bodies *bodies, gz_pair pair) {
    if (!needs_test(bodies, pair)) return pair.touching;
    gz_placed a = gz_placed_at(bodies, pair.a), b = gz_placed_at(bodies, pair.b);
    return gz_placed_overlap(&a, &b);
}

// Returns the lanes, of those `used`, whose answer has changed.
GZ_INLINE unsigned test_batch(gz_pair_test test, const gz_bodies *bodies, const gz_pair *batch,
                              unsigned used) {
    int still = 0;
    while (still < GZ_LANES && !needs_test(bodies, batch[still])) still++;
    if (still == GZ_LANES) return 0;

    unsigned before = 0, now = 0, undecided = used;
    for (int i = 0; i < GZ_LANES; i++) before |= (unsigned)batch[i].touching << i;
    if (test != GZ_GENERAL_TEST) {
        gz_verdict verdict = test_wide(test, bodies->colliders, batch);
        now = gz_mask_bits(verdict.touching);
        undecided &= ~gz_mask_bits(verdict.touching | verdict.apart);
    }
    while (undecided) {
        int lane = gz_take_lane(&undecided);
        now |= (unsigned)test_exactly(bodies, batch[lane]) << lane;
    }
    return (before ^ now) & used;
}

GZ_INLINE bool test_group(const gz_allocator *allocator, gz_pairs *pairs, gz_pair_test test,
                          const gz_bodies *bodies) {
    gz_pair_list *group = &pairs->candidates[test], *changes = &pairs->changes;
    if (group->count == 0) return true;
    if (!GZ_RESERVE(allocator, *group, group->count + GZ_LANES)) return false;
    for (int i = 0; i < GZ_LANES; i++) group->items[group->count + i] = (gz_pair){0};

    for (size_t first = 0; first < group->count; first += GZ_LANES) {
        size_t left = group->count - first;
        gz_pair *batch = group->items + first;
        unsigned changed =
            test_batch(test, bodies, batch, left < GZ_LANES ? (1U << left) - 1 : GZ_ALL_LANES);
        if (changed && !GZ_RESERVE(allocator, *changes, changes->count + GZ_LANES)) return false;
        while (changed) {
            gz_pair *pair = &batch[gz_take_lane(&changed)];
            pair->touching ^= 1;
            pairs->touching_count += 2 * (size_t)pair->touching - 1;
            changes->items[changes->count++] = *pair;
        }
    }
    return true;
}

// Each case is compiled apart, so that a test loads only what it reads.
bool GZ_KERNEL(gz_test_pairs)(const gz_allocator *allocator, gz_pairs *pairs, gz_pair_test test,
                              const gz_bodies *bodies) {
    switch (test) {
    case GZ_POINT_TEST: return test_group(allocator, pairs, GZ_POINT_TEST, bodies);
    case GZ_SEGMENT_TEST: return test_group(allocator, pairs, GZ_SEGMENT_TEST, bodies);
    case GZ_BOX_TEST: return test_group(allocator, pairs, GZ_BOX_TEST, bodies);
    default: return test_group(allocator, pairs, GZ_GENERAL_TEST, bodies);
    }
}
