// The trees that attached bodies form.
#ifndef GZ_WORLD_FAMILY_H
#define GZ_WORLD_FAMILY_H

#include "world/bodies.h"
#include "world/pool.h"

/// An item in the pool of families, for each body that is `in_family`. Links are slots, or 0.
typedef struct gz_kin {
    uint32_t slot, parent, first_child, next, previous;
    gz_pose local;
} gz_kin;

static inline gz_kin *gz_kin_of(const gz_pool *families, uint32_t slot) {
    return gz_pool_find(families, slot, sizeof(gz_kin));
}

bool gz_same_family(const gz_pool *families, uint32_t a, uint32_t b);

/// After a member's pose has been set: notes its place in its parent, and brings its children
/// along.
void gz_family_follow(const gz_pool *families, gz_bodies *bodies, uint32_t slot);

/// Brings along the children of every root that has moved.
void gz_families_follow(const gz_pool *families, gz_bodies *bodies);

/// Makes `slot` a child of `parent`, or of none if that is 0, with no checks. There must be room
/// for both in the pool.
void gz_family_join(gz_world *world, uint32_t slot, uint32_t parent, gz_pose local);

/// Takes a childless member out of its family.
void gz_family_leave(gz_pool *families, gz_bodies *bodies, uint32_t slot);

#endif
