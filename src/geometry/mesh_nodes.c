// A mesh's tree as callers see it.
#include "geometry/mesh.h"

#include <graze/mesh.h>

_Static_assert(GZ_MAX_MESH_CHILDREN == GZ_LANES && GZ_MAX_MESH_DEPTH == GZ_BVH_MAX_DEPTH + 1,
               "the public limits are those of the tree, with its leaves as one more depth");

gz_mesh_node gz_mesh_root(const gz_shape *mesh) {
    return (gz_mesh_node){.bounds = gz_shape_bounds(mesh)};
}

int gz_mesh_children(const gz_shape *mesh, gz_mesh_node node,
                     gz_mesh_node children[GZ_MAX_MESH_CHILDREN]) {
    if (node.triangle_count > 0) return 0;
    const gz_bvh_node *parent = &((const gz_mesh *)mesh)->bvh.nodes[node.id];
    int count = 0;
    for (; count < GZ_LANES && parent->child[count] != 0; count++) {
        uint32_t id = parent->child[count];
        children[count] = (gz_mesh_node){gz_box_to_aabb(gz_lane_box(parent, (unsigned)count)), id,
                                         node.depth + 1, id & GZ_BVH_LEAF ? gz_leaf_count(id) : 0};
    }
    return count;
}
