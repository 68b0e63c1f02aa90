/// @file
/// Quadtrees and octrees: indexes of boxes that need no world.
///
/// Each item lives in one node, the deepest whose bounds hold its box. The root also keeps those
/// that reach outside the tree's bounds, so every item is found wherever it is. A quadtree pays no
/// heed to Y in placing items, but its queries do.
///
/// Tree order is depth first: a node's items, then its children from low to high, X varying
/// fastest. The same calls give the same order on every platform. A list belongs to the tree, and
/// lasts until its next query. Use a tree from one thread at a time.
#ifndef GRAZE_TREE_H
#define GRAZE_TREE_H

#include <graze/frustum.h>

#define GZ_MAX_TREE_DEPTH 32
#define GZ_MAX_TREE_ITEMS (1 << 24)

typedef struct gz_tree gz_tree;

typedef enum gz_tree_kind {
    GZ_QUADTREE, ///< Splits X and Z.
    GZ_OCTREE,
} gz_tree_kind;

/// Start from gz_tree_default.
typedef struct gz_tree_def {
    const gz_allocator *allocator;
    gz_tree_kind kind;
    gz_aabb bounds;     ///< Must have some size along each axis that is split.
    uint32_t max_depth; ///< The root is at 0. At most GZ_MAX_TREE_DEPTH.
    double min_size;    ///< No split makes a node smaller than this along an axis that it halves.
    uint32_t capacity;  ///< A leaf with more items splits; a branch with half as many merges.
} gz_tree_def;

/// Zero is null. Slots are small and get reused, so they can index a caller's own arrays.
typedef struct gz_item {
    uint32_t slot, generation;
} gz_item;

typedef struct gz_item_list {
    const gz_item *items;
    size_t count;
} gz_item_list;

typedef struct gz_tree_node {
    gz_aabb bounds;
    gz_item_list items; ///< Its own.
    uint32_t total;     ///< How many items it and the nodes below it hold.
    uint32_t depth;
    bool leaf;
} gz_tree_node;

typedef struct gz_tree_node_list {
    const gz_tree_node *items;
    size_t count;
} gz_tree_node_list;

/// A depth of 8, a minimum size of 1 and a capacity of 8.
GZ_API gz_tree_def gz_tree_default(gz_tree_kind kind, gz_aabb bounds);

/// @return GZ_OK; GZ_BAD_NUMBER or GZ_BAD_SIZE for the bounds; GZ_BAD_ARGUMENT for another field,
///         such as a capacity of 0; or GZ_NO_MEMORY.
GZ_API gz_status gz_tree_create(const gz_tree_def *def, gz_tree **out);

/// Accepts NULL.
GZ_API void gz_tree_destroy(gz_tree *tree);

/// @return GZ_OK, GZ_BAD_NUMBER, GZ_BAD_SIZE if `min` passes `max`, GZ_TOO_MANY or GZ_NO_MEMORY.
GZ_API gz_status gz_tree_insert(gz_tree *tree, gz_aabb box, gz_item *out);

/// Moves an item. Fails as gz_tree_insert does, or with GZ_STALE_HANDLE.
GZ_API gz_status gz_tree_update(gz_tree *tree, gz_item item, gz_aabb box);

/// @return GZ_OK or GZ_STALE_HANDLE.
GZ_API gz_status gz_tree_remove(gz_tree *tree, gz_item item);

/// @return GZ_OK with the item's box, or GZ_STALE_HANDLE.
GZ_API gz_status gz_tree_get(const gz_tree *tree, gz_item item, gz_aabb *out);

GZ_API size_t gz_tree_count(const gz_tree *tree);

/// The items that touch `box`, in tree order. Fails as gz_tree_insert does.
GZ_API gz_status gz_tree_query(gz_tree *tree, gz_aabb box, gz_item_list *out);

/// The items that reach into the frustum, in tree order. @return GZ_OK or GZ_NO_MEMORY.
GZ_API gz_status gz_tree_visible(gz_tree *tree, const gz_frustum *frustum, gz_item_list *out);

/// The items that the ray touches, nearest first, with ties in tree order.
/// Fails as gz_ray_check does, or with GZ_NO_MEMORY.
GZ_API gz_status gz_tree_query_ray(gz_tree *tree, const gz_ray *ray, gz_item_list *out);

/// The nodes no deeper than `depth`, in tree order. @return GZ_OK or GZ_NO_MEMORY.
GZ_API gz_status gz_tree_nodes(gz_tree *tree, uint32_t depth, gz_tree_node_list *out);

GZ_API gz_tree_def gz_tree_def_of(const gz_tree *tree);

/// Fills an empty tree as another with the same def was, so that its queries give the same order.
/// @param nodes all that gz_tree_nodes listed. Only `leaf` and `items.count` are read.
/// @param boxes of the nodes' items in turn; `out` gets their new handles.
/// @return GZ_OK, GZ_BAD_ARGUMENT, GZ_DAMAGED, or as gz_tree_insert. After a failure, destroy it.
GZ_API gz_status gz_tree_refill(gz_tree *tree, gz_tree_node_list nodes, const gz_aabb *boxes,
                                gz_item *out);

#endif
