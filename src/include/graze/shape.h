/// @file
/// Shapes: immutable, reference-counted, and safe to share between worlds and threads.
///
/// A constructor gives one reference, or sets `*out` to NULL and returns GZ_BAD_NUMBER, GZ_BAD_SIZE
/// or GZ_NO_MEMORY. Sizes may be zero.
#ifndef GRAZE_SHAPE_H
#define GRAZE_SHAPE_H

#include <graze/math.h>

#define GZ_MAX_TRIANGLES 50000000
#define GZ_MAX_HULL_POINTS 250000

/// A plane's bounds end here, on every side that it is open.
#define GZ_PLANE_REACH 1e18

typedef struct gz_shape gz_shape;

typedef enum gz_shape_kind {
    GZ_SPHERE,
    GZ_CAPSULE,
    GZ_BOX,
    GZ_TRIANGLE,
    GZ_MESH,
    GZ_TERRAIN,
    GZ_CYLINDER,
    GZ_HULL,
    GZ_STRETCHED, ///< What gz_shape_scaled makes of a shape that its own kind cannot hold.
    GZ_PLANE,
    GZ_COMPOUND,
} gz_shape_kind;

/// A shape somewhere. It holds no reference.
typedef struct gz_placed {
    const gz_shape *shape;
    gz_pose pose;
} gz_placed;

/// Positions within a vertex buffer: three floats every `stride` bytes (0 when they are packed).
typedef struct gz_vertices {
    const void *data;
    size_t count, stride;
} gz_vertices;

GZ_API gz_status gz_sphere_create(const gz_allocator *allocator, double radius, gz_shape **out);

GZ_API gz_status gz_box_create(const gz_allocator *allocator, gz_vec3 size, gz_shape **out);

/// Along Y. `height` includes both caps, so it is at least twice `radius`.
GZ_API gz_status gz_capsule_create(const gz_allocator *allocator, double radius, double height,
                                   gz_shape **out);

/// Along Y.
GZ_API gz_status gz_cylinder_create(const gz_allocator *allocator, double radius, double height,
                                    gz_shape **out);

/// The solid half-space behind a plane through the origin. @return also GZ_ZERO_DIRECTION.
GZ_API gz_status gz_plane_create(const gz_allocator *allocator, gz_vec3 normal, gz_shape **out);

/// The convex hull of the points, which may repeat, or lie in a plane or a line. Qhull's scratch
/// comes from `malloc`. @return also GZ_EMPTY, GZ_TOO_MANY past GZ_MAX_HULL_POINTS, or
/// GZ_BAD_ARGUMENT if Qhull cannot resolve them.
GZ_API gz_status gz_hull_create(const gz_allocator *allocator, gz_vertices points, gz_shape **out);

GZ_API gz_status gz_triangle_create(const gz_allocator *allocator, const gz_vec3 corners[3],
                                    gz_shape **out);

/// A two-sided surface with no inside. Copies its input: three indices a triangle, from 0.
/// @return also GZ_EMPTY, GZ_BAD_INDEX, or GZ_TOO_MANY past GZ_MAX_TRIANGLES.
GZ_API gz_status gz_mesh_create(const gz_allocator *allocator, gz_vertices vertices,
                                const uint32_t *indices, size_t triangle_count, gz_shape **out);

/// A copy scaled along its own axes; a negative factor mirrors. A sphere, capsule, cylinder or box
/// that loses its form becomes GZ_STRETCHED, and a terrain whose X and Z factors differ a mesh.
/// @return also GZ_BAD_SIZE for a factor of zero, or GZ_TOO_MANY past GZ_MAX_TRIANGLES.
GZ_API gz_status gz_shape_scaled(const gz_allocator *allocator, const gz_shape *shape,
                                 gz_vec3 factors, gz_shape **out);

/// What a shape of kind GZ_STRETCHED was made from, and where its three unit axes went.
GZ_API const gz_shape *gz_stretched_source(const gz_shape *stretched, gz_vec3 axes[3]);

/// The unit normal of a shape of kind GZ_PLANE.
GZ_API gz_vec3 gz_plane_normal(const gz_shape *plane);

/// Takes another reference, and returns `shape`.
GZ_API gz_shape *gz_shape_retain(const gz_shape *shape);

/// Drops a reference; the last one frees the shape. Accepts NULL.
GZ_API void gz_shape_release(const gz_shape *shape);

GZ_API gz_shape_kind gz_shape_kind_of(const gz_shape *shape);

/// "sphere", "box" and so on.
GZ_API const char *gz_shape_kind_name(gz_shape_kind kind);

/// The box round the shape in its own frame. For a sphere, capsule, cylinder or box it gives the
/// sizes.
GZ_API gz_aabb gz_shape_bounds(const gz_shape *shape);

/// How many triangles a triangle, hull, mesh or terrain has; 0 for other kinds.
GZ_API size_t gz_shape_triangle_count(const gz_shape *shape);

/// Writes the corners of triangles `first` to `first + count - 1`, three each, in the shape's
/// frame.
/// @return GZ_OK or GZ_BAD_INDEX.
GZ_API gz_status gz_shape_triangles(const gz_shape *shape, size_t first, size_t count,
                                    gz_vec3 *corners);

#endif
