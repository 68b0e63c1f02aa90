// The queries that the world builds on. They check nothing: poses and rays have passed their
// checks.
#ifndef GZ_GEOMETRY_PLACED_H
#define GZ_GEOMETRY_PLACED_H

#include <graze/frustum.h>
#include <graze/query.h>

/// Shapes touch when their gap is within the rounding of float32 coordinates. It is never more than
/// this fraction of the sum of their reaches, a reach being the farthest point from a shape's
/// origin.
#define GZ_TOUCH_TOLERANCE 0x1p-22

/// A box round the turned shape, in constant time. Tight for spheres, capsules and boxes.
gz_aabb gz_turned_bounds(const gz_shape *shape, gz_quat rotation);

/// Gives the same answer either way round.
bool gz_placed_overlap(const gz_placed *a, const gz_placed *b);

/// Leaves `out` alone on a miss.
bool gz_placed_raycast(const gz_placed *target, const gz_ray *ray, gz_hit *out);

/// The point of `target` nearest to `point`, which is itself when inside a solid.
/// Leaves `out` alone, and returns false, if that is farther than `max_distance`.
bool gz_placed_nearest(const gz_placed *target, gz_vec3 point, double max_distance, gz_hit *out);

/// Whether the shape itself, not just its bounds, shares a point with the frustum.
bool gz_placed_in_frustum(const gz_placed *target, const gz_frustum *frustum);

#endif
