// The rasteriser's middle: sets up triangles eight at a time, drops those that cannot show, and
// clips the few that cross the near plane or the guard band.
#include "render/raster_fill.h"

enum { CLIPPED = GZ_MAX_DRAW_VERTICES }; ///< The index of the clipper's first vertex.

/// One corner of eight triangles.
typedef struct wide_corner {
    gz_wide x, y;
    gz_wide_int beyond;
} wide_corner;

GZ_INLINE wide_corner gather_corner(const gz_raster *raster, const uint16_t *indices) {
    gz_quad spots[GZ_LANES];
    for (int i = 0; i < GZ_LANES; i++) spots[i] = raster->canvas.projected->spots[indices[3 * i]];
    gz_wide fields[4];
    gz_wide_transpose(spots, fields);
    return (wide_corner){fields[0], fields[1], (gz_wide_int)fields[3]};
}

GZ_INLINE unsigned nonzero_lanes(gz_wide_int v) { return gz_mask_bits(-v); }

/// Finds the pixels [*first, *end) that three positions span, and the lanes where there are any.
GZ_INLINE unsigned find_span(gz_wide a, gz_wide b, gz_wide c, int limit, gz_wide_int *first,
                             gz_wide_int *end) {
    gz_wide least = gz_wide_min(gz_wide_min(a, b), c), greatest = gz_wide_max(gz_wide_max(a, b), c);
    gz_wide zero = gz_wide_splat(0), last = gz_wide_splat((float)limit);
    *first =
        __builtin_convertvector(gz_wide_clamp(least + (1 - GZ_SUBPIXEL), zero, last), gz_wide_int);
    *end = __builtin_convertvector(gz_wide_clamp(greatest + 1, zero, last), gz_wide_int);
    return gz_mask_bits(*first - *end);
}

/// Draws eight triangles, and returns the lanes of those that must be clipped first.
static unsigned draw_triangles(const gz_raster *raster, const uint16_t *indices, bool clipped) {
    wide_corner a = gather_corner(raster, indices), b = gather_corner(raster, indices + 1),
                c = gather_corner(raster, indices + 2);
    unsigned crossing = clipped ? 0 : nonzero_lanes(a.beyond | b.beyond | c.beyond);
    gz_wide area = gz_edge_weight(b.x - a.x, b.y - a.y, c.x - a.x, c.y - a.y);
    unsigned front = gz_mask_bits(gz_wide_lt(gz_wide_splat(0), area)), back = 0;
    if (raster->mesh->primitive != GZ_CLOSED_TRIANGLES)
        back = gz_mask_bits(gz_wide_lt(area, gz_wide_splat(0)));

    gz_wide_int left, top, right, bottom;
    unsigned shown = (front | back) & ~crossing &
                     find_span(a.x, b.x, c.x, raster->canvas.width, &left, &right) &
                     find_span(a.y, b.y, c.y, raster->canvas.height, &top, &bottom);
    while (shown) {
        int lane = gz_take_lane(&shown), flip = (int)(back >> lane & 1);
        const uint16_t *own = &indices[3 * lane];
        const size_t corners[] = {own[0], own[1 + flip], own[2 - flip]};
        gz_pixel_box box = {left[lane], top[lane], right[lane], bottom[lane]};
        bool blended = raster->instance->color.a < 255;
        if (raster->mesh->texture)
            gz_fill_triangle(raster, corners, box, blended, true);
        else if (blended)
            gz_fill_triangle(raster, corners, box, true, false);
        else
            gz_fill_triangle(raster, corners, box, false, false);
    }
    return crossing & ~nonzero_lanes(a.beyond & b.beyond & c.beyond);
}

/// Always works from the kept end, so that triangles which share the edge get the same point.
static void add_cut(const gz_wide_vertex *from, gz_wide room, int kept, int lost,
                    gz_wide_vertex *to, int lane) {
    double t = (double)room[kept] / ((double)room[kept] - room[lost]);
    for (int i = 0; i < GZ_VERTEX_FIELDS; i++) {
        double start = from->field[i][kept];
        to->field[i][lane] = (float)(start + t * (from->field[i][lost] - start));
    }
}

/// One step of Sutherland and Hodgman's method, on a polygon with a corner in each lane. Two
/// corners are a line. Returns how many are left.
static int clip_to_plane(const gz_raster *raster, gz_wide_vertex *polygon, int count, int plane) {
    const gz_wide_vertex old = *polygon;
    gz_wide room = gz_room_within(raster, &old, plane);
    int kept = 0;
    for (int i = 0; i < count && kept < GZ_LANES; i++) {
        int next = (i + 1) % count;
        bool inside = room[i] >= 0, has_edge = count > 2 || i == 0;
        if (inside) {
            for (int k = 0; k < GZ_VERTEX_FIELDS; k++) polygon->field[k][kept] = old.field[k][i];
            kept++;
        }
        if (has_edge && inside != (room[next] >= 0) && kept < GZ_LANES)
            add_cut(&old, room, inside ? i : next, inside ? next : i, polygon, kept++);
    }
    return kept;
}

/// Clips a line or triangle, and projects what is left from CLIPPED on. Returns how many corners.
static int clip(const gz_raster *raster, const uint16_t *indices, int count) {
    gz_draw_vertex corners[GZ_LANES] = {0};
    for (int i = 0; i < count; i++) corners[i] = raster->mesh->vertices[indices[i]];
    gz_wide_vertex polygon = gz_shade(raster, corners);
    if (raster->mesh->texture)
        for (int i = 0; i < count; i++) gz_set_uv(raster, &polygon, i, indices[i]);
    for (int plane = 0; plane < GZ_CLIP_PLANES; plane++) {
        count = clip_to_plane(raster, &polygon, count, plane);
        // Cutting a very long edge can land short of the near plane, or even behind the eye.
        if (plane == 0 && !raster->frame->view.orthographic)
            polygon.field[GZ_CLIP_W] = polygon.field[GZ_DEPTH] = gz_wide_max(
                polygon.field[GZ_DEPTH], gz_wide_splat(raster->frame->view.near_distance));
    }
    gz_project(raster, &polygon, CLIPPED);
    return count;
}

static void draw_clipped_triangle(const gz_raster *raster, const uint16_t *indices) {
    int count = clip(raster, indices, 3);
    uint16_t fan[3 * GZ_LANES];
    for (int i = 0; i < 3 * GZ_LANES; i++)
        fan[i] = (uint16_t)(CLIPPED + (i % 3 > 0 && i / 3 + 2 < count ? i / 3 + i % 3 : 0));
    draw_triangles(raster, fan, true);
}

static void draw_line(const gz_raster *raster, const uint16_t *indices) {
    uint32_t beyond[2];
    for (int i = 0; i < 2; i++) {
        float bits = raster->canvas.projected->spots[indices[i]][3];
        memcpy(&beyond[i], &bits, sizeof bits);
    }
    if (!(beyond[0] | beyond[1]))
        gz_fill_line(raster, indices[0], indices[1]);
    else if (!(beyond[0] & beyond[1]) && clip(raster, indices, 2) == 2)
        gz_fill_line(raster, CLIPPED, CLIPPED + 1);
}

static void draw_instance(const gz_raster *raster) {
    const gz_draw_mesh *mesh = raster->mesh;
    for (size_t i = 0; i < mesh->vertex_count; i += GZ_LANES) {
        gz_wide_vertex shaded = gz_shade(raster, &mesh->vertices[i]);
        if (mesh->texture)
            for (int lane = 0; lane < GZ_LANES; lane++) gz_set_uv(raster, &shaded, lane, i + lane);
        gz_project(raster, &shaded, i);
    }
    if (mesh->primitive == GZ_LINES) {
        for (size_t i = 0; i < mesh->index_count; i += 2) draw_line(raster, &mesh->indices[i]);
        return;
    }
    for (size_t i = 0; i < mesh->index_count; i += 3 * GZ_LANES) {
        unsigned crossing = draw_triangles(raster, &mesh->indices[i], false);
        while (crossing)
            draw_clipped_triangle(raster, &mesh->indices[i + 3 * gz_take_lane(&crossing)]);
    }
}

void GZ_KERNEL(gz_draw_batches)(const gz_canvas *canvas, const gz_draw_frame *frame, size_t first,
                                size_t end) {
    gz_raster raster = {.canvas = *canvas, .frame = frame};
    for (size_t i = first; i < end; i++) {
        const gz_draw_batch *batch = &frame->batches[i];
        raster.mesh = batch->mesh;
        for (uint32_t k = 0; k < batch->instance_count; k++) {
            raster.instance = &frame->instances[batch->first_instance + k];
            gz_color color = raster.instance->color;
            gz_color_to_floats(color, raster.tint);
            raster.opacity = (float)color.a / 255;
            draw_instance(&raster);
        }
    }
}
