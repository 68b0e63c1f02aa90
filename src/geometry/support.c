// The farthest point of each kind of core.
#include "geometry/convex.h"

static gz_vec3 along_axis(gz_vec3 from, gz_vec3 axis, double half, gz_vec3 direction) {
    return gz_add_scaled(from, axis, copysign(half, gz_dot(axis, direction)));
}

gz_vec3 gz_support_point(const gz_convex *convex, gz_vec3 direction) {
    (void)direction;
    return convex->frame.origin;
}

gz_vec3 gz_support_segment(const gz_convex *convex, gz_vec3 direction) {
    return along_axis(convex->frame.origin, convex->frame.y, convex->half.y, direction);
}

gz_vec3 gz_support_box(const gz_convex *convex, gz_vec3 direction) {
    gz_vec3 corner = gz_support_segment(convex, direction);
    corner = along_axis(corner, convex->frame.x, convex->half.x, direction);
    return along_axis(corner, convex->frame.z, convex->half.z, direction);
}

gz_vec3 gz_support_cylinder(const gz_convex *convex, gz_vec3 direction) {
    gz_vec3 local = gz_frame_unturn(&convex->frame, direction);
    gz_vec3 rim =
        gz_scale(gz_normalize_or(gz_v3(local.x, 0, local.z), gz_splat(0)), convex->half.x);
    return gz_frame_point(&convex->frame, gz_v3(rim.x, copysign(convex->half.y, local.y), rim.z));
}

static inline gz_vec3 farthest(const gz_frame *frame, const gz_vec3 *points, int count,
                               gz_vec3 direction) {
    gz_vec3 local = gz_frame_unturn(frame, direction);
    int best = 0;
    double best_height = gz_dot(points[0], local);
    for (int i = 1; i < count; i++) {
        double height = gz_dot(points[i], local);
        best = height > best_height ? i : best;
        best_height = gz_max(height, best_height);
    }
    return gz_frame_point(frame, points[best]);
}

gz_vec3 gz_support_triangle(const gz_convex *convex, gz_vec3 direction) {
    const gz_triangle_shape *triangle = convex->data;
    return farthest(&convex->frame, triangle->corners, 3, direction);
}

gz_vec3 gz_support_corners(const gz_convex *convex, gz_vec3 direction) {
    return farthest(&convex->frame, convex->data, 3, direction);
}

static gz_vec3 support_eight(const gz_convex *convex, gz_vec3 direction) {
    return farthest(&convex->frame, convex->data, 8, direction);
}

gz_convex gz_convex_triangle(const gz_vec3 corners[3], gz_frame frame) {
    gz_vec3 half = gz_aabb_magnitude(gz_points_bounds(corners, 3));
    return (gz_convex){gz_support_corners, frame, half, 0, corners};
}

gz_convex gz_convex_hexahedron(const gz_vec3 corners[8]) {
    gz_vec3 half = gz_aabb_magnitude(gz_points_bounds(corners, 8));
    return (gz_convex){support_eight, gz_frame_at(gz_splat(0)), half, 0, corners};
}

static gz_vec3 core_extremes(const gz_convex *convex, double sign) {
    return gz_v3(convex->support(convex, gz_v3(sign, 0, 0)).x,
                 convex->support(convex, gz_v3(0, sign, 0)).y,
                 convex->support(convex, gz_v3(0, 0, sign)).z);
}

gz_aabb gz_core_bounds(const gz_convex *convex) {
    return (gz_aabb){core_extremes(convex, -1), core_extremes(convex, 1)};
}
