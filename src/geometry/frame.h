// Frames as matrices, which are quicker than quaternions when used more than once, and boxes in
// them.
#ifndef GZ_GEOMETRY_FRAME_H
#define GZ_GEOMETRY_FRAME_H

#include <graze/math.h>

/// Where the origin and the three axes of one frame lie in another.
typedef struct gz_frame {
    gz_vec3 origin, x, y, z;
} gz_frame;

static inline bool gz_is_unturned(gz_quat q) { return q.x == 0 && q.y == 0 && q.z == 0; }

static inline gz_frame gz_frame_at(gz_vec3 origin) {
    return (gz_frame){origin, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
}

static inline gz_frame gz_frame_of(gz_pose pose) {
    if (gz_is_unturned(pose.rotation)) return gz_frame_at(pose.position);
    double x = pose.rotation.x, y = pose.rotation.y, z = pose.rotation.z, w = pose.rotation.w;
    return (gz_frame){pose.position,
                      {1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
                      {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
                      {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}};
}

/// `pose` as seen from `base`. Positions are subtracted first, so that where the two are in the
/// world does not matter.
static inline gz_pose gz_pose_within(gz_pose base, gz_pose pose) {
    if (gz_is_unturned(base.rotation))
        return (gz_pose){gz_sub(pose.position, base.position), pose.rotation};
    return (gz_pose){gz_pose_to_local(base, pose.position),
                     gz_quat_mul(gz_quat_inverse(base.rotation), pose.rotation)};
}

static inline gz_frame gz_frame_within(gz_pose base, gz_pose pose) {
    return gz_frame_of(gz_pose_within(base, pose));
}

/// `inner`, which is given within `outer`, as seen from outside that.
static inline gz_pose gz_pose_then(gz_pose inner, gz_pose outer) {
    return (gz_pose){gz_pose_to_world(outer, inner.position),
                     gz_quat_normalize(gz_quat_mul(outer.rotation, inner.rotation))};
}

static inline gz_vec3 gz_frame_turn(const gz_frame *frame, gz_vec3 v) {
    return gz_add_scaled(gz_add_scaled(gz_scale(frame->x, v.x), frame->y, v.y), frame->z, v.z);
}

static inline gz_vec3 gz_frame_unturn(const gz_frame *frame, gz_vec3 v) {
    return gz_v3(gz_dot(frame->x, v), gz_dot(frame->y, v), gz_dot(frame->z, v));
}

static inline gz_vec3 gz_frame_point(const gz_frame *frame, gz_vec3 point) {
    return gz_add(frame->origin, gz_frame_turn(frame, point));
}

/// The same for frames, whose axes may be those of any linear map.
static inline gz_frame gz_frame_then(const gz_frame *inner, const gz_frame *outer) {
    return (gz_frame){gz_frame_point(outer, inner->origin), gz_frame_turn(outer, inner->x),
                      gz_frame_turn(outer, inner->y), gz_frame_turn(outer, inner->z)};
}

/// The map that normals take when points take `map`: its inverse, transposed.
static inline gz_frame gz_frame_for_normals(const gz_frame *map) {
    double scale = 1 / gz_dot(map->x, gz_cross(map->y, map->z));
    return (gz_frame){.x = gz_scale(gz_cross(map->y, map->z), scale),
                      .y = gz_scale(gz_cross(map->z, map->x), scale),
                      .z = gz_scale(gz_cross(map->x, map->y), scale)};
}

/// The box round a box that is given within `frame`.
static inline gz_aabb gz_frame_bounds(const gz_frame *frame, gz_aabb box) {
    gz_frame unsigned_axes = {.x = gz_abs(frame->x), .y = gz_abs(frame->y), .z = gz_abs(frame->z)};
    gz_vec3 center = gz_frame_point(frame, gz_scale(gz_add(box.min, box.max), 0.5));
    gz_vec3 half = gz_frame_turn(&unsigned_axes, gz_scale(gz_sub(box.max, box.min), 0.5));
    return (gz_aabb){gz_sub(center, half), gz_add(center, half)};
}

/// The largest size that each coordinate takes in a box.
static inline gz_vec3 gz_aabb_magnitude(gz_aabb box) {
    return gz_max_each(gz_abs(box.min), gz_abs(box.max));
}

static inline gz_aabb gz_aabb_include(gz_aabb box, gz_vec3 point) {
    return gz_aabb_union(box, (gz_aabb){point, point});
}

static inline gz_aabb gz_aabb_empty(void) {
    return (gz_aabb){gz_splat(INFINITY), gz_splat(-INFINITY)};
}

static inline gz_aabb gz_points_bounds(const gz_vec3 *points, int count) {
    gz_aabb box = {points[0], points[0]};
    for (int i = 1; i < count; i++) box = gz_aabb_include(box, points[i]);
    return box;
}

#endif
