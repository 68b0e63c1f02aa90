/// @file
/// Bounding volumes of vertex arrays and of shapes. An axis-aligned box or a sphere is the smallest
/// of its kind. A plane has no bounds.
#ifndef GRAZE_BOUNDS_H
#define GRAZE_BOUNDS_H

#include <graze/shape.h>

typedef struct gz_sphere {
    gz_vec3 center;
    double radius;
} gz_sphere;

typedef struct gz_oriented_box {
    gz_vec3 center, size;
    gz_quat rotation;
} gz_oriented_box;

/// Scales along the shape's own axes, then rotates, then translates. Factors may be negative or
/// zero; a shape keeps its size with (1, 1, 1).
typedef struct gz_transform {
    gz_pose pose;
    gz_vec3 scale;
} gz_transform;

/// @return GZ_OK, GZ_EMPTY, GZ_BAD_NUMBER, or GZ_BAD_SIZE for a stride under three floats.
GZ_API gz_status gz_vertices_bounding_box(gz_vertices vertices, gz_aabb *out);

/// Fails as gz_vertices_bounding_box does.
GZ_API gz_status gz_vertices_bounding_sphere(gz_vertices vertices, gz_sphere *out);

/// A box near the least in volume, or in area if the points are flat, and never larger than the
/// axis-aligned one. Fails as gz_vertices_bounding_box does.
GZ_API gz_status gz_vertices_oriented_box(gz_vertices vertices, gz_oriented_box *out);

/// `transform` may be NULL, for the shape's own frame.
/// @return GZ_OK, GZ_BAD_NUMBER, or GZ_NO_MEANING for a plane.
GZ_API gz_status gz_shape_bounding_box(const gz_shape *shape, const gz_transform *transform,
                                       gz_aabb *out);

/// `transform` may be NULL, for the shape's own frame.
/// @return GZ_OK, GZ_BAD_NUMBER, or GZ_NO_MEANING for a plane.
GZ_API gz_status gz_shape_bounding_sphere(const gz_shape *shape, const gz_transform *transform,
                                          gz_sphere *out);

/// `transform` may be NULL, for the shape's own frame.
/// @return GZ_OK, GZ_BAD_NUMBER, or GZ_NO_MEANING for a plane.
GZ_API gz_status gz_shape_oriented_box(const gz_shape *shape, const gz_transform *transform,
                                       gz_oriented_box *out);

#endif
