// The point of a point, segment, triangle or tetrahedron that is closest to the origin.
#ifndef GZ_GEOMETRY_SIMPLEX_H
#define GZ_GEOMETRY_SIMPLEX_H

#include <graze/math.h>

typedef struct gz_closest {
    double distance;
    gz_vec3 direction; ///< Unit, from the origin to the point; it may be zero if `distance` is.
    double weights[4]; ///< The point as a blend of the corners; 0 for those that it does not need.
} gz_closest;

/// Takes 1 to 4 corners, which may repeat or lie in a line or a plane.
gz_closest gz_closest_on_simplex(const gz_vec3 *corners, int count);

#endif
