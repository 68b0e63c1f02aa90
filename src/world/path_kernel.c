#include "spatial/bvh_walk.h"
#include "world/path.h"

// A level is often one body, and then the box round the path is as good as the path.
static void search_lone(const gz_box_tree *tree, gz_path_search *search) {
    gz_aabb end = gz_aabb_moved(search->start, gz_scale(search->motion, search->limit));
    gz_box box = gz_box_around(gz_aabb_union(search->start, end));
    if (gz_lanes_touching(tree->bvh.nodes, &box))
        search->visit(search, tree->bvh.nodes->child[0] & ~GZ_BVH_LEAF);
}

static void search_tree(const gz_box_tree *tree, gz_path_search *search) {
    gz_vec3 half = gz_scale(gz_sub(search->start.max, search->start.min), 0.5);
    gz_ray_probe probe = gz_ray_probe_of(gz_add(search->start.min, half), search->motion, half);
    gz_bvh_walk walk;
    gz_walk_begin(&walk, tree->bvh.nodes);
    for (uint32_t leaf;
         (leaf = gz_walk_next(&walk, gz_probe_ray, &probe, gz_float_above(search->limit)));)
        search->visit(search, leaf & ~GZ_BVH_LEAF);
}

void GZ_KERNEL(gz_search_path)(const gz_broad_phase *phase, gz_path_search *search) {
    for (const gz_box_tree *tree = phase->trees; tree < phase->trees + search->tree_count; tree++) {
        if (tree->item_count == 1 && tree->bvh.nodes->child[0] & GZ_BVH_LEAF)
            search_lone(tree, search);
        else if (tree->item_count > 0)
            search_tree(tree, search);
    }
}
