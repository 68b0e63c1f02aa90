// Whether a shape reaches into a frustum. The work is done with the frustum's origin as zero.
#include "geometry/compound.h"
#include "geometry/search.h"
#include "geometry/surface.h"

/// The planes settle nearly every case. What is left lies across an edge of the frustum.
static bool convex_in_frustum(const gz_convex *convex, const gz_frustum *frustum) {
    gz_vec3 inner = convex->support(convex, frustum->planes[0].normal);
    bool holds_inner = true;
    for (int i = 0; i < 6; i++) {
        gz_half_space plane = frustum->planes[i];
        gz_vec3 lowest = convex->support(convex, gz_negate(plane.normal));
        double gap = gz_dot(plane.normal, lowest) - convex->radius - plane.offset;
        if (gap > GZ_NOISE * gz_convex_scale(convex)) return false;
        holds_inner &= gz_dot(plane.normal, inner) <= plane.offset;
    }
    if (holds_inner) return true;
    gz_convex volume = gz_convex_hexahedron(frustum->corners);
    return gz_convex_overlap(convex, &volume);
}

bool gz_triangle_in_frustum(const gz_vec3 corners[3], const gz_frustum *frustum) {
    gz_convex face = gz_convex_triangle(corners, gz_frame_at(gz_negate(frustum->origin)));
    return convex_in_frustum(&face, frustum);
}

typedef struct frustum_search {
    gz_search search;
    gz_frustum frustum; ///< In the surface's frame.
} frustum_search;

static bool box_in_frustum(gz_search *search, gz_aabb bounds) {
    return gz_frustum_classify(&((frustum_search *)search)->frustum, bounds) != GZ_OUTSIDE;
}

static bool triangle_in_frustum(gz_search *search, const gz_vec3 corners[3], uint32_t triangle) {
    (void)triangle;
    return gz_triangle_in_frustum(corners, &((frustum_search *)search)->frustum);
}

static bool plane_in_frustum(const gz_placed *plane, const gz_frustum *frustum) {
    gz_vec3 normal = gz_rotate(plane->pose.rotation, gz_plane_normal(plane->shape));
    double level = gz_dot(normal, gz_sub(plane->pose.position, frustum->origin));
    for (int i = 0; i < 8; i++)
        if (gz_dot(normal, frustum->corners[i]) <= level) return true;
    return false;
}

static bool compound_in_frustum(const gz_placed *target, const gz_frustum *frustum) {
    const gz_compound *compound = gz_as_compound(target->shape);
    const gz_frustum local = gz_frustum_to_local(frustum, target->pose);
    if (gz_frustum_classify(&local, compound->base.bounds) == GZ_OUTSIDE) return false;
    for (size_t i = 0; i < compound->piece_count; i++)
        if (gz_placed_in_frustum(&compound->pieces[i].placed, &local)) return true;
    return false;
}

bool gz_placed_in_frustum(const gz_placed *target, const gz_frustum *frustum) {
    if (target->shape->kind == GZ_PLANE) return plane_in_frustum(target, frustum);
    if (target->shape->kind == GZ_COMPOUND) return compound_in_frustum(target, frustum);
    if (gz_is_surface(target->shape)) {
        frustum_search query = {
            {gz_shape_bounds(target->shape), 0, triangle_in_frustum, box_in_frustum, NULL},
            gz_frustum_to_local(frustum, target->pose)};
        return gz_search_triangles(target->shape, &query.search);
    }
    gz_pose pose = {gz_sub(target->pose.position, frustum->origin), target->pose.rotation};
    gz_convex convex = gz_convex_of(target->shape, gz_frame_of(pose));
    return convex_in_frustum(&convex, frustum);
}
