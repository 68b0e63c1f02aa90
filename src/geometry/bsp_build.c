// Divides a mesh's triangles until each piece lies in a node's plane.
#include "geometry/bsp_plane.h"
#include "geometry/frame.h"

#include <string.h>

typedef struct builder {
    gz_bsp *bsp;
    gz_polygons work; ///< A stack: the pieces of each node on the way down from the root.
    size_t cuts_left;
} builder;

static bool reserve(const gz_allocator *allocator, gz_polygons *polygons, size_t corner_count) {
    size_t corners = polygons->corners.count + corner_count;
    return corners <= UINT32_MAX &&
           GZ_RESERVE(allocator, polygons->pieces, polygons->pieces.count + 1) &&
           GZ_RESERVE(allocator, polygons->corners, corners);
}

/// Makes a piece of the last `corner_count` corners.
static void close_piece(gz_polygons *polygons, uint32_t triangle, size_t corner_count) {
    polygons->pieces.items[polygons->pieces.count++] = (gz_bsp_piece){
        triangle, (uint32_t)(polygons->corners.count - corner_count), (uint32_t)corner_count};
}

static bool add_piece(const gz_allocator *allocator, gz_polygons *polygons, uint32_t triangle,
                      const gz_vec3 *corners, size_t count) {
    if (!reserve(allocator, polygons, count)) return false;
    memcpy(polygons->corners.items + polygons->corners.count, corners, count * sizeof *corners);
    polygons->corners.count += count;
    close_piece(polygons, triangle, count);
    return true;
}

/// Stacks what lies on one side of the divider, of a piece that lies across it.
static bool stack_part(builder *b, gz_bsp_piece piece, const gz_divider *divider, gz_side kept) {
    if (!reserve(b->bsp->allocator, &b->work, 2 * (size_t)piece.corner_count)) return false;
    const gz_vec3 *corners = b->work.corners.items + piece.first_corner;
    gz_vec3 *part = b->work.corners.items + b->work.corners.count;
    size_t count = 0;
    for (uint32_t i = 0; i < piece.corner_count; i++) {
        gz_vec3 from = corners[i], to = corners[(i + 1) % piece.corner_count];
        double start = gz_height_above(divider->plane, from);
        double end = gz_height_above(divider->plane, to);
        gz_side side = gz_side_of_height(divider, start);
        if (side == kept || side == GZ_IN_PLANE) part[count++] = from;
        if ((side | gz_side_of_height(divider, end)) == GZ_ACROSS)
            part[count++] = gz_lerp(from, to, start / (start - end));
    }
    b->work.corners.count += count;
    close_piece(&b->work, piece.triangle, count);
    return true;
}

/// Of the stacked pieces from `first` to `end`, hands those in the plane to the tree, or stacks
/// what is on one side of it.
static gz_status sift(builder *b, size_t first, size_t end, const gz_divider *divider,
                      gz_side kept) {
    const gz_allocator *allocator = b->bsp->allocator;
    for (size_t i = first; i < end; i++) {
        gz_bsp_piece piece = b->work.pieces.items[i];
        gz_side side = gz_side_of_piece(divider, piece, b->work.corners.items);
        bool stored = true;
        if (kept == GZ_IN_PLANE) {
            if (side == GZ_ACROSS && b->cuts_left-- == 0) return GZ_TOO_MANY;
            if (side == GZ_IN_PLANE)
                stored = add_piece(allocator, &b->bsp->polygons, piece.triangle,
                                   b->work.corners.items + piece.first_corner, piece.corner_count);
        } else if (side == kept) {
            stored = GZ_PUSH(allocator, b->work.pieces, piece);
        } else if (side == GZ_ACROSS) {
            stored = stack_part(b, piece, divider, kept);
        }
        if (!stored) return GZ_NO_MEMORY;
    }
    return GZ_OK;
}

static gz_aabb bounds_from(const gz_polygons *work, size_t first) {
    gz_aabb bounds = gz_aabb_empty();
    for (size_t i = first; i < work->pieces.count; i++) {
        gz_bsp_piece piece = work->pieces.items[i];
        bounds = gz_aabb_union(bounds, gz_points_bounds(work->corners.items + piece.first_corner,
                                                        (int)piece.corner_count));
    }
    return bounds;
}

/// Makes a subtree of the stacked pieces from `first` on. GZ_MAX_BSP_DEPTH bounds the recursion.
static gz_status divide(builder *b, size_t first, uint32_t depth) {
    if (depth > GZ_MAX_BSP_DEPTH) return GZ_TOO_MANY;
    gz_bsp *bsp = b->bsp;
    size_t index = bsp->nodes.count, end = b->work.pieces.count, corner_end = b->work.corners.count;
    gz_bsp_node node = {.bounds = bounds_from(&b->work, first),
                        .first_piece = (uint32_t)bsp->polygons.pieces.count,
                        .depth = depth};
    gz_divider divider = gz_choose_divider(bsp->mesh, b->work.pieces.items + first, end - first,
                                           b->work.corners.items, node.bounds);
    if (!GZ_PUSH(bsp->allocator, bsp->nodes, node)) return GZ_NO_MEMORY;
    gz_status status = sift(b, first, end, &divider, GZ_IN_PLANE);
    node.plane = divider.plane;
    node.piece_count = (uint32_t)bsp->polygons.pieces.count - node.first_piece;

    for (gz_side side = GZ_BEHIND; side <= GZ_IN_FRONT && status == GZ_OK; side++) {
        status = sift(b, first, end, &divider, side);
        if (status != GZ_OK || b->work.pieces.count == end) continue;
        *(side == GZ_BEHIND ? &node.back : &node.front) = (uint32_t)bsp->nodes.count;
        status = divide(b, end, depth + 1);
        b->work.pieces.count = end;
        b->work.corners.count = corner_end;
    }
    node.after = (uint32_t)bsp->nodes.count;
    bsp->nodes.items[index] = node;
    return status;
}

gz_status gz_bsp_build(gz_bsp *bsp) {
    size_t count = gz_shape_triangle_count(bsp->mesh);
    builder b = {bsp, .cuts_left = (GZ_BSP_PIECES_PER_TRIANGLE - 1) * count + GZ_SPARE_BSP_PIECES};
    bool stacked = true;
    for (uint32_t triangle = 0; triangle < count && stacked; triangle++) {
        gz_vec3 corners[3];
        gz_shape_triangles(bsp->mesh, triangle, 1, corners);
        stacked = add_piece(bsp->allocator, &b.work, triangle, corners, 3);
    }
    gz_status status = stacked ? divide(&b, 0, 0) : GZ_NO_MEMORY;
    GZ_RELEASE(bsp->allocator, b.work.pieces);
    GZ_RELEASE(bsp->allocator, b.work.corners);
    return status;
}
