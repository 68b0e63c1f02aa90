#include "geometry/plane.h"

#include "geometry/convex.h"
#include "geometry/search.h"

/// Directions that differ by no more than this differ only by the rounding of a rotation.
#define SAME_DIRECTION 0x1p-49

gz_aabb gz_half_space_bounds(gz_vec3 normal) {
    double low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        bool square = fabs(gz_component(normal, (axis + 1) % 3)) <= SAME_DIRECTION &&
                      fabs(gz_component(normal, (axis + 2) % 3)) <= SAME_DIRECTION;
        low[axis] = square && gz_component(normal, axis) < 0 ? 0 : -GZ_PLANE_REACH;
        high[axis] = square && gz_component(normal, axis) > 0 ? 0 : GZ_PLANE_REACH;
    }
    return (gz_aabb){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

gz_status gz_plane_create(const gz_allocator *allocator, gz_vec3 normal, gz_shape **out) {
    *out = NULL;
    gz_ray ray = {.direction = normal};
    gz_status status = gz_ray_check(&ray);
    if (status != GZ_OK) return status;
    gz_plane *plane =
        gz_compiled_create(allocator, GZ_PLANE, sizeof *plane, gz_half_space_bounds(ray.direction));
    if (!plane) return GZ_NO_MEMORY;
    plane->base.shape.half = gz_splat(0);
    plane->normal = ray.direction;
    *out = &plane->base.shape;
    return GZ_OK;
}

gz_vec3 gz_plane_normal(const gz_shape *plane) { return ((const gz_plane *)plane)->normal; }

static gz_vec3 facing(const gz_placed *plane) {
    return gz_rotate(plane->pose.rotation, gz_plane_normal(plane->shape));
}

typedef struct lowest_search {
    gz_search search;
    gz_vec3 up, point;
} lowest_search;

static bool reaches_lower(gz_search *search, gz_aabb bounds) {
    const lowest_search *s = (lowest_search *)search;
    gz_vec3 low = gz_min_each(gz_mul(bounds.min, s->up), gz_mul(bounds.max, s->up));
    return low.x + low.y + low.z < gz_dot(s->point, s->up);
}

static bool keep_lowest(gz_search *search, const gz_vec3 corners[3], uint32_t triangle) {
    (void)triangle;
    lowest_search *s = (lowest_search *)search;
    for (int i = 0; i < 3; i++)
        if (gz_dot(corners[i], s->up) < gz_dot(s->point, s->up)) s->point = corners[i];
    return false;
}

static gz_vec3 lowest_point(const gz_shape *shape, gz_vec3 up) {
    const gz_kind *kind = gz_kind_of(shape);
    if (kind->support) {
        gz_convex convex = gz_convex_of(shape, gz_frame_at(gz_splat(0)));
        return gz_add_scaled(kind->support(&convex, gz_negate(up)), up, -shape->radius);
    }
    gz_vec3 far_below = gz_scale(up, -4 * gz_shape_reach(shape)); // Low triangles then come first.
    lowest_search s = {{{far_below, far_below}, INFINITY, keep_lowest, reaches_lower, NULL},
                       up,
                       kind->vertex(shape, 0)};
    gz_search_triangles(shape, &s.search);
    return s.point;
}

typedef struct footing {
    gz_vec3 normal, lowest; ///< The second is from the shape's position.
    double gap, rounding;
} footing;

static footing footing_of(const gz_placed *placed, const gz_placed *plane) {
    const gz_shape *shape = placed->shape;
    footing f = {.normal = gz_add(facing(plane), gz_splat(0))}; // Turns -0 into 0.
    gz_vec3 up = gz_unrotate(placed->pose.rotation, f.normal);
    gz_vec3 offset = gz_sub(placed->pose.position, plane->pose.position);
    gz_vec3 lowest = shape->kind == GZ_PLANE ? gz_splat(0) : lowest_point(shape, up);
    f.lowest = gz_rotate(placed->pose.rotation, lowest);
    f.gap = gz_dot(offset, f.normal) + gz_dot(lowest, up);
    f.rounding = GZ_FLOAT_ROUNDING * (gz_dot(gz_abs(up), shape->half) + shape->radius) +
                 GZ_NOISE * (gz_max_component(gz_abs(offset)) + gz_shape_reach(shape));
    return f;
}

gz_contact gz_plane_contact(const gz_placed *shape, const gz_placed *plane) {
    footing f = footing_of(shape, plane);
    gz_contact contact = gz_blank_contact();
    contact.distance = fabs(f.gap) <= f.rounding ? 0 : f.gap;
    contact.normal = f.normal;
    contact.point_a = gz_add(shape->pose.position, f.lowest);
    contact.point_b = gz_add_scaled(contact.point_a, f.normal, -contact.distance);
    if (shape->shape->kind == GZ_PLANE &&
        gz_max_component(gz_abs(gz_add(facing(shape), f.normal))) > SAME_DIRECTION)
        contact.distance = -INFINITY;
    return contact;
}

bool gz_plane_sweep(const gz_sweep *sweep, const gz_placed *plane, double limit, gz_hit *out) {
    const footing f = footing_of(&sweep->shape, plane);
    const double gap = f.gap - sweep->margin, closing = -gz_dot(f.normal, sweep->motion);
    const bool inside = gap < -f.rounding;
    const bool closes = closing > GZ_FLOAT_ROUNDING * gz_length(sweep->motion);
    double fraction = 0;
    if (gap > f.rounding) {
        if (closing <= 0) return false;
        fraction = gap > closing && gap - closing <= f.rounding ? 1 : gap / closing;
    } else if (inside ? sweep->may_leave && !closes : !closes && closing <= 2 * f.rounding) {
        return false;
    }
    if (fraction > limit) return false;

    *out = gz_blank_hit();
    out->inside = inside;
    out->depth = inside ? -gap : 0;
    out->fraction = fraction;
    out->distance = fraction * gz_length(sweep->motion);
    out->normal = f.normal;
    gz_vec3 point = gz_add_scaled(f.lowest, sweep->motion, fraction);
    point = gz_add_scaled(point, f.normal, fraction * closing - f.gap);
    out->point = gz_add(sweep->shape.pose.position, point);
    return true;
}
