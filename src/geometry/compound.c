// Builds a compound. Nested ones are flattened, so that no query has to go down through them.
#include "geometry/compound.h"

#include "geometry/frame.h"

typedef struct census {
    size_t pieces, surface_triangles, name_bytes;
    int depth;
} census;

static gz_status count_part(const gz_part *part, census *total) {
    const gz_shape *shape = part->shape;
    gz_pose pose = part->pose;
    size_t name_length = part->name ? strlen(part->name) : 0;
    if (!shape || name_length > GZ_MAX_PART_NAME) return GZ_BAD_ARGUMENT;
    if (shape->kind == GZ_PLANE) return GZ_NO_MEANING;
    if (gz_pose_check(&pose) != GZ_OK) return GZ_BAD_NUMBER;

    total->name_bytes += name_length + 1;
    if (shape->kind == GZ_COMPOUND) {
        const gz_compound *inner = gz_as_compound(shape);
        total->pieces += inner->piece_count;
        total->surface_triangles += inner->surface_triangles;
        if (inner->depth >= total->depth) total->depth = inner->depth + 1;
    } else {
        total->pieces++;
        total->surface_triangles += gz_has_surface(shape) ? gz_shape_triangle_count(shape) : 0;
    }
    return total->pieces > GZ_MAX_PIECES || total->depth > GZ_MAX_NESTING ? GZ_TOO_MANY : GZ_OK;
}

static void add_pieces(gz_compound *compound, uint32_t number) {
    const gz_part *part = &compound->parts[number];
    if (part->shape->kind != GZ_COMPOUND) {
        compound->pieces[compound->piece_count++] =
            (gz_piece){{part->shape, part->pose}, part->name, number};
        return;
    }
    const gz_compound *inner = gz_as_compound(part->shape);
    for (size_t i = 0; i < inner->piece_count; i++) {
        gz_piece piece = inner->pieces[i];
        piece.placed.pose = gz_pose_then(piece.placed.pose, part->pose);
        compound->pieces[compound->piece_count++] =
            (gz_piece){piece.placed, piece.name ? piece.name : part->name, number};
    }
}

static void add_parts(gz_compound *compound, const gz_part *parts, size_t count) {
    char *names = (char *)(compound->parts + count);
    for (uint32_t i = 0; i < count; i++) {
        gz_part *part = &compound->parts[compound->part_count++];
        *part = (gz_part){NULL, gz_shape_retain(parts[i].shape), parts[i].pose};
        part->pose.rotation = gz_quat_normalize(part->pose.rotation);
        if (parts[i].name) {
            size_t size = strlen(parts[i].name) + 1;
            part->name = memcpy(names, parts[i].name, size);
            names += size;
        }
        add_pieces(compound, i);
    }
}

/// The boxes take in the touching tolerance.
static gz_status box_pieces(gz_compound *compound, gz_bvh_item *items) {
    gz_aabb bounds = gz_aabb_empty(), loose = bounds;
    for (uint32_t i = 0; i < compound->piece_count; i++) {
        const gz_placed *piece = &compound->pieces[i].placed;
        gz_aabb box = gz_turned_bounds(piece->shape, piece->pose.rotation);
        box =
            (gz_aabb){gz_add(box.min, piece->pose.position), gz_add(box.max, piece->pose.position)};
        if (!gz_in_range(box.min) || !gz_in_range(box.max)) return GZ_BAD_NUMBER;
        bounds = gz_aabb_union(bounds, box);
        box = gz_aabb_expand(box, GZ_TOUCH_TOLERANCE * gz_shape_reach(piece->shape));
        loose = gz_aabb_union(loose, box);
        items[i] = (gz_bvh_item){.box = gz_box_around(box), .id = i};
    }
    compound->base.bounds = bounds;
    compound->base.shape.half = gz_aabb_magnitude(bounds);
    gz_clear_node(&compound->overall);
    gz_set_lane_box(&compound->overall, 0, gz_box_around(loose));
    return GZ_OK;
}

static gz_status build_tree(gz_compound *compound) {
    const gz_allocator *allocator = compound->base.shape.allocator;
    size_t size = compound->piece_count * sizeof(gz_bvh_item);
    gz_bvh_item *items = gz_allocate(allocator, size);
    gz_status status = items ? box_pieces(compound, items) : GZ_NO_MEMORY;
    if (status == GZ_OK &&
        !gz_bvh_build(allocator, items, compound->piece_count, 1, &compound->bvh))
        status = GZ_NO_MEMORY;
    for (size_t node = 0; status == GZ_OK && node < compound->bvh.count; node++)
        for (int lane = 0; lane < GZ_LANES; lane++) {
            uint32_t *child = &compound->bvh.nodes[node].child[lane];
            if (*child & GZ_BVH_LEAF) *child = GZ_BVH_LEAF | items[gz_leaf_first(*child)].id;
        }
    gz_free(allocator, items, size);
    return status;
}

gz_status gz_compound_create(const gz_allocator *allocator, const gz_part *parts, size_t count,
                             gz_shape **out) {
    *out = NULL;
    census total = {.depth = 1};
    gz_status status = count > 0 ? GZ_OK : GZ_EMPTY;
    for (size_t i = 0; i < count && status == GZ_OK; i++) status = count_part(&parts[i], &total);
    if (status != GZ_OK) return status;

    size_t size = sizeof(gz_compound) + total.pieces * sizeof(gz_piece) + count * sizeof(gz_part) +
                  total.name_bytes;
    gz_compound *compound = gz_compiled_create(allocator, GZ_COMPOUND, size, (gz_aabb){0});
    if (!compound) return GZ_NO_MEMORY;
    compound->parts = (gz_part *)(compound->pieces + total.pieces);
    compound->surface_triangles = total.surface_triangles;
    compound->depth = total.depth;
    add_parts(compound, parts, count);
    status = build_tree(compound);
    if (status == GZ_OK)
        *out = &compound->base.shape;
    else
        gz_shape_release(&compound->base.shape);
    return status;
}

void gz_compound_finish(gz_shape *shape) {
    gz_compound *compound = (gz_compound *)shape;
    for (size_t i = 0; i < compound->part_count; i++) gz_shape_release(compound->parts[i].shape);
    gz_bvh_release(shape->allocator, &compound->bvh);
}

size_t gz_compound_parts(const gz_shape *shape, const gz_part **out) {
    *out = shape->kind == GZ_COMPOUND ? gz_as_compound(shape)->parts : NULL;
    return *out ? gz_as_compound(shape)->part_count : 0;
}

size_t gz_compound_pieces(const gz_shape *shape, const gz_piece **out) {
    *out = shape->kind == GZ_COMPOUND ? gz_as_compound(shape)->pieces : NULL;
    return *out ? gz_as_compound(shape)->piece_count : 0;
}
