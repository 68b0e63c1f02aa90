/// @file
/// Vectors, rotations and boxes in double precision, with the same bits on every platform.
#ifndef GRAZE_MATH_H
#define GRAZE_MATH_H

#include <graze/base.h>

#include <math.h>

#define GZ_PI 3.14159265358979323846

typedef struct gz_vec3 {
    double x, y, z;
} gz_vec3;

/// A rotation. The API normalises those that it is given, and reads all zeros as no rotation, so
/// that one may be left out of an initialiser. The inline functions here need unit length.
typedef struct gz_quat {
    double x, y, z, w;
} gz_quat;

/// A rotation about the origin, then a translation.
typedef struct gz_pose {
    gz_vec3 position;
    gz_quat rotation;
} gz_pose;

/// A closed axis-aligned box.
typedef struct gz_aabb {
    gz_vec3 min, max;
} gz_aabb;

/// The API normalises `direction`. `max_distance` may be INFINITY, and a hit at it counts.
typedef struct gz_ray {
    gz_vec3 origin, direction;
    double max_distance;
} gz_ray;

// Unlike fmin and fmax, these are one instruction each.
static inline double gz_min(double a, double b) { return a < b ? a : b; }
static inline double gz_max(double a, double b) { return a > b ? a : b; }
static inline double gz_clamp(double x, double lo, double hi) { return gz_min(gz_max(x, lo), hi); }

static inline gz_vec3 gz_v3(double x, double y, double z) {
    gz_vec3 v = {x, y, z};
    return v;
}

static inline gz_vec3 gz_splat(double s) { return gz_v3(s, s, s); }

/// `axis` is 0 for x, 1 for y and 2 for z.
static inline double gz_component(gz_vec3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static inline gz_vec3 gz_add(gz_vec3 a, gz_vec3 b) {
    return gz_v3(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline gz_vec3 gz_sub(gz_vec3 a, gz_vec3 b) {
    return gz_v3(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline gz_vec3 gz_mul(gz_vec3 a, gz_vec3 b) {
    return gz_v3(a.x * b.x, a.y * b.y, a.z * b.z);
}
static inline gz_vec3 gz_scale(gz_vec3 v, double s) { return gz_v3(v.x * s, v.y * s, v.z * s); }
static inline gz_vec3 gz_negate(gz_vec3 v) { return gz_v3(-v.x, -v.y, -v.z); }
static inline gz_vec3 gz_abs(gz_vec3 v) { return gz_v3(fabs(v.x), fabs(v.y), fabs(v.z)); }
static inline double gz_dot(gz_vec3 a, gz_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double gz_length_squared(gz_vec3 v) { return gz_dot(v, v); }
static inline double gz_length(gz_vec3 v) { return sqrt(gz_dot(v, v)); }
static inline double gz_max_component(gz_vec3 v) { return gz_max(gz_max(v.x, v.y), v.z); }
static inline bool gz_equal(gz_vec3 a, gz_vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static inline gz_vec3 gz_add_scaled(gz_vec3 a, gz_vec3 b, double s) {
    return gz_add(a, gz_scale(b, s));
}

static inline gz_vec3 gz_lerp(gz_vec3 a, gz_vec3 b, double t) {
    return gz_add_scaled(a, gz_sub(b, a), t);
}

static inline gz_vec3 gz_cross(gz_vec3 a, gz_vec3 b) {
    return gz_v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline gz_vec3 gz_min_each(gz_vec3 a, gz_vec3 b) {
    return gz_v3(gz_min(a.x, b.x), gz_min(a.y, b.y), gz_min(a.z, b.z));
}

static inline gz_vec3 gz_max_each(gz_vec3 a, gz_vec3 b) {
    return gz_v3(gz_max(a.x, b.x), gz_max(a.y, b.y), gz_max(a.z, b.z));
}

/// Whether no component is NaN or beyond GZ_MAX_COORDINATE.
static inline bool gz_in_range(gz_vec3 v) {
    return fabs(v.x) <= GZ_MAX_COORDINATE && fabs(v.y) <= GZ_MAX_COORDINATE &&
           fabs(v.z) <= GZ_MAX_COORDINATE;
}

/// `v` at unit length, however short it is; `fallback` if it is zero.
static inline gz_vec3 gz_normalize_or(gz_vec3 v, gz_vec3 fallback) {
    if (gz_length_squared(v) < 1e-200) v = gz_scale(v, 1e200); // The squares would underflow.
    double length = gz_length(v);
    return length > 0 ? gz_v3(v.x / length, v.y / length, v.z / length) : fallback;
}

static inline gz_quat gz_quat_identity(void) {
    gz_quat q = {0, 0, 0, 1};
    return q;
}

static inline gz_quat gz_quat_inverse(gz_quat q) {
    gz_quat inverse = {-q.x, -q.y, -q.z, q.w};
    return inverse;
}

/// The rotation `b`, then `a`.
static inline gz_quat gz_quat_mul(gz_quat a, gz_quat b) {
    gz_quat q = {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                 a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                 a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                 a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
    return q;
}

static inline gz_vec3 gz_rotate(gz_quat q, gz_vec3 v) {
    gz_vec3 axis = gz_v3(q.x, q.y, q.z), twice = gz_scale(gz_cross(axis, v), 2);
    return gz_add(gz_add_scaled(v, twice, q.w), gz_cross(axis, twice));
}

static inline gz_vec3 gz_unrotate(gz_quat q, gz_vec3 v) { return gz_rotate(gz_quat_inverse(q), v); }

static inline gz_vec3 gz_pose_to_world(gz_pose pose, gz_vec3 point) {
    return gz_add(pose.position, gz_rotate(pose.rotation, point));
}

static inline gz_vec3 gz_pose_to_local(gz_pose pose, gz_vec3 point) {
    return gz_unrotate(pose.rotation, gz_sub(point, pose.position));
}

static inline gz_aabb gz_aabb_union(gz_aabb a, gz_aabb b) {
    gz_aabb both = {gz_min_each(a.min, b.min), gz_max_each(a.max, b.max)};
    return both;
}

static inline gz_aabb gz_aabb_expand(gz_aabb box, double margin) {
    gz_aabb wider = {gz_sub(box.min, gz_splat(margin)), gz_add(box.max, gz_splat(margin))};
    return wider;
}

static inline bool gz_aabb_overlaps(gz_aabb a, gz_aabb b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

/// Sine and cosine to about one unit in the last place. Unlike libm's, they do not vary by
/// platform.
GZ_API void gz_sin_cos(double radians, double *sine, double *cosine);

/// `q` at unit length, or the identity if it is zero. One that is unit already keeps its bits.
GZ_API gz_quat gz_quat_normalize(gz_quat q);

/// Turns anticlockwise, seen from the tip of `axis`, which need not have unit length.
GZ_API gz_quat gz_quat_axis_angle(gz_vec3 axis, double radians);

/// Rolls about Z, then pitches about X, then yaws about Y.
GZ_API gz_quat gz_quat_euler(double pitch, double yaw, double roll);

/// Blends along the shorter arc and normalises. Close to a slerp when the two are close.
GZ_API gz_quat gz_quat_nlerp(gz_quat a, gz_quat b, double t);

/// Normalises the rotation in place. @return GZ_OK or GZ_BAD_NUMBER.
GZ_API gz_status gz_pose_check(gz_pose *pose);

/// Normalises the direction in place.
/// @return GZ_OK, GZ_BAD_NUMBER, GZ_ZERO_DIRECTION, or GZ_BAD_SIZE for a negative `max_distance`.
GZ_API gz_status gz_ray_check(gz_ray *ray);

#endif
