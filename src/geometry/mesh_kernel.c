// Rays and searches through a mesh, a leaf of eight triangles at a time.
#include "geometry/mesh.h"

#include "geometry/search_probe.h"
#include "geometry/triangle_cull.h"
#include "geometry/triangle_ray.h"

GZ_INLINE unsigned leaf_lanes(gz_mesh_leaf leaf) { return (1U << leaf.count) - 1; }

/// gz_triangle_ray in float32.
typedef struct wide_ray {
    gz_wide shear_x, shear_y;
    gz_wide3 origin;
    const int *axes;
    float error;
} wide_ray;

typedef struct wide_point {
    gz_wide x, y;
} wide_point;

GZ_INLINE wide_ray wide_ray_of(const gz_triangle_ray *cast, const gz_coarse_ray *coarse) {
    gz_vec3 origin = gz_in_ray_axes(cast, coarse->origin);
    return (wide_ray){gz_wide_splat((float)cast->shear.x), gz_wide_splat((float)cast->shear.y),
                      gz_wide3_splat((float)origin.x, (float)origin.y, (float)origin.z), cast->axes,
                      (float)coarse->error};
}

GZ_INLINE wide_point shear_corner(const wide_ray *ray, gz_mesh_leaf leaf, int corner) {
    gz_wide x = gz_wide_load(gz_leaf_row(leaf, corner, ray->axes[0])) - ray->origin.x;
    gz_wide y = gz_wide_load(gz_leaf_row(leaf, corner, ray->axes[1])) - ray->origin.y;
    gz_wide z = gz_wide_load(gz_leaf_row(leaf, corner, ray->axes[2])) - ray->origin.z;
    return (wide_point){x - ray->shear_x * z, y - ray->shear_y * z};
}

GZ_INLINE gz_wide edge_area(wide_point from, wide_point to) {
    return from.x * to.y - from.y * to.x;
}

GZ_INLINE gz_wide magnitude(wide_point p) {
    return gz_wide_max(gz_wide_abs(p.x), gz_wide_abs(p.y));
}

/// The triangles whose edges are all on one side of the ray, as far as float32 can tell.
GZ_INLINE unsigned maybe_pierced(const wide_ray *ray, gz_mesh_leaf leaf) {
    wide_point a = shear_corner(ray, leaf, 0), b = shear_corner(ray, leaf, 1),
               c = shear_corner(ray, leaf, 2);
    gz_wide u = edge_area(b, c), v = edge_area(c, a), w = edge_area(a, b);
    gz_wide size = gz_wide_max(gz_wide_max(magnitude(a), magnitude(b)), magnitude(c));
    gz_wide doubt = (size + ray->error) * (6 * ray->error);
    gz_mask anticlockwise = gz_wide_le(-doubt, gz_wide_min(gz_wide_min(u, v), w));
    gz_mask clockwise = gz_wide_le(gz_wide_max(gz_wide_max(u, v), w), doubt);
    return gz_mask_bits(anticlockwise | clockwise) & leaf_lanes(leaf);
}

bool GZ_KERNEL(gz_mesh_raycast)(const gz_mesh *mesh, const gz_local_ray *ray, gz_hit *out) {
    gz_triangle_ray cast;
    gz_triangle_ray_begin(&cast, &mesh->base.shape, ray);
    const gz_coarse_ray coarse = gz_coarse_ray_of(&cast, &mesh->base.shape, ray);
    const wide_ray wide = wide_ray_of(&cast, &coarse);
    const gz_ray_probe probe =
        gz_ray_probe_of(coarse.origin, ray->direction, gz_splat(2 * gz_ray_tie(&cast)));

    gz_bvh_walk walk;
    gz_walk_begin(&walk, mesh->bvh.nodes);
    float limit = gz_coarse_limit(&coarse, &cast);
    for (uint32_t found; (found = gz_walk_next(&walk, gz_probe_ray, &probe, limit));) {
        gz_mesh_leaf leaf = gz_mesh_leaf_of(mesh, found);
        for (unsigned lanes = maybe_pierced(&wide, leaf); lanes;) {
            gz_vec3 corners[3];
            uint32_t triangle = gz_leaf_triangle(leaf, gz_take_lane(&lanes), corners);
            gz_triangle_ray_test(&cast, corners, triangle);
            limit = gz_coarse_limit(&coarse, &cast);
        }
    }
    return gz_triangle_ray_end(&cast, ray, out);
}

GZ_INLINE void box_triangles(gz_mesh_leaf leaf, gz_bvh_node *boxes) {
    for (int axis = 0; axis < 3; axis++) {
        gz_wide a = gz_wide_load(gz_leaf_row(leaf, 0, axis));
        gz_wide b = gz_wide_load(gz_leaf_row(leaf, 1, axis));
        gz_wide c = gz_wide_load(gz_leaf_row(leaf, 2, axis));
        gz_wide_store(boxes->bounds[0][axis], gz_wide_min(gz_wide_min(a, b), c));
        gz_wide_store(boxes->bounds[1][axis], gz_wide_max(gz_wide_max(a, b), c));
    }
}

static bool search_leaf(const gz_search_probe *probe, const gz_mesh *mesh, gz_mesh_leaf leaf) {
    gz_search *search = probe->search;
    gz_bvh_node boxes;
    box_triangles(leaf, &boxes);
    gz_wide wide_gaps;
    unsigned lanes =
        gz_probe_gap(&probe->box, &boxes, gz_search_limit(search), &wide_gaps) & leaf_lanes(leaf);
    if (lanes && search->convex && search->reach < INFINITY) {
        gz_culler culler;
        gz_culler_begin(&culler, search->convex, gz_splat(0),
                        search->reach - search->convex->radius, &mesh->base.shape);
        lanes = gz_cull_leaf(&culler, leaf, lanes, 0, &(gz_wide){0});
    }
    float gaps[GZ_LANES];
    gz_wide_store(gaps, wide_gaps);
    while (lanes) {
        int lane = gz_take_nearest(&lanes, gaps);
        if (gaps[lane] > gz_search_limit(search)) break;
        gz_vec3 corners[3];
        uint32_t triangle = gz_leaf_triangle(leaf, lane, corners);
        if (search->visit(search, corners, triangle)) return true;
    }
    return false;
}

bool GZ_KERNEL(gz_mesh_search)(const gz_mesh *mesh, gz_search *search) {
    const gz_search_probe probe = gz_search_probe_of(&mesh->base.shape, search);
    gz_bvh_walk walk;
    gz_walk_begin(&walk, mesh->bvh.nodes);
    for (uint32_t leaf;
         (leaf = gz_walk_next(&walk, gz_probe_search, &probe, gz_search_limit(search)));)
        if (search_leaf(&probe, mesh, gz_mesh_leaf_of(mesh, leaf))) return true;
    return false;
}
