// What a world remembers of each body that is a character or has been moved.
#ifndef GZ_WORLD_WALKER_H
#define GZ_WORLD_WALKER_H

#include "world/pool.h"

#include <graze/movement.h>

typedef struct gz_walker {
    uint32_t slot;
    gz_tag_filter tags;  ///< Of its last move's filter, for steps to use.
    bool excludes;       ///< That filter also named bodies, so a step cannot tell what may push it.
    bool has_moved;      ///< Since it was last placed. If not, `footing` is zero.
    bool within_one_way; ///< Its last move ended part of the way through a one-way body.
    gz_mover_def def;
    double least_cosine; ///< Of the angle between `up` and the normal of ground.
    gz_pose ground_pose; ///< Where its ground was when they last agreed.
    gz_vec3 foot;        ///< From its position to the point that it stands on.
    gz_footing footing;
} gz_walker;

static inline gz_walker *gz_walker_of(const gz_pool *walkers, uint32_t slot) {
    return gz_pool_find(walkers, slot, sizeof(gz_walker));
}

/// Normalises `up` in place. Fails as gz_body_set_mover does.
gz_status gz_check_mover(gz_mover_def *def);

void gz_configure_walker(gz_walker *walker, gz_mover_def def);

/// Forgets a body's footing, as it has been put somewhere.
void gz_walker_placed(gz_pool *walkers, uint32_t slot);

/// Has moving bodies carry and push walkers. False when out of memory.
bool gz_step_walkers(gz_world *world, double dt);

#endif
