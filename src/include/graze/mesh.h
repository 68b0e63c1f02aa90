/// @file
/// A mesh's bounding volume hierarchy, to draw or inspect. `mesh` must be of kind GZ_MESH.
#ifndef GRAZE_MESH_H
#define GRAZE_MESH_H

#include <graze/shape.h>

#define GZ_MAX_MESH_CHILDREN 8
#define GZ_MAX_MESH_DEPTH 65

/// A plain value, worked out on demand.
typedef struct gz_mesh_node {
    gz_aabb bounds;          ///< In the mesh's frame.
    uint32_t id;             ///< Tells it from the mesh's other nodes.
    uint32_t depth;          ///< 0 for the root, and at most GZ_MAX_MESH_DEPTH.
    uint32_t triangle_count; ///< Of a leaf; 0 for any other node.
} gz_mesh_node;

GZ_API gz_mesh_node gz_mesh_root(const gz_shape *mesh);

/// Writes the children of `node`, and returns how many there are: 0 for a leaf.
GZ_API int gz_mesh_children(const gz_shape *mesh, gz_mesh_node node,
                            gz_mesh_node children[GZ_MAX_MESH_CHILDREN]);

#endif
