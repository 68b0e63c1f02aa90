// Rays against the convex kinds, each in its own frame; see `raycast` in gz_kind.
#ifndef GZ_GEOMETRY_RAY_H
#define GZ_GEOMETRY_RAY_H

#include "geometry/shape.h"

bool gz_ray_sphere(const gz_shape *shape, const gz_local_ray *ray, gz_hit *out);
bool gz_ray_capsule(const gz_shape *shape, const gz_local_ray *ray, gz_hit *out);
bool gz_ray_box(const gz_shape *shape, const gz_local_ray *ray, gz_hit *out);
bool gz_ray_triangle(const gz_shape *shape, const gz_local_ray *ray, gz_hit *out);
bool gz_ray_cylinder(const gz_shape *shape, const gz_local_ray *ray, gz_hit *out);
bool gz_ray_plane(const gz_shape *shape, const gz_local_ray *ray, gz_hit *out);

#endif
