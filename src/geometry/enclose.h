// The smallest sphere round a set of points.
#ifndef GZ_GEOMETRY_ENCLOSE_H
#define GZ_GEOMETRY_ENCLOSE_H

#include <graze/bounds.h>

/// Points that are read where they lie, so that nothing need be allocated for them.
typedef struct gz_points {
    gz_vec3 (*at)(const void *source, size_t index);
    const void *source;
    size_t count; ///< At least 1.
} gz_points;

gz_sphere gz_smallest_sphere(gz_points points);

#endif
