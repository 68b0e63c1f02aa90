// Searches the trees for the bodies in a frustum.
#include "geometry/placed.h"
#include "spatial/bvh_walk.h"
#include "world/search.h"

typedef struct view {
    gz_world *world;
    const gz_frustum *frustum;
    const gz_filter *filter;
    const gz_bvh_node *nodes;
} view;

typedef struct sorted_lanes {
    unsigned reached, inside;
} sorted_lanes;

// Errs, by more than the rounding of floats, towards calling a box neither inside nor outside.
GZ_INLINE sorted_lanes sort_lanes(const gz_frustum *frustum, const gz_bvh_node *node) {
    gz_wide centres[3], halves[3], magnitude = gz_wide_splat(0);
    for (int axis = 0; axis < 3; axis++) {
        gz_wide min = gz_node_min(node, axis), max = gz_node_max(node, axis);
        float origin = (float)gz_component(frustum->origin, axis);
        centres[axis] = (min + max) * 0.5F - origin;
        halves[axis] = (max - min) * 0.5F;
        magnitude += gz_wide_abs(min) + gz_wide_abs(max) + fabsf(origin);
    }
    gz_wide3 centre = {centres[0], centres[1], centres[2]},
             half = {halves[0], halves[1], halves[2]};
    gz_mask reached = ~(gz_mask){0}, inside = reached;
    for (size_t i = 0; i < GZ_COUNT_OF(frustum->planes); i++) {
        gz_vec3 n = frustum->planes[i].normal;
        gz_wide3 normal = gz_wide3_splat((float)n.x, (float)n.y, (float)n.z);
        gz_wide middle = gz_wide3_dot(normal, centre),
                offset = gz_wide_splat((float)frustum->planes[i].offset);
        gz_wide reach = gz_wide3_dot(gz_wide3_abs(normal), half) + magnitude * 0x1p-20F;
        reached &= gz_wide_le(middle - reach, offset);
        inside &= gz_wide_le(middle + reach, offset);
    }
    return (sorted_lanes){gz_mask_bits(reached) & gz_used_lanes(node), gz_mask_bits(inside)};
}

static bool visit_body(const view *v, uint32_t slot, bool inside) {
    if (!gz_passes(v->world, v->filter, slot)) return true;
    if (!inside) {
        gz_placed placed = gz_placed_at(&v->world->bodies, slot);
        if (!gz_placed_in_frustum(&placed, v->frustum)) return true;
    }
    return gz_gather(v->world, slot, slot);
}

static bool visit_node(const view *v, uint32_t index, bool inside) {
    const gz_bvh_node *node = &v->nodes[index];
    sorted_lanes lanes =
        inside ? (sorted_lanes){gz_used_lanes(node), GZ_ALL_LANES} : sort_lanes(v->frustum, node);
    while (lanes.reached) {
        int lane = gz_take_lane(&lanes.reached);
        uint32_t child = node->child[lane];
        bool whole = lanes.inside >> lane & 1;
        if (!(child & GZ_BVH_LEAF ? visit_body(v, child & ~GZ_BVH_LEAF, whole)
                                  : visit_node(v, child, whole)))
            return false;
    }
    return true;
}

bool GZ_KERNEL(gz_search_frustum)(gz_world *world, const gz_frustum *frustum,
                                  const gz_filter *filter) {
    for (int i = 0; i < GZ_TREE_COUNT; i++) {
        const gz_box_tree *tree = &world->broad_phase.trees[i];
        if (tree->item_count > 0 &&
            !visit_node(&(view){world, frustum, filter, tree->bvh.nodes}, 0, false))
            return false;
    }
    return true;
}
