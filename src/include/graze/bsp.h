/// @file
/// A binary space partition of a mesh, in the mesh's own frame.
///
/// Planes cut some triangles into convex pieces, and a triangle that is not cut is one piece. A
/// tree never changes, but its queries share its memory: use it from one thread at a time. A list
/// lasts until the next query.
#ifndef GRAZE_BSP_H
#define GRAZE_BSP_H

#include <graze/frustum.h>
#include <graze/query.h>

#define GZ_MAX_BSP_DEPTH 256

/// A tree has at most this many pieces for each triangle, and GZ_SPARE_BSP_PIECES more.
#define GZ_BSP_PIECES_PER_TRIANGLE 32
#define GZ_SPARE_BSP_PIECES 1000000

typedef struct gz_bsp gz_bsp;

typedef struct gz_bsp_piece {
    uint32_t triangle;                   ///< What it is a part of, from 0.
    uint32_t first_corner, corner_count; ///< They wind as the triangle's do.
} gz_bsp_piece;

typedef struct gz_bsp_node {
    gz_aabb bounds;                    ///< Of its pieces and all below it.
    gz_half_space plane;               ///< The half-space is its back.
    uint32_t back, front;              ///< Its children, or 0.
    uint32_t after;                    ///< The first node past it that is not below it.
    uint32_t first_piece, piece_count; ///< Those that lie in its plane, by triangle.
    uint32_t depth;                    ///< 0 for the root.
} gz_bsp_node;

/// Nodes are in depth-first order, back before front, and pieces in the order of their nodes.
typedef struct gz_bsp_layout {
    const gz_shape *mesh;
    const gz_bsp_node *nodes;
    const gz_bsp_piece *pieces;
    const gz_vec3 *corners;
    size_t node_count, piece_count;
    bool closed; ///< Whether an even number of triangles meet at every edge.
} gz_bsp_layout;

typedef struct gz_index_list {
    const uint32_t *items;
    size_t count;
} gz_index_list;

/// Takes a reference to `mesh`, which may also be a terrain or a triangle.
/// @return GZ_OK; GZ_EMPTY if it has no triangles; GZ_TOO_MANY past a limit above; or
///         GZ_NO_MEMORY. On failure `*out` is NULL.
GZ_API gz_status gz_bsp_create(const gz_allocator *allocator, const gz_shape *mesh, gz_bsp **out);

/// Accepts NULL.
GZ_API void gz_bsp_destroy(gz_bsp *bsp);

/// Its arrays last as long as the tree.
GZ_API gz_bsp_layout gz_bsp_layout_of(const gz_bsp *bsp);

/// Whether a point is in the solid or on its surface, whichever way the faces wind. Closed parts
/// that cross or touch add up, and one that lies wholly within another is a cavity.
/// @return GZ_OK, GZ_MISS, GZ_BAD_NUMBER, GZ_NO_MEMORY, or GZ_NO_MEANING unless the mesh is closed.
GZ_API gz_status gz_bsp_contains(gz_bsp *bsp, gz_vec3 point);

/// As gz_raycast at the mesh.
GZ_API gz_status gz_bsp_raycast(const gz_bsp *bsp, const gz_ray *ray, gz_hit *out);

/// Lists the triangles that share a point with the frustum, each once, in the order of the nodes.
GZ_API gz_status gz_bsp_visible(gz_bsp *bsp, const gz_frustum *frustum, gz_index_list *out);

/// Lists every piece, so that none hides a later one from `eye`. @return also GZ_BAD_NUMBER.
GZ_API gz_status gz_bsp_back_to_front(gz_bsp *bsp, gz_vec3 eye, gz_index_list *out);

#endif
