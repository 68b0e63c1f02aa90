// What characters and swept bodies share: searching along a path, and stopping just short.
#ifndef GZ_WORLD_PATH_H
#define GZ_WORLD_PATH_H

#include "geometry/placed.h"
#include "world/world.h"

/// Visits the bodies whose boxes a moving box reaches, nearer ones tending to come first. A caller
/// embeds it at the start of a struct of its own.
typedef struct gz_path_search {
    gz_aabb start;
    gz_vec3 motion;
    double limit; ///< The fraction of the motion that matters. `visit` may lower it.
    int tree_count;
    void (*visit)(struct gz_path_search *search, uint32_t slot);
} gz_path_search;

GZ_DECLARE_KERNEL(void, gz_search_path, (const gz_broad_phase *phase, gz_path_search *search));

/// The gap that a body with these bounds leaves.
static inline double gz_skin_for(gz_aabb bounds) {
    return gz_clamp(gz_max_component(gz_sub(bounds.max, bounds.min)) / 200, 1e-7, 1e-3);
}

/// A body that was stopped still touches what stopped it, up to this many skins away.
enum { GZ_SKINS_OF_CONTACT = 3 };

enum { GZ_SKINS_AHEAD = 10 };

/// The fraction of a motion to sweep. Looking past its end lets even the slowest body see what it
/// is closing on while there is still a whole skin between them.
static inline double gz_look_ahead(gz_vec3 motion, double skin) {
    return 1 + GZ_SKINS_AHEAD * skin / gz_length(motion);
}

/// The fraction, never below 0, at which the gap to what was hit is wider by `room`.
static inline double gz_short_of(const gz_hit *hit, gz_vec3 motion, double room) {
    double closing = -gz_dot(hit->normal, motion);
    return closing * hit->fraction > room ? hit->fraction - room / closing : 0;
}

/// From the side of the body that ran into the other.
static inline gz_impact gz_impact_of(gz_vec3 point, gz_vec3 normal, double fraction,
                                     uint32_t piece) {
    return (gz_impact){point, normal, fraction, {GZ_NO_INDEX, piece}};
}

static inline bool gz_is_solid(const gz_collider *collider) {
    return !collider->is_trigger && !collider->crosses;
}

/// Whether a hit on a one-way body is a landing, and not a passage through it.
static inline bool gz_lands(const gz_hit *hit, gz_vec3 up, double least_cosine, double skin) {
    return gz_dot(hit->normal, up) >= least_cosine && hit->depth <= 2 * skin;
}

#endif
