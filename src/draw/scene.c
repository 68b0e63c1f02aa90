// Turns shapes and lines into instances of models, leaving out what is not in view.
#include "draw/list.h"

#include <graze/compound.h>

// What is drawn over a surface must not fight with it, so it moves toward the eye by this part of
// its distance. That changes its depth and not its outline.
#define LINE_LIFT 0.004
#define DECAL_LIFT 0.001

/// An instance while it is still in doubles. Points are measured from the camera.
typedef struct placement {
    gz_vec3 axes[3], origin, scale;
    double radius;
    gz_vec3 center; ///< What it is sorted by.
    gz_color color;
    bool wire, decal;
} placement;

static placement place(const gz_draw_list *list, gz_pose pose, gz_color color, bool wire) {
    gz_vec3 origin = gz_sub(pose.position, list->camera.position);
    gz_vec3 x = gz_rotate(pose.rotation, gz_v3(1, 0, 0));
    gz_vec3 y = gz_rotate(pose.rotation, gz_v3(0, 1, 0));
    return (placement){{x, y, gz_cross(x, y)}, origin, gz_splat(1), 0, origin, color, wire,
                       color.a < 255};
}

static gz_vec3 turn(const placement *at, gz_vec3 v) {
    return gz_add_scaled(gz_add_scaled(gz_scale(at->axes[0], v.x), at->axes[1], v.y), at->axes[2],
                         v.z);
}

static gz_vec3 locate(const placement *at, gz_vec3 point) {
    return gz_add(at->origin, turn(at, point));
}

/// How far a point lies outside one side of the view.
static double beyond(const gz_draw_list *list, const gz_frustum *view, int side, gz_vec3 point) {
    const gz_half_space *plane = &view->planes[side];
    gz_vec3 shift = gz_sub(list->camera.position, view->origin);
    return gz_dot(plane->normal, gz_add(point, shift)) - plane->offset;
}

/// Whether a box in the placement's frame may be in view.
static bool may_show(const gz_draw_list *list, const gz_frustum *view, const placement *at,
                     gz_aabb box) {
    gz_vec3 center = locate(at, gz_center_of(box)), half = gz_scale(gz_sub(box.max, box.min), 0.5);
    for (int side = 0; side < 6; side++) {
        double gap = beyond(list, view, side, center);
        if (gap <= 0) continue;
        gz_vec3 n = view->planes[side].normal;
        gz_vec3 local =
            gz_v3(gz_dot(n, at->axes[0]), gz_dot(n, at->axes[1]), gz_dot(n, at->axes[2]));
        if (gap > gz_dot(gz_abs(local), half)) return false;
    }
    return true;
}

static gz_draw_instance make_instance(const gz_draw_list *list, const placement *at) {
    double lift = at->wire ? LINE_LIFT : at->decal ? DECAL_LIFT : 0;
    double shrink = list->frame.view.orthographic ? 1 : 1 - lift;
    gz_vec3 origin = gz_add_scaled(gz_scale(at->origin, shrink), list->forward,
                                   -lift * gz_max(list->camera.ortho_height, 0));
    gz_draw_instance instance = {.radius = (float)(at->radius * shrink), .color = at->color};
    for (int i = 0; i < 3; i++) gz_to_floats(at->axes[i], instance.axes[i]);
    gz_to_floats(origin, instance.origin);
    gz_to_floats(gz_scale(at->scale, shrink), instance.scale);
    return instance;
}

/// False if `model` is NULL, or there is no memory.
static bool add_model(gz_draw_list *list, gz_model *model, const placement *at) {
    if (!model || !gz_draw_reserve_entry(list)) return false;
    list->entries.items[list->entries.count++] =
        (gz_draw_entry){make_instance(list, at), (float)gz_dot(at->center, list->forward), model};
    if (at->wire) list->counts.lines += model->mesh.index_count / 2;
    if (!at->wire) list->counts.triangles += model->mesh.index_count / 3;
    return true;
}

static bool add_unit(gz_draw_list *list, gz_unit_kind kind, int detail, const placement *at) {
    gz_model **model = &list->units[kind][detail][at->wire];
    if (!*model) *model = gz_unit_model(list->allocator, kind, detail, at->wire);
    return add_model(list, *model, at);
}

static bool add_simple(gz_draw_list *list, const gz_shape *shape, placement *at) {
    gz_unit_fit fit = gz_unit_fit_of(shape);
    at->radius = fit.radius;
    at->scale = fit.scale;
    if (fit.kind == GZ_UNIT_BOX) return add_unit(list, fit.kind, 0, at);
    double nearest =
        gz_dot(at->origin, list->forward) - fabs(gz_dot(at->axes[1], list->forward)) * at->scale.y;
    double depth = list->frame.view.orthographic ? 1 : gz_max(nearest, list->camera.near_distance);
    return add_unit(list, fit.kind, gz_detail_for((fit.radius + fit.scale.x) * list->zoom / depth),
                    at);
}

static bool add_box(gz_draw_list *list, gz_vec3 half, placement *at) {
    at->scale = half;
    return add_unit(list, GZ_UNIT_BOX, 0, at);
}

static bool add_triangle(gz_draw_list *list, const gz_shape *triangle, placement *at) {
    gz_vec3 corners[3];
    gz_shape_triangles(triangle, 0, 1, corners);
    for (int i = 0; i < 3; i++) corners[i] = locate(at, corners[i]);
    at->origin = corners[0];
    at->axes[0] = gz_sub(corners[1], corners[0]);
    at->axes[1] = gz_sub(corners[2], corners[0]);
    at->axes[2] = gz_triangle_facing(corners);
    at->center = locate(at, gz_splat(1.0 / 3));
    at->decal = true; // A lone triangle most often marks one of a mesh or terrain.
    return add_unit(list, GZ_UNIT_TRIANGLE, 0, at);
}

static gz_cache_key piece_key(const gz_shape *shape, size_t first, bool wire) {
    return (gz_cache_key){(uintptr_t)shape, 2 * (uint64_t)first + wire};
}

static bool add_piece(gz_draw_list *list, gz_model *piece, placement at) {
    if (!piece) return false;
    if (!may_show(list, &list->frustum, &at, piece->bounds)) return true;
    at.center = locate(&at, gz_center_of(piece->bounds));
    at.origin = locate(&at, gz_center_of(gz_shape_bounds(piece->source)));
    return add_model(list, piece, &at);
}

static bool add_mesh(gz_draw_list *list, const gz_shape *mesh, const placement *at) {
    for (size_t first = 0; first < gz_shape_triangle_count(mesh);
         first = gz_mesh_piece_end(mesh, first)) {
        gz_cache_key key = piece_key(mesh, first, at->wire);
        gz_model *piece = gz_cache_find(&list->pieces, key);
        if (!piece)
            piece = gz_cache_add(&list->pieces, key,
                                 gz_mesh_piece(list->allocator, mesh, first, at->wire));
        if (!add_piece(list, piece, *at)) return false;
    }
    return true;
}

static bool add_terrain_node(gz_draw_list *list, const gz_shape *terrain,
                             const gz_terrain_node *node, const placement *at) {
    gz_cache_key key = piece_key(terrain, node->first_index, at->wire);
    gz_model *piece = gz_cache_find(&list->pieces, key);
    if (!piece)
        piece = gz_cache_add(&list->pieces, key,
                             gz_terrain_piece(list->allocator, terrain, node, at->wire));
    return add_piece(list, piece, *at);
}

static bool walk_terrain(gz_draw_list *list, const gz_shape *terrain, const placement *at,
                         gz_draw_counts *counts, bool draws) {
    gz_terrain_node stack[64]; // Three siblings wait at each of at most 14 depths.
    stack[0] = gz_terrain_root(terrain);
    for (int count = 1; count > 0;) {
        gz_terrain_node node = stack[--count];
        if (!may_show(list, &list->terrain_frustum, at, node.bounds)) {
            counts->terrain_nodes_culled++;
        } else if (node.columns > GZ_PIECE_CELLS || node.rows > GZ_PIECE_CELLS) {
            count += gz_terrain_children(terrain, &node, &stack[count]);
        } else {
            counts->terrain_nodes_drawn++;
            if (draws && !add_terrain_node(list, terrain, &node, at)) return false;
        }
    }
    return true;
}

static bool add_stretched(gz_draw_list *list, const gz_shape *shape, const placement *at) {
    gz_cache_key key = piece_key(shape, 0, at->wire);
    gz_model *model = gz_cache_find(&list->pieces, key);
    if (!model)
        model =
            gz_cache_add(&list->pieces, key, gz_stretched_model(list->allocator, shape, at->wire));
    return add_model(list, model, at);
}

// A square as wide as the view, from under the eye; or for a wireframe, a grid of lines there.
static bool add_plane(gz_draw_list *list, const gz_shape *plane, placement *at) {
    enum { LINES = 20 };
    gz_vec3 normal = turn(at, gz_plane_normal(plane));
    gz_vec3 across = gz_normalize_or(
        gz_cross(normal, at->axes[fabs(gz_plane_normal(plane).z) < 0.9 ? 2 : 0]), at->axes[0]);
    const gz_vec3 ways[] = {across, gz_cross(across, normal)};
    double height = gz_dot(at->origin, normal), reach = gz_length(list->frustum.corners[7]);
    if (!at->wire) {
        gz_vec3 last = gz_scale(list->forward, list->camera.far_distance);
        *at = (placement){{ways[0], normal, ways[1]},
                          gz_scale(normal, height),
                          {reach, 0, reach},
                          0,
                          last,
                          at->color,
                          false,
                          at->decal};
        return add_unit(list, GZ_UNIT_BOX, 0, at);
    }
    double gap = ldexp(1, ilogb(gz_max(fabs(height), 1)) - 1);
    gz_vec3 middle = gz_add(list->camera.position, at->origin);
    for (int i = 0; i < 2; i++)
        middle = gz_add_scaled(middle, ways[i], -gap * round(gz_dot(at->origin, ways[i]) / gap));
    for (int i = 0; i < 2 * (2 * LINES + 1); i++) {
        int steps = i / 2 - LINES;
        gz_vec3 through = gz_add_scaled(middle, ways[i % 2], steps * gap),
                half = gz_scale(ways[1 - i % 2], LINES * gap);
        if (gz_draw_line(list, gz_sub(through, half), gz_add(through, half), at->color) ==
            GZ_NO_MEMORY)
            return false;
    }
    return true;
}

static bool add_shape(gz_draw_list *list, const gz_shape *shape, placement *at);

static bool add_compound(gz_draw_list *list, const gz_shape *compound, const placement *at) {
    const gz_piece *pieces;
    for (size_t i = 0, count = gz_compound_pieces(compound, &pieces); i < count; i++) {
        gz_pose pose = pieces[i].placed.pose;
        placement part = *at;
        part.origin = part.center = locate(at, pose.position);
        for (int axis = 0; axis < 3; axis++)
            part.axes[axis] =
                turn(at, gz_rotate(pose.rotation, gz_v3(axis == 0, axis == 1, axis == 2)));
        if (!add_shape(list, pieces[i].placed.shape, &part)) return false;
    }
    return true;
}

static bool add_shape(gz_draw_list *list, const gz_shape *shape, placement *at) {
    gz_shape_kind kind = gz_shape_kind_of(shape);
    if (kind != GZ_TERRAIN && kind != GZ_PLANE &&
        !may_show(list, &list->frustum, at, gz_shape_bounds(shape)))
        return true;
    switch (kind) {
    case GZ_SPHERE:
    case GZ_CAPSULE:
    case GZ_CYLINDER:
    case GZ_BOX: return add_simple(list, shape, at);
    case GZ_TRIANGLE: return add_triangle(list, shape, at);
    case GZ_HULL:
    case GZ_MESH: return add_mesh(list, shape, at);
    case GZ_TERRAIN: return walk_terrain(list, shape, at, &list->counts, true);
    case GZ_STRETCHED: return add_stretched(list, shape, at);
    case GZ_PLANE: return add_plane(list, shape, at);
    case GZ_COMPOUND: return add_compound(list, shape, at);
    }
    return true;
}

gz_status gz_draw_shape(gz_draw_list *list, const gz_placed *placed, gz_color color,
                        gz_draw_style style) {
    gz_pose pose = placed->pose;
    gz_status status = gz_pose_check(&pose);
    if (status != GZ_OK || color.a == 0) return status;

    size_t entries_before = list->entries.count;
    gz_draw_counts counts_before = list->counts;
    placement at = place(list, pose, color, style == GZ_DRAW_WIRE);
    if (!add_shape(list, placed->shape, &at)) {
        list->entries.count = entries_before;
        list->counts = counts_before;
        return GZ_NO_MEMORY;
    }
    list->counts.shapes += list->entries.count > entries_before;
    return GZ_OK;
}

void gz_draw_cull_terrain(gz_draw_list *list, const gz_frustum *frustum) {
    list->terrain_frustum = *frustum;
}

void gz_draw_count_terrain(gz_draw_list *list, const gz_placed *terrain, gz_draw_counts *counts) {
    placement at = place(list, terrain->pose, (gz_color){0}, false);
    walk_terrain(list, terrain->shape, &at, counts, false);
}

/// Cuts a line down to the part in view, so that floats can hold even a very long one.
static bool trim_line(const gz_draw_list *list, gz_vec3 *from, gz_vec3 *to) {
    for (int side = 0; side < 6; side++) {
        double a = beyond(list, &list->frustum, side, *from),
               b = beyond(list, &list->frustum, side, *to);
        if (a > 0 && b > 0) return false;
        if (a > 0) *from = gz_lerp(*to, *from, b / (b - a));
        if (b > 0) *to = gz_lerp(*from, *to, a / (a - b));
    }
    return true;
}

gz_status gz_draw_line(gz_draw_list *list, gz_vec3 from, gz_vec3 to, gz_color color) {
    if (!gz_in_range(from) || !gz_in_range(to)) return GZ_BAD_NUMBER;
    placement at = place(list, (gz_pose){from, gz_quat_identity()}, color, true);
    gz_vec3 end = gz_sub(to, list->camera.position);
    if (!trim_line(list, &at.origin, &end)) return GZ_OK;
    at.scale = gz_sub(end, at.origin);
    at.center = gz_lerp(at.origin, end, 0.5);
    return add_unit(list, GZ_UNIT_LINE, 0, &at) ? GZ_OK : GZ_NO_MEMORY;
}

gz_status gz_draw_wire_box(gz_draw_list *list, gz_aabb box, gz_color color) {
    if (!gz_in_range(box.min) || !gz_in_range(box.max)) return GZ_BAD_NUMBER;
    placement at = place(list, (gz_pose){gz_center_of(box), gz_quat_identity()}, color, true);
    gz_vec3 half = gz_abs(gz_scale(gz_sub(box.max, box.min), 0.5));
    if (!may_show(list, &list->frustum, &at, (gz_aabb){gz_negate(half), half})) return GZ_OK;
    return add_box(list, half, &at) ? GZ_OK : GZ_NO_MEMORY;
}
