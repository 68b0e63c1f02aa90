// The solid half-space. Every question about one comes down to the lowest point of the other thing.
#ifndef GZ_GEOMETRY_PLANE_H
#define GZ_GEOMETRY_PLANE_H

#include "geometry/placed.h"
#include "geometry/shape.h"

/// Its `half` is zero, so that no tolerance grows with its bounds.
typedef struct gz_plane {
    gz_compiled_shape base;
    gz_vec3 normal;
} gz_plane;

gz_aabb gz_half_space_bounds(gz_vec3 normal);

/// `shape` is not a compound. Two planes that cross have a distance of -INFINITY, and no more.
gz_contact gz_plane_contact(const gz_placed *shape, const gz_placed *plane);

/// As gz_placed_sweep, for any moving shape but a plane or a compound.
bool gz_plane_sweep(const gz_sweep *sweep, const gz_placed *plane, double limit, gz_hit *out);

#endif
