// A box for each enabled body, in one of three trees. A moving body's box is padded along its path,
// so most moves change no tree, and the pairs of boxes that overlap last for many steps.
#ifndef GZ_WORLD_BROAD_PHASE_H
#define GZ_WORLD_BROAD_PHASE_H

#include "spatial/box_tree.h"
#include "world/bodies.h"

/// Empty when zeroed. Items are slots.
typedef struct gz_broad_phase {
    gz_box_tree trees[GZ_TREE_COUNT];
} gz_broad_phase;

/// Holds all that the shape can touch, measured from its position.
gz_aabb gz_touch_bounds(const gz_shape *shape, gz_quat rotation);

static inline bool gz_aabb_holds(gz_aabb outer, gz_aabb inner) {
    return gz_max_component(
               gz_max_each(gz_sub(outer.min, inner.min), gz_sub(inner.max, outer.max))) <= 0;
}

static inline gz_aabb gz_aabb_moved(gz_aabb box, gz_vec3 by) {
    return (gz_aabb){gz_add(box.min, by), gz_add(box.max, by)};
}

bool gz_settle_unsettled(const gz_allocator *allocator, gz_broad_phase *phase, gz_bodies *bodies,
                         int tree_count);

/// Brings the first `tree_count` trees up to date, and marks as fresh each body whose candidates
/// that changes. False when out of memory, with the work that is left still listed.
static inline bool gz_settle(const gz_allocator *allocator, gz_broad_phase *phase,
                             gz_bodies *bodies, int tree_count) {
    return bodies->unsettled.count == 0 ||
           gz_settle_unsettled(allocator, phase, bodies, tree_count);
}

void gz_broad_phase_release(const gz_allocator *allocator, gz_broad_phase *phase);

#endif
