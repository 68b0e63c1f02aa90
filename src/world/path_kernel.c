#include "spatial/bvh_walk.h"
#include "world/path.h"

void GZ_KERNEL(gz_search_path)(const gz_broad_phase *phase, gz_path_search *search) {
    gz_vec3 half = gz_scale(gz_sub(search->start.max, search->start.min), 0.5);
    gz_ray_probe probe = gz_ray_probe_of(gz_add(search->start.min, half), search->motion, half);
    for (int tree = 0; tree < search->tree_count; tree++) {
        if (phase->trees[tree].item_count == 0) continue;
        gz_bvh_walk walk;
        gz_walk_begin(&walk, phase->trees[tree].bvh.nodes);
        for (uint32_t leaf;
             (leaf = gz_walk_next(&walk, gz_probe_ray, &probe, gz_float_above(search->limit)));)
            search->visit(search, leaf & ~GZ_BVH_LEAF);
    }
}
