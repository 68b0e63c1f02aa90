#include "geometry/surface.h"

#include "geometry/placed.h"
#include "geometry/search.h"

typedef struct convex_search {
    gz_search search;
    const gz_convex *convex;
    double limit;
    uint32_t triangle;
    gz_contact contact;
} convex_search;

/// How far from its core's box a convex can be within `limit` of something.
static double reach_of(const gz_convex *convex, double limit) {
    return limit + convex->radius + GZ_TOUCH_TOLERANCE * gz_convex_scale(convex);
}

static convex_search search_round(const gz_convex *convex, double limit) {
    return (convex_search){.search = {.box = gz_core_bounds(convex),
                                      .reach = reach_of(convex, limit),
                                      .convex = convex},
                           .convex = convex,
                           .limit = limit,
                           .triangle = GZ_NO_INDEX};
}

static bool overlaps_triangle(gz_search *search, const gz_vec3 corners[3], uint32_t triangle) {
    (void)triangle;
    gz_convex face = gz_convex_triangle(corners, gz_frame_at(gz_splat(0)));
    return gz_convex_overlap(((convex_search *)search)->convex, &face);
}

bool gz_shape_overlap(const gz_convex *convex, const gz_shape *shape) {
    if (!gz_is_surface(shape)) {
        gz_convex whole = gz_convex_of(shape, gz_frame_at(gz_splat(0)));
        return gz_convex_overlap(convex, &whole);
    }
    convex_search query = search_round(convex, 0);
    query.search.visit = overlaps_triangle;
    return gz_search_triangles(shape, &query.search);
}

static bool keep_nearest(gz_search *search, const gz_vec3 corners[3], uint32_t triangle) {
    convex_search *query = (convex_search *)search;
    gz_convex face = gz_convex_triangle(corners, gz_frame_at(gz_splat(0)));
    gz_contact contact;
    if (!gz_convex_contact(query->convex, &face, query->limit, &contact)) return false;

    double best = query->triangle == GZ_NO_INDEX ? INFINITY : query->contact.distance;
    if (contact.distance > best || (contact.distance == best && triangle > query->triangle))
        return false;
    query->contact = contact;
    query->triangle = triangle;
    query->limit = gz_max(contact.distance, 0);
    search->reach = reach_of(query->convex, query->limit);
    return false;
}

static bool nearest_triangle(const gz_convex *convex, const gz_shape *shape, double limit,
                             gz_contact *out, uint32_t *triangle) {
    convex_search query = search_round(convex, limit);
    query.search.visit = keep_nearest;
    gz_search_triangles(shape, &query.search);
    *out = query.contact;
    *triangle = query.triangle;
    return query.triangle != GZ_NO_INDEX;
}

bool gz_shape_contact(const gz_convex *convex, const gz_shape *shape, double limit, gz_contact *out,
                      uint32_t *triangle) {
    if (!gz_is_surface(shape)) {
        gz_convex whole = gz_convex_of(shape, gz_frame_at(gz_splat(0)));
        *triangle = shape->kind == GZ_TRIANGLE ? 0 : GZ_NO_INDEX;
        return gz_convex_contact(convex, &whole, limit, out);
    }
    if (!nearest_triangle(convex, shape, limit, out, triangle)) return false;
    if (out->distance <= 0) gz_avoid_inner_edge(convex, shape, out, triangle);
    return true;
}

/// Walks surface `a`, and searches `b` for each of its nodes and triangles.
typedef struct pair_search {
    gz_search search;
    gz_frame frame;
    const gz_shape *b;
    double gap, limit;
    double margin; ///< Covers the touching tolerance of both.
} pair_search;

static bool any_triangle(gz_search *search, const gz_vec3 corners[3], uint32_t triangle) {
    (void)search, (void)corners, (void)triangle;
    return true;
}

static bool nears_other(gz_search *search, gz_aabb bounds) {
    const pair_search *pair = (pair_search *)search;
    gz_search inner = {gz_frame_bounds(&pair->frame, bounds), search->reach, any_triangle, NULL,
                       NULL};
    return gz_search_triangles(pair->b, &inner);
}

static bool measure_triangle(gz_search *search, const gz_vec3 corners[3], uint32_t triangle) {
    pair_search *pair = (pair_search *)search;
    gz_convex face = gz_convex_triangle(corners, pair->frame);
    gz_contact contact;
    if (!nearest_triangle(&face, pair->b, pair->limit, &contact, &triangle)) return false;
    pair->gap = pair->limit = gz_max(contact.distance, 0);
    search->reach = pair->limit + pair->margin;
    return pair->gap == 0;
}

static gz_frame inverse_of(const gz_frame *frame) {
    return (gz_frame){
        gz_negate(gz_frame_unturn(frame, frame->origin)), gz_frame_unturn(frame, gz_v3(1, 0, 0)),
        gz_frame_unturn(frame, gz_v3(0, 1, 0)), gz_frame_unturn(frame, gz_v3(0, 0, 1))};
}

double gz_surfaces_gap(const gz_shape *a, gz_frame frame, const gz_shape *b, double limit) {
    const gz_frame b_within_a = inverse_of(&frame);
    const double margin = GZ_TOUCH_TOLERANCE * (gz_shape_reach(a) + gz_shape_reach(b));
    pair_search pair = {.search = {gz_frame_bounds(&b_within_a, gz_shape_bounds(b)), limit + margin,
                                   measure_triangle, nears_other, NULL},
                        .frame = frame,
                        .b = b,
                        .gap = INFINITY,
                        .limit = limit,
                        .margin = margin};
    gz_search_triangles(a, &pair.search);
    return pair.gap;
}
