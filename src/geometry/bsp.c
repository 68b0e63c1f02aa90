// A BSP's life, and its queries. GZ_MAX_BSP_DEPTH bounds their recursion.
#include "geometry/bsp.h"

#include "geometry/placed.h"

#include <string.h>

static gz_status fill(gz_bsp *bsp, size_t triangle_count) {
    if (!GZ_RESERVE(bsp->allocator, bsp->listed, triangle_count)) return GZ_NO_MEMORY;
    memset(bsp->listed.items, 0, triangle_count * sizeof(bool));
    gz_status status = gz_bsp_build(bsp);
    if (status != GZ_OK) return status;
    bool made = GZ_RESERVE(bsp->allocator, bsp->found, bsp->polygons.pieces.count) &&
                gz_solid_init(&bsp->solid, bsp->allocator, bsp->mesh);
    return made ? GZ_OK : GZ_NO_MEMORY;
}

gz_status gz_bsp_create(const gz_allocator *allocator, const gz_shape *mesh, gz_bsp **out) {
    *out = NULL;
    size_t triangle_count = gz_shape_triangle_count(mesh);
    if (triangle_count == 0) return GZ_EMPTY;
    if (triangle_count > GZ_MAX_TRIANGLES) return GZ_TOO_MANY;
    gz_bsp *bsp = gz_allocate(allocator, sizeof *bsp);
    if (!bsp) return GZ_NO_MEMORY;
    bsp->allocator = allocator;
    bsp->mesh = gz_shape_retain(mesh);
    gz_status status = fill(bsp, triangle_count);
    if (status == GZ_OK)
        *out = bsp;
    else
        gz_bsp_destroy(bsp);
    return status;
}

void gz_bsp_destroy(gz_bsp *bsp) {
    if (!bsp) return;
    gz_solid_release(&bsp->solid);
    GZ_RELEASE(bsp->allocator, bsp->nodes);
    GZ_RELEASE(bsp->allocator, bsp->polygons.pieces);
    GZ_RELEASE(bsp->allocator, bsp->polygons.corners);
    GZ_RELEASE(bsp->allocator, bsp->found);
    GZ_RELEASE(bsp->allocator, bsp->listed);
    gz_shape_release(bsp->mesh);
    gz_free(bsp->allocator, bsp, sizeof *bsp);
}

gz_bsp_layout gz_bsp_layout_of(const gz_bsp *bsp) {
    return (gz_bsp_layout){
        .mesh = bsp->mesh,
        .nodes = bsp->nodes.items,
        .pieces = bsp->polygons.pieces.items,
        .corners = bsp->polygons.corners.items,
        .node_count = bsp->nodes.count,
        .piece_count = bsp->polygons.pieces.count,
        .closed = bsp->solid.shells.count > 0,
    };
}

gz_status gz_bsp_contains(gz_bsp *bsp, gz_vec3 point) {
    if (!gz_in_range(point)) return GZ_BAD_NUMBER;
    return bsp->solid.shells.count > 0 ? gz_solid_contains(&bsp->solid, point) : GZ_NO_MEANING;
}

// The mesh's own tree tests eight triangles at a time, which no walk of these planes can match.
gz_status gz_bsp_raycast(const gz_bsp *bsp, const gz_ray *ray, gz_hit *out) {
    return gz_raycast(&(gz_placed){.shape = bsp->mesh}, ray, out);
}

static void list_visible(gz_bsp *bsp, const gz_bsp_node *node, const gz_frustum *frustum,
                         bool all_inside) {
    for (uint32_t i = 0; i < node->piece_count; i++) {
        uint32_t triangle = bsp->polygons.pieces.items[node->first_piece + i].triangle;
        if (bsp->listed.items[triangle]) continue;
        gz_vec3 corners[3];
        if (!all_inside) gz_shape_triangles(bsp->mesh, triangle, 1, corners);
        if (!all_inside && !gz_triangle_in_frustum(corners, frustum)) continue;
        bsp->listed.items[triangle] = true;
        bsp->found.items[bsp->found.count++] = triangle;
    }
}

gz_status gz_bsp_visible(gz_bsp *bsp, const gz_frustum *frustum, gz_index_list *out) {
    bsp->found.count = 0;
    for (uint32_t index = 0, inside_until = 0; index < bsp->nodes.count;) {
        const gz_bsp_node *node = &bsp->nodes.items[index];
        if (index >= inside_until) {
            gz_containment where = gz_frustum_classify(frustum, node->bounds);
            if (where == GZ_INSIDE) inside_until = node->after;
            if (where == GZ_OUTSIDE) {
                index = node->after;
                continue;
            }
        }
        list_visible(bsp, node, frustum, index++ < inside_until);
    }
    for (size_t i = 0; i < bsp->found.count; i++) bsp->listed.items[bsp->found.items[i]] = false;
    *out = (gz_index_list){bsp->found.items, bsp->found.count};
    return GZ_OK;
}

static void list_back_to_front(gz_bsp *bsp, uint32_t index, gz_vec3 eye) {
    const gz_bsp_node *node = &bsp->nodes.items[index];
    bool in_front = gz_height_above(node->plane, eye) > 0;
    uint32_t farther = in_front ? node->back : node->front;
    uint32_t nearer = in_front ? node->front : node->back;
    if (farther) list_back_to_front(bsp, farther, eye);
    for (uint32_t i = 0; i < node->piece_count; i++)
        bsp->found.items[bsp->found.count++] = node->first_piece + i;
    if (nearer) list_back_to_front(bsp, nearer, eye);
}

gz_status gz_bsp_back_to_front(gz_bsp *bsp, gz_vec3 eye, gz_index_list *out) {
    *out = (gz_index_list){0};
    if (!gz_in_range(eye)) return GZ_BAD_NUMBER;
    bsp->found.count = 0;
    list_back_to_front(bsp, 0, eye);
    *out = (gz_index_list){bsp->found.items, bsp->found.count};
    return GZ_OK;
}
