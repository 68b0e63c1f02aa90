/// @file
/// The volume that a camera, or a rectangle dragged over its view, can see.
#ifndef GRAZE_FRUSTUM_H
#define GRAZE_FRUSTUM_H

#include <graze/math.h>

/// The points p with dot(normal, p) <= offset. `normal` has unit length.
typedef struct gz_half_space {
    gz_vec3 normal;
    double offset;
} gz_half_space;

/// Planes and corners are measured from `origin`, so that they stay exact far from the world's.
typedef struct gz_frustum {
    gz_vec3 origin;
    gz_half_space planes[6]; ///< Left, right, bottom, top, near, far.
    gz_vec3 corners[8];      ///< Bit 0 of the index means right, bit 1 top, and bit 2 far.
} gz_frustum;

typedef enum gz_containment { GZ_OUTSIDE, GZ_CROSSING, GZ_INSIDE } gz_containment;

/// Where a box lies. Exact: GZ_CROSSING means that the two share a point.
GZ_API gz_containment gz_frustum_classify(const gz_frustum *frustum, gz_aabb box);

/// The same volume, described in the frame of `pose`.
GZ_API gz_frustum gz_frustum_to_local(const gz_frustum *frustum, gz_pose pose);

#endif
