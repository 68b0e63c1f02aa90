// Casts at a mesh or terrain. Separating axes give each of eight triangles a time before which it
// cannot be hit, and only those that could be first go on to the exact routine.
#include "geometry/cast.h"
#include "geometry/mesh.h"
#include "geometry/search_probe.h"

/// The moving shape within a box grown by a radius, which takes in float32's errors too.
typedef struct wide_cast {
    gz_wide3 centre, motion, halves[3];
    gz_wide radius;
    int half_count; ///< Of those that are not zero: none for a sphere, and one for a capsule.
} wide_cast;

/// Eight triangles, from the shape's centre, and the part of the motion in which each could be met.
typedef struct batch {
    gz_wide3 corners[3];
    gz_wide entry, exit;
} batch;

GZ_INLINE gz_wide3 widen(gz_vec3 v) { return gz_wide3_splat((float)v.x, (float)v.y, (float)v.z); }

GZ_INLINE wide_cast wide_cast_of(const gz_cast *cast, const gz_shape *surface) {
    const gz_convex *c = &cast->convex;
    double scale = gz_convex_scale(c) + gz_shape_reach(surface);
    wide_cast wide;
    wide.centre = widen(c->frame.origin);
    wide.motion = widen(cast->motion);
    wide.radius = gz_wide_splat((float)(c->radius + 0x1p-19 * scale));
    wide.half_count = 0;
    if (c->half.y > 0) wide.halves[wide.half_count++] = widen(gz_scale(c->frame.y, c->half.y));
    if (c->half.x > 0) wide.halves[wide.half_count++] = widen(gz_scale(c->frame.x, c->half.x));
    if (c->half.z > 0) wide.halves[wide.half_count++] = widen(gz_scale(c->frame.z, c->half.z));
    return wide;
}

// Any axis will do, so its own errors do no harm.
GZ_INLINE void clip_along(const wide_cast *cast, gz_wide3 axis, batch *b) {
    gz_wide reach = cast->radius * (gz_wide_sqrt(gz_wide3_dot(axis, axis)) + 1e-18F);
    for (int i = 0; i < cast->half_count; i++)
        reach += gz_wide_abs(gz_wide3_dot(axis, cast->halves[i]));
    gz_wide p = gz_wide3_dot(axis, b->corners[0]), q = gz_wide3_dot(axis, b->corners[1]),
            r = gz_wide3_dot(axis, b->corners[2]);
    gz_wide rate = 1 / gz_wide3_dot(axis, cast->motion);
    gz_wide low = (gz_wide_min(gz_wide_min(p, q), r) - reach) * rate,
            high = (gz_wide_max(gz_wide_max(p, q), r) + reach) * rate;
    b->entry = gz_wide_max(gz_wide_min(low, high), b->entry);
    b->exit = gz_wide_min(gz_wide_max(low, high), b->exit);
}

GZ_INLINE unsigned open_lanes(const batch *b) {
    return gz_mask_bits(gz_wide_le(b->entry, b->exit));
}

// From the shape's long axis at the time of entry. This rules out small triangles near a round end.
GZ_INLINE gz_wide3 towards_middle(const wide_cast *cast, const batch *b) {
    gz_wide3 middle =
        gz_wide3_scale(gz_wide3_add(gz_wide3_add(b->corners[0], b->corners[1]), b->corners[2]),
                       gz_wide_splat(1.0F / 3));
    middle = gz_wide3_sub(middle, gz_wide3_scale(cast->motion, b->entry));
    if (cast->half_count == 0) return middle;
    gz_wide3 half = cast->halves[0];
    gz_wide along = gz_wide3_dot(middle, half) / gz_wide3_dot(half, half);
    return gz_wide3_sub(
        middle, gz_wide3_scale(half, gz_wide_clamp(along, gz_wide_splat(-1), gz_wide_splat(1))));
}

GZ_INLINE unsigned maybe_met(const wide_cast *cast, unsigned lanes, batch *b) {
    gz_wide3 edges[3];
    for (int i = 0; i < 3; i++) edges[i] = gz_wide3_sub(b->corners[(i + 1) % 3], b->corners[i]);
    clip_along(cast, gz_wide3_cross(edges[0], edges[1]), b);
    if (!(lanes &= open_lanes(b))) return 0;
    clip_along(cast, towards_middle(cast, b), b);
    for (int side = -1; side < cast->half_count && (lanes &= open_lanes(b)); side++)
        for (int i = 0; i < 3; i++)
            clip_along(cast, gz_wide3_cross(edges[i], side < 0 ? cast->motion : cast->halves[side]),
                       b);
    return lanes & open_lanes(b);
}

GZ_INLINE batch batch_of(const gz_cast *cast, const wide_cast *wide, gz_mesh_leaf leaf) {
    batch b;
    for (int i = 0; i < 3; i++) {
        gz_wide3 corner = {gz_wide_load(gz_leaf_row(leaf, i, 0)),
                           gz_wide_load(gz_leaf_row(leaf, i, 1)),
                           gz_wide_load(gz_leaf_row(leaf, i, 2))};
        b.corners[i] = gz_wide3_sub(corner, wide->centre);
    }
    b.entry = gz_wide_splat(0);
    b.exit = gz_wide_splat(gz_float_above(cast->limit));
    return b;
}

static void cast_at_leaf(gz_cast *cast, const wide_cast *wide, gz_mesh_leaf leaf) {
    batch b = batch_of(cast, wide, leaf);
    unsigned lanes = maybe_met(wide, (1U << leaf.count) - 1, &b);
    float entries[GZ_LANES];
    gz_wide_store(entries, b.entry);
    while (lanes) {
        int lane = gz_take_nearest(&lanes, entries);
        if (entries[lane] > cast->limit) break;
        gz_vec3 corners[3];
        uint32_t triangle = gz_leaf_triangle(leaf, lane, corners);
        gz_cast_at_triangle(cast, corners, triangle, entries[lane]);
    }
}

GZ_INLINE gz_aabb start_bounds(const gz_cast *cast, const gz_shape *surface) {
    const gz_convex *c = &cast->convex;
    gz_aabb core = gz_frame_bounds(&c->frame, (gz_aabb){gz_negate(c->half), c->half});
    return gz_aabb_expand(core, c->radius + GZ_TOUCH_TOLERANCE *
                                                (gz_convex_scale(c) + gz_shape_reach(surface)));
}

static void cast_at_mesh(gz_cast *cast, const gz_mesh *mesh) {
    gz_vec3 centre = cast->convex.frame.origin;
    gz_vec3 half = gz_sub(start_bounds(cast, &mesh->base.shape).max, centre);
    const gz_ray_probe probe = gz_ray_probe_of(centre, cast->motion, half);
    const wide_cast wide = wide_cast_of(cast, &mesh->base.shape);
    gz_bvh_walk walk;
    gz_walk_begin(&walk, mesh->bvh.nodes);
    for (uint32_t leaf;
         (leaf = gz_walk_next(&walk, gz_probe_ray, &probe, gz_float_above(cast->limit)));)
        cast_at_leaf(cast, &wide, gz_mesh_leaf_of(mesh, leaf));
}

typedef struct surface_search {
    gz_search search;
    gz_cast *cast;
} surface_search;

static bool lies_on_path(gz_search *search, gz_aabb bounds) {
    const gz_cast *cast = ((surface_search *)search)->cast;
    gz_vec3 low = gz_sub(bounds.min, search->box.max), high = gz_sub(bounds.max, search->box.min);
    double entry = 0, exit = cast->limit;
    for (int axis = 0; axis < 3; axis++) {
        double rate = 1 / gz_component(cast->motion, axis);
        double a = gz_component(low, axis) * rate, b = gz_component(high, axis) * rate;
        entry = gz_max(gz_min(a, b), entry);
        exit = gz_min(gz_max(a, b), exit);
    }
    return entry <= exit;
}

static bool visit_triangle(gz_search *search, const gz_vec3 corners[3], uint32_t triangle) {
    gz_cast *cast = ((surface_search *)search)->cast;
    if (lies_on_path(search, gz_points_bounds(corners, 3)))
        gz_cast_at_triangle(cast, corners, triangle, 0);
    search->reach = cast->limit * gz_length(cast->motion);
    return false;
}

void GZ_KERNEL(gz_cast_at_surface)(gz_cast *cast, const gz_shape *surface) {
    if (surface->kind == GZ_MESH) {
        cast_at_mesh(cast, (const gz_mesh *)surface);
        return;
    }
    surface_search query = {{start_bounds(cast, surface), cast->limit * gz_length(cast->motion),
                             visit_triangle, lies_on_path},
                            cast};
    gz_search_triangles(surface, &query.search);
}
