// A search as the kernels see it: a probe of eight boxes at a time.
#ifndef GZ_GEOMETRY_SEARCH_PROBE_H
#define GZ_GEOMETRY_SEARCH_PROBE_H

#include "geometry/placed.h"
#include "geometry/search.h"
#include "spatial/bvh_walk.h"

typedef struct gz_search_probe {
    gz_box box;
    gz_search *search;
} gz_search_probe;

GZ_INLINE gz_search_probe gz_search_probe_of(const gz_shape *surface, gz_search *search) {
    double margin = GZ_TOUCH_TOLERANCE * gz_shape_reach(surface);
    return (gz_search_probe){gz_box_around(gz_aabb_expand(search->box, margin)), search};
}

GZ_INLINE float gz_search_limit(const gz_search *search) { return gz_float_above(search->reach); }

static inline unsigned gz_probe_search(const void *data, const gz_bvh_node *node, float limit,
                                       gz_wide *distances) {
    const gz_search_probe *probe = data;
    unsigned lanes = gz_probe_gap(&probe->box, node, limit, distances);
    gz_search *search = probe->search;
    for (unsigned left = search->admits ? lanes : 0; left;) {
        unsigned lane = (unsigned)gz_take_lane(&left);
        if (!search->admits(search, gz_box_to_aabb(gz_lane_box(node, lane)))) lanes ^= 1U << lane;
    }
    return lanes;
}

/// Removes the nearest of `lanes`, of which there must be one, and returns it.
GZ_INLINE int gz_take_nearest(unsigned *lanes, const float *distances) {
    unsigned left = *lanes;
    int nearest = gz_take_lane(&left);
    while (left) {
        int lane = gz_take_lane(&left);
        nearest = distances[lane] < distances[nearest] ? lane : nearest;
    }
    *lanes ^= 1U << nearest;
    return nearest;
}

#endif
