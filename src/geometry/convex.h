// Convex shapes as a core grown by a radius, and the questions asked of two in one working frame.
#ifndef GZ_GEOMETRY_CONVEX_H
#define GZ_GEOMETRY_CONVEX_H

#include "geometry/frame.h"
#include "geometry/shape.h"

/// A gap within this fraction of the coordinates across it is float32 rounding, and counts as none.
#define GZ_FLOAT_ROUNDING 0x1p-23

/// What double arithmetic may be out by, as a fraction of the largest coordinate.
#define GZ_NOISE 0x1p-47

typedef struct gz_convex {
    gz_vec3 (*support)(const struct gz_convex *convex, gz_vec3 direction);
    gz_frame frame; ///< Its own frame, within the working frame.
    gz_vec3 half;   ///< In its own frame, the core is within this of the origin.
    double radius;
    const void *data; ///< What `support` needs beyond these: the shape, or its points.
} gz_convex;

gz_vec3 gz_support_point(const gz_convex *convex, gz_vec3 direction);
gz_vec3 gz_support_segment(const gz_convex *convex, gz_vec3 direction);
gz_vec3 gz_support_box(const gz_convex *convex, gz_vec3 direction);
gz_vec3 gz_support_cylinder(const gz_convex *convex, gz_vec3 direction);
gz_vec3 gz_support_triangle(const gz_convex *convex, gz_vec3 direction);

/// Of gz_convex_triangle, whose `data` is three corners.
gz_vec3 gz_support_corners(const gz_convex *convex, gz_vec3 direction);

static inline gz_convex gz_convex_of(const gz_shape *shape, gz_frame frame) {
    return (gz_convex){gz_kind_of(shape)->support, frame, shape->half, shape->radius, shape};
}

static inline gz_convex gz_convex_point(gz_vec3 point) {
    return (gz_convex){.support = gz_support_point, .frame = gz_frame_at(point)};
}

/// These two borrow `corners`. The second has eight, given in the working frame.
gz_convex gz_convex_triangle(const gz_vec3 corners[3], gz_frame frame);
gz_convex gz_convex_hexahedron(const gz_vec3 corners[8]);

/// The tightest box round the core, in the working frame.
gz_aabb gz_core_bounds(const gz_convex *convex);

/// No coordinate of the shape in the working frame is larger than this.
static inline double gz_convex_scale(const gz_convex *convex) {
    gz_vec3 half = convex->half;
    return gz_max_component(gz_abs(convex->frame.origin)) + half.x + half.y + half.z +
           convex->radius;
}

/// The signed distance, which is exactly 0 when they touch. False, with `out` spoilt, if it is
/// more than `limit`, which is 0 or more.
bool gz_convex_contact(const gz_convex *a, const gz_convex *b, double limit, gz_contact *out);

/// Whether gz_convex_contact would give 0 or less.
bool gz_convex_overlap(const gz_convex *a, const gz_convex *b);

#endif
