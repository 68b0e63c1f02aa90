// A triangle on its own may be left sideways, across an edge that it shares with its neighbours.
// This notices such a way out from the triangles round it, so it needs no table of neighbours, and
// T-junctions and unwelded vertices are no different.
#include "geometry/cast.h"
#include "geometry/placed.h"
#include "geometry/search.h"
#include "geometry/surface.h"

/// Faces that meet at less than this angle, in radians, are one plane but for rounding.
#define FLAT 1e-3

typedef struct plane_search {
    gz_search search;
    gz_vec3 point, normal;
    double rounding;
    gz_cast cast;
} plane_search;

static bool rises_above(const plane_search *s, const gz_vec3 corners[3]) {
    for (int i = 0; i < 3; i++) {
        gz_vec3 offset = gz_sub(corners[i], s->point);
        if (gz_dot(offset, s->normal) > s->rounding + FLAT * gz_length(offset)) return true;
    }
    return false;
}

static bool bars_the_way(gz_search *search, const gz_vec3 corners[3], uint32_t triangle) {
    (void)triangle;
    const plane_search *s = (plane_search *)search;
    if (!rises_above(s, corners)) return false;
    gz_convex spot = gz_convex_point(s->point);
    gz_convex face = gz_convex_triangle(corners, gz_frame_at(gz_splat(0)));
    spot.radius = s->rounding;
    return gz_convex_overlap(&spot, &face);
}

static bool land_on(gz_search *search, const gz_vec3 corners[3], uint32_t triangle) {
    plane_search *s = (plane_search *)search;
    if (!rises_above(s, corners)) gz_cast_at_triangle(&s->cast, corners, triangle, 0);
    return false;
}

static double depth_below(const gz_convex *convex, gz_vec3 point, gz_vec3 normal) {
    gz_vec3 lowest = convex->support(convex, gz_negate(normal));
    return gz_dot(gz_sub(point, lowest), normal) + convex->radius;
}

/// Lowers the shape from clear above the plane onto all that is in or behind it. What rises in
/// front of the plane is another wall, with a contact of its own.
static void find_depth(plane_search *s, const gz_convex *convex, const gz_shape *surface,
                       gz_contact *contact, uint32_t *triangle) {
    double size = gz_length(convex->half) + convex->radius;
    double lift = depth_below(convex, s->point, s->normal) + 16 * FLAT * size + s->rounding;
    s->cast = (gz_cast){.convex = *convex, .motion = gz_scale(s->normal, -lift), .limit = 1};
    s->cast.convex.frame.origin = gz_add_scaled(convex->frame.origin, s->normal, lift);
    s->search = (gz_search){gz_aabb_union(gz_core_bounds(convex), gz_core_bounds(&s->cast.convex)),
                            convex->radius + s->rounding, land_on, NULL, NULL};
    gz_search_triangles(surface, &s->search);
    if (!s->cast.found) return;
    contact->distance = gz_min((s->cast.fraction - 1) * lift, contact->distance);
    contact->point_b = s->cast.point;
    *triangle = s->cast.triangle;
}

void gz_avoid_inner_edge(const gz_convex *convex, const gz_shape *surface, gz_contact *contact,
                         uint32_t *triangle) {
    gz_vec3 t[3];
    gz_kind_of(surface)->triangle(surface, *triangle, t);
    gz_vec3 face = gz_normalize_or(gz_cross(gz_sub(t[1], t[0]), gz_sub(t[2], t[0])), gz_splat(0));
    const double tilt = gz_length(gz_cross(face, contact->normal));
    if (tilt < 1e-9) return;

    const gz_vec3 point = contact->point_b;
    const double rounding = GZ_TOUCH_TOLERANCE * (gz_convex_scale(convex) + gz_length(point));
    plane_search s = {.search = {{point, point}, rounding, bars_the_way, NULL, NULL},
                      .point = point,
                      .normal = contact->normal,
                      .rounding = rounding};
    if (tilt > 2 * FLAT && !gz_search_triangles(surface, &s.search))
        return; // It is a rim, a ridge or a peak.

    bool behind = depth_below(convex, point, gz_negate(face)) < depth_below(convex, point, face);
    contact->normal = s.normal = behind ? gz_sub(gz_splat(0), face) : face;
    if (contact->distance < 0) find_depth(&s, convex, surface, contact, triangle);
    contact->point_a = gz_add_scaled(contact->point_b, contact->normal, contact->distance);
}
