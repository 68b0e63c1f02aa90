// Carries the convex routine over to meshes and terrain, triangle by triangle.
#ifndef GZ_GEOMETRY_SURFACE_H
#define GZ_GEOMETRY_SURFACE_H

#include "geometry/convex.h"

static inline bool gz_is_surface(const gz_shape *shape) { return gz_kind_of(shape)->search; }

/// As gz_convex_contact, with a convex shape or a surface at the origin. On a surface it is the
/// contact with the nearest or deepest triangle, the lower on a tie, put right by
/// gz_avoid_inner_edge. `triangle` is GZ_NO_INDEX if there are none.
bool gz_shape_contact(const gz_convex *convex, const gz_shape *shape, double limit, gz_contact *out,
                      uint32_t *triangle);

/// As gz_convex_overlap, with a convex shape or a surface at the origin.
bool gz_shape_overlap(const gz_convex *convex, const gz_shape *shape);

/// Takes the deepest contact with any one triangle. If the surface bars that way out, gives the
/// triangle's own normal instead, with the depth along it.
void gz_avoid_inner_edge(const gz_convex *convex, const gz_shape *surface, gz_contact *contact,
                         uint32_t *triangle);

/// The gap from surface `a`, which lies at `frame` within `b`: 0 if they cross, and INFINITY if it
/// is more than `limit`.
double gz_surfaces_gap(const gz_shape *a, gz_frame frame, const gz_shape *b, double limit);

#endif
