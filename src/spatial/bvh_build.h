// The binary tree from which a wide one is folded.
#ifndef GZ_SPATIAL_BVH_BUILD_H
#define GZ_SPATIAL_BVH_BUILD_H

#include "spatial/bvh.h"

/// A branch's left child follows it in the array.
typedef struct gz_branch {
    gz_box box;
    float area;
    uint32_t link;                ///< Its right child, or a leaf as a wide node would hold it.
    float cost[GZ_LANES];         ///< The area of the wide nodes below, if it may take i + 1 lanes,
    uint8_t left_lanes[GZ_LANES]; ///< and how many of those lanes go to the left child.
} gz_branch;

typedef GZ_ARRAY(gz_branch) gz_branches;

GZ_DECLARE_KERNEL(bool, gz_bvh_branch,
                  (const gz_allocator *allocator, gz_bvh_item *items, size_t count,
                   unsigned leaf_size, gz_branches *out));

#endif
