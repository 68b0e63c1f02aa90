// The smallest sphere round a set of points.
#ifndef GZ_GEOMETRY_ENCLOSE_H
#define GZ_GEOMETRY_ENCLOSE_H

#include "geometry/frame.h"

#include <graze/bounds.h>

/// Keeps the farthest of the points that it is shown from `center`.
typedef struct gz_farthest {
    gz_vec3 center, point;
    double squared;
} gz_farthest;

static inline bool gz_farthest_show(gz_farthest *farthest, gz_vec3 point) {
    double squared = gz_length_squared(gz_sub(point, farthest->center));
    if (squared <= farthest->squared) return false;
    farthest->squared = squared;
    farthest->point = point;
    return true;
}

/// Shows it the points of `source`, of which there is at least one: the farthest, at any rate.
typedef void (*gz_point_shower)(const void *source, gz_farthest *farthest);

gz_sphere gz_smallest_sphere(gz_point_shower show, const void *source);

/// Shows it a shape of any bounded kind, under an affine map.
void gz_show_shape(gz_farthest *farthest, const gz_shape *shape, const gz_frame *map);

#endif
