#include "geometry/ray.h"

#include "geometry/triangle_ray.h"

/// A direction this near an axis is along it, but for the rounding of a rotation.
#define PARALLEL_SINE_SQUARED 1e-28

static bool within_radius(gz_vec3 offset, gz_vec3 half, double radius) {
    gz_vec3 excess = gz_max_each(gz_sub(gz_abs(offset), half), gz_splat(0));
    return gz_length_squared(excess) <= radius * radius;
}

static bool starts_inside(const gz_shape *shape, const gz_local_ray *ray, gz_hit *out) {
    out->inside = within_radius(ray->origin, gz_add(shape->half, ray->slack), shape->radius);
    return out->inside;
}

/// Where a line enters a ball round the origin; `direction` need not be unit. It is measured back
/// from the line's closest approach, because the usual quadratic loses its digits from far away.
static bool enter_ball(gz_vec3 origin, gz_vec3 direction, gz_vec3 slack, double radius,
                       gz_hit *out) {
    double speed_squared = gz_length_squared(direction);
    double middle = -gz_dot(origin, direction) / speed_squared;
    gz_vec3 closest = gz_add_scaled(origin, direction, middle);
    if (!within_radius(closest, slack, radius)) return false;

    double back = sqrt(gz_max(radius * radius - gz_length_squared(closest), 0) / speed_squared);
    out->distance = middle - back;
    out->point = gz_add_scaled(closest, direction, -back);
    return true;
}

static bool hit_sphere(gz_vec3 center, double radius, const gz_local_ray *ray, gz_hit *out) {
    if (!enter_ball(gz_sub(ray->origin, center), ray->direction, ray->slack, radius, out))
        return false;
    out->normal = gz_normalize_or(out->point, gz_negate(ray->direction));
    out->point = gz_add(center, out->point);
    return out->distance >= 0;
}

bool gz_ray_sphere(const gz_shape *shape, const gz_local_ray *ray, gz_hit *out) {
    return starts_inside(shape, ray, out) || hit_sphere(gz_splat(0), shape->radius, ray, out);
}

bool gz_ray_capsule(const gz_shape *shape, const gz_local_ray *ray, gz_hit *out) {
    if (starts_inside(shape, ray, out)) return true;

    const gz_vec3 flatten = {1, 0, 1};
    gz_vec3 across = gz_mul(ray->direction, flatten);
    double entry_height = -ray->direction.y;
    if (gz_length_squared(across) > PARALLEL_SINE_SQUARED) {
        if (!enter_ball(gz_mul(ray->origin, flatten), across, ray->slack, shape->radius, out))
            return false;
        entry_height = ray->origin.y + out->distance * ray->direction.y;
        if (fabs(entry_height) <= shape->half.y) {
            out->normal = gz_normalize_or(out->point, gz_negate(ray->direction));
            out->point.y = entry_height;
            return out->distance >= 0;
        }
    }
    return hit_sphere(gz_v3(0, copysign(shape->half.y, entry_height), 0), shape->radius, ray, out);
}

bool gz_ray_box(const gz_shape *shape, const gz_local_ray *ray, gz_hit *out) {
    if (starts_inside(shape, ray, out)) return true;

    gz_vec3 loose = gz_add(shape->half, ray->slack);
    double entry = -INFINITY, exit = INFINITY;
    int face = 0;
    for (int axis = 0; axis < 3; axis++) {
        double origin = gz_component(ray->origin, axis), half = gz_component(loose, axis);
        double speed = gz_component(ray->direction, axis);
        if (speed == 0) {
            if (fabs(origin) > half) return false;
            continue;
        }
        double near = (-copysign(half, speed) - origin) / speed;
        face = near > entry ? axis : face;
        entry = gz_max(near, entry);
        exit = gz_min(exit, (copysign(half, speed) - origin) / speed);
    }
    if (entry > exit || entry < 0) return false;

    double speed = gz_component(ray->direction, face), side = speed < 0 ? 1 : -1;
    out->distance =
        (side * gz_component(shape->half, face) - gz_component(ray->origin, face)) / speed;
    out->normal = gz_v3(face == 0 ? side : 0, face == 1 ? side : 0, face == 2 ? side : 0);

    // Pushed out and then clamped, the point lies exactly on the face.
    gz_vec3 point = gz_add_scaled(ray->origin, ray->direction, out->distance);
    point = gz_add(point, gz_mul(out->normal, loose));
    out->point = gz_min_each(gz_max_each(point, gz_negate(shape->half)), shape->half);
    return true;
}

bool gz_ray_triangle(const gz_shape *shape, const gz_local_ray *ray, gz_hit *out) {
    gz_triangle_ray cast;
    gz_triangle_ray_begin(&cast, shape, ray);
    gz_triangle_ray_test(&cast, ((const gz_triangle_shape *)shape)->corners, 0);
    return gz_triangle_ray_end(&cast, ray, out);
}
