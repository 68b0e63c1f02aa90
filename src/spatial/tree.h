// How a quadtree or octree is laid out. Nodes, items and boxes sit in three pools, linked by index.
#ifndef GZ_SPATIAL_TREE_H
#define GZ_SPATIAL_TREE_H

#include "base/sort.h"

#include <graze/tree.h>

/// Entry 0 of each pool is never handed out (that of the nodes is the root), so 0 can mean none.
enum { GZ_TREE_ROOT = 0, GZ_CHUNK_SIZE = 4 };

typedef struct gz_tree_cell {
    gz_aabb reach;     ///< Holds every item in or below it; grows until there are none.
    uint32_t total;    ///< Items in or below it.
    uint32_t children; ///< The first of a run; in a free run, the next free run.
    uint32_t chunk;    ///< Its newest chunk, the only one that may be part full.
    uint32_t count;    ///< Its own items.
    gz_aabb bounds;
    uint32_t parent, depth;
} gz_tree_cell;

/// A cell's items lie side by side, so that a query reads them in a run.
typedef struct gz_tree_chunk {
    gz_aabb boxes[GZ_CHUNK_SIZE];
    gz_item items[GZ_CHUNK_SIZE];
    uint32_t count, next;
} gz_tree_chunk;

/// Where an item is.
typedef struct gz_tree_slot {
    uint32_t generation; ///< Odd while the slot is in use.
    uint32_t cell;       ///< In a free slot, the next free slot.
    uint32_t chunk, index;
} gz_tree_slot;

struct gz_tree {
    gz_tree_def def;
    GZ_ARRAY(gz_tree_cell) cells;
    GZ_ARRAY(gz_tree_chunk) chunks;
    GZ_ARRAY(gz_tree_slot) slots;
    uint32_t free_cells, free_chunk, free_slot;
    size_t chunks_in_use;

    // What queries return.
    GZ_ARRAY(gz_item) found;
    gz_sort_list hits;
    GZ_ARRAY(gz_tree_node) listed;
};

/// All that sets the two kinds apart: X, then Z or Y and Z.
static inline int gz_tree_axis_step(const gz_tree *tree) {
    return tree->def.kind == GZ_QUADTREE ? 2 : 1;
}

static inline uint32_t gz_tree_fanout(const gz_tree *tree) {
    return 16U >> gz_tree_axis_step(tree);
}

static inline gz_aabb *gz_tree_box_at(const gz_tree *tree, gz_tree_slot where) {
    return &tree->chunks.items[where.chunk].boxes[where.index];
}

static inline gz_status gz_tree_check_box(gz_aabb box) {
    if (!gz_in_range(box.min) || !gz_in_range(box.max)) return GZ_BAD_NUMBER;
    return gz_max_component(gz_sub(box.min, box.max)) > 0 ? GZ_BAD_SIZE : GZ_OK;
}

static inline bool gz_box_holds(gz_aabb outer, gz_aabb inner) {
    return outer.min.x <= inner.min.x && inner.max.x <= outer.max.x && outer.min.y <= inner.min.y &&
           inner.max.y <= outer.max.y && outer.min.z <= inner.min.z && inner.max.z <= outer.max.z;
}

#endif
