// A tight oriented box round any set of points.
#ifndef GZ_GEOMETRY_FIT_H
#define GZ_GEOMETRY_FIT_H

#include "geometry/frame.h"

#include <graze/bounds.h>

/// Keeps the farthest points that it is shown along each of three axes, and then against each.
typedef struct gz_gauge {
    gz_frame axes;
    double reach[6];
    gz_vec3 farthest[6];
} gz_gauge;

static inline void gz_gauge_show(gz_gauge *gauge, gz_vec3 point) {
    gz_vec3 p = gz_frame_unturn(&gauge->axes, gz_sub(point, gauge->axes.origin));
    const double along[] = {p.x, p.y, p.z, -p.x, -p.y, -p.z};
    for (int face = 0; face < 6; face++) {
        if (along[face] <= gauge->reach[face]) continue;
        gauge->reach[face] = along[face];
        gauge->farthest[face] = point;
    }
}

/// Shows a gauge the points of `source`: at least those that are farthest along its axes.
typedef void (*gz_gauger)(const void *source, gz_gauge *gauge);

/// The answer is no larger than the box turned by `guess`, or than the axis-aligned one.
gz_oriented_box gz_fit_box(gz_gauger show, const void *source, gz_quat guess);

/// Shows a gauge a shape of any bounded kind, under an affine map.
void gz_gauge_shape(gz_gauge *gauge, const gz_shape *shape, const gz_frame *map);

#endif
