// Carries the convex routine over to meshes and terrain, triangle by triangle.
#ifndef GZ_GEOMETRY_SURFACE_H
#define GZ_GEOMETRY_SURFACE_H

#include "geometry/convex.h"

static inline bool gz_is_surface(const gz_shape *shape) { return gz_kind_of(shape)->search; }

/// As gz_convex_contact, with a shape of any kind at the origin. On a surface it is the contact
/// with the nearest or deepest triangle, the lower on a tie. `triangle` is GZ_NO_INDEX if there are
/// none.
bool gz_shape_contact(const gz_convex *convex, const gz_shape *shape, double limit, gz_contact *out,
                      uint32_t *triangle);

/// As gz_convex_overlap, with a shape of any kind at the origin.
bool gz_shape_overlap(const gz_convex *convex, const gz_shape *shape);

/// The gap from surface `a`, which lies at `frame` within `b`: 0 if they cross, and INFINITY if it
/// is more than `limit`.
double gz_surfaces_gap(const gz_shape *a, gz_frame frame, const gz_shape *b, double limit);

#endif
