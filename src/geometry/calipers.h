// The least box round a few points, among those that have a given axis.
#ifndef GZ_GEOMETRY_CALIPERS_H
#define GZ_GEOMETRY_CALIPERS_H

#include "geometry/frame.h"

enum { GZ_MOST_FEW_POINTS = 128 };

typedef struct gz_few_points {
    gz_vec3 items[GZ_MOST_FEW_POINTS];
    int count;   ///< At least 1.
    double thin; ///< No side counts as shorter, so that flat boxes compare by area.
} gz_few_points;

typedef struct gz_fit {
    gz_frame axes;
    double volume;
    gz_vec3 edge; ///< The direction of an edge of the points' hull that lies in a face.
} gz_fit;

static inline double gz_fit_volume(const gz_few_points *points, gz_vec3 size) {
    size = gz_max_each(size, gz_splat(points->thin));
    return size.x * size.y * size.z;
}

/// `axis` need not have unit length.
gz_fit gz_fit_about(const gz_few_points *points, gz_vec3 axis);

#endif
