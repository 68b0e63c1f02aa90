// The rasteriser's last stage: fills a triangle or a line, a block at a time.
#ifndef GZ_RENDER_RASTER_FILL_H
#define GZ_RENDER_RASTER_FILL_H

#include "render/raster_texture.h"
#include "render/raster_vertex.h"

/// Wider triangles than this work out the ends of each row instead of trying every block.
enum { GZ_NARROW_PIXELS = 16 };

/// Pixels of the canvas, up to but without `right` and `bottom`.
typedef struct gz_pixel_box {
    int left, top, right, bottom;
} gz_pixel_box;

/// Twice the area that the edge from `a` to `b` makes with a pixel, both being measured from it.
/// Swapping them negates it exactly, so neighbouring triangles agree on every pixel.
GZ_INLINE gz_wide gz_edge_weight(gz_wide ax, gz_wide ay, gz_wide bx, gz_wide by) {
    return bx * ay - by * ax;
}

/// What a weight must exceed. It is smaller than any weight but zero, and gives a pixel that lies
/// on an edge to the triangle on its right, or else below it.
GZ_INLINE gz_wide gz_tie_break(const gz_quad *a, const gz_quad *b) {
    return gz_wide_splat(((*a)[1] - (*b)[1]) * 0x1p-32f + ((*b)[0] - (*a)[0]) * 0x1p-60f);
}

GZ_INLINE gz_wide gz_weigh(const gz_quad *const corners[3], int field, gz_wide3 weights) {
    return weights.x * (*corners[0])[field] + weights.y * (*corners[1])[field] +
           weights.z * (*corners[2])[field];
}

/// Narrows [*left, *right) to what may be inside the edge, in the row of blocks at `y`.
GZ_INLINE void gz_narrow_row(gz_quad a, gz_quad b, int y, int *left, int *right) {
    if (a[1] == b[1]) return;
    float slope = (b[0] - a[0]) / (b[1] - a[1]), x = a[0] + ((float)y + 0.5f - a[1]) * slope;
    float margin = 0.51f * fabsf(slope) + 1.5f;
    if (b[1] > a[1])
        *left = (int)gz_clamp(x - margin, *left, *right);
    else
        *right = (int)gz_clamp(x + margin, *left, *right);
}

GZ_INLINE gz_wide3 gz_interpolate_paint(const gz_quad *const paints[3], gz_wide3 weights) {
    gz_wide3 color = {gz_weigh(paints, 0, weights), gz_weigh(paints, 1, weights),
                      gz_weigh(paints, 2, weights)};
    return gz_wide3_scale(color, 1 / gz_weigh(paints, 3, weights));
}

/// `color` has the haze in it already, which the texture must not darken.
GZ_INLINE gz_wide3 gz_apply_texture(const gz_raster *raster, const size_t corners[3],
                                    gz_wide3 weights, gz_mask shown, gz_wide3 color) {
    const gz_quad *all = raster->canvas.projected->places;
    const gz_quad *const places[] = {&all[corners[0]], &all[corners[1]], &all[corners[2]]};
    gz_wide3 place = gz_interpolate_paint(places, weights);
    const gz_draw_light *light = &raster->frame->light;
    gz_wide3 haze = gz_wide3_scale(gz_wide3_from(light->haze_color), place.z * light->haze);
    gz_wide3 texel = gz_sample(raster->mesh->texture, place.x, place.y, shown);
    return gz_wide3_add(gz_wide3_mul(gz_wide3_sub(color, haze), texel), haze);
}

/// The corners run anticlockwise.
GZ_INLINE void gz_fill_triangle(const gz_raster *raster, const size_t corners[3], gz_pixel_box box,
                                bool blended, bool textured) {
    const gz_projected *all = raster->canvas.projected;
    const gz_quad *const spots[] = {&all->spots[corners[0]], &all->spots[corners[1]],
                                    &all->spots[corners[2]]};
    const gz_quad *const paints[] = {&all->paints[corners[0]], &all->paints[corners[1]],
                                     &all->paints[corners[2]]};
    gz_wide3 xs = gz_wide3_splat((*spots[0])[0], (*spots[1])[0], (*spots[2])[0]);
    gz_wide3 ys = gz_wide3_splat((*spots[0])[1], (*spots[1])[1], (*spots[2])[1]);
    gz_wide3 ties = {gz_tie_break(spots[1], spots[2]), gz_tie_break(spots[2], spots[0]),
                     gz_tie_break(spots[0], spots[1])};

    for (int y = box.top & -GZ_BLOCK_HEIGHT; y < box.bottom; y += GZ_BLOCK_HEIGHT) {
        int left = box.left, right = box.right;
        if (right - left > GZ_NARROW_PIXELS)
            for (int i = 0; i < 3; i++)
                gz_narrow_row(*spots[i], *spots[(i + 1) % 3], y, &left, &right);
        left &= -GZ_BLOCK_WIDTH;
        gz_wide across = GZ_LANE_X + (float)left, down = GZ_LANE_Y + (float)y;
        gz_wide3 dy = gz_wide3_sub(ys, (gz_wide3){down, down, down});
        gz_block *block = gz_block_at(&raster->canvas, left, y);

        for (; left < right; left += GZ_BLOCK_WIDTH, across += (float)GZ_BLOCK_WIDTH, block++) {
            gz_wide3 dx = gz_wide3_sub(xs, (gz_wide3){across, across, across});
            gz_wide3 weights = {gz_edge_weight(dx.y, dy.y, dx.z, dy.z),
                                gz_edge_weight(dx.z, dy.z, dx.x, dy.x),
                                gz_edge_weight(dx.x, dy.x, dx.y, dy.y)};
            gz_wide nearness = gz_weigh(spots, 2, weights) / (weights.x + weights.y + weights.z);
            gz_mask shown = gz_wide_lt(ties.x, weights.x) & gz_wide_lt(ties.y, weights.y) &
                            gz_wide_lt(ties.z, weights.z) & gz_wide_lt(block->nearness, nearness);
            if (!gz_mask_bits(shown)) continue;

            gz_wide3 color = gz_interpolate_paint(paints, weights);
            if (textured) color = gz_apply_texture(raster, corners, weights, shown, color);
            if (blended) {
                gz_blend(block, shown, color, gz_wide_splat(raster->opacity));
            } else {
                gz_paint(block, shown, color);
                block->nearness = gz_wide_select(shown, nearness, block->nearness);
            }
        }
    }
}

/// The first pixel at or after a position, or `limit`.
GZ_INLINE int gz_pixel_from(float position, int limit) {
    return (int)gz_clamp(position + (1 - GZ_SUBPIXEL / 2), 0, limit);
}

/// A band with square ends, whose coverage falls away over the last pixel on either side.
static inline void gz_fill_line(const gz_raster *raster, size_t from, size_t to) {
    const gz_canvas *canvas = &raster->canvas;
    gz_quad a = canvas->projected->spots[from], b = canvas->projected->spots[to];
    float dx = b[0] - a[0], dy = b[1] - a[1], squared = dx * dx + dy * dy;
    if (!(squared > 0)) return;
    const gz_quad *paints = canvas->projected->paints;
    float opacity = paints[from][0] / paints[from][3], last_opacity = paints[to][0] / paints[to][3];
    float over_length = 1 / sqrtf(squared), reach = canvas->line_reach;
    gz_quad aside = (gz_quad){dy, -dx} * (reach * over_length);
    gz_wide3 color = gz_wide3_from(raster->tint);

    gz_pixel_box box = {gz_pixel_from((float)gz_min(a[0], b[0]) - reach, canvas->width),
                        gz_pixel_from((float)gz_min(a[1], b[1]) - reach, canvas->height),
                        gz_pixel_from((float)gz_max(a[0], b[0]) + reach, canvas->width),
                        gz_pixel_from((float)gz_max(a[1], b[1]) + reach, canvas->height)};
    for (int y = box.top & -GZ_BLOCK_HEIGHT; y < box.bottom; y += GZ_BLOCK_HEIGHT) {
        int left = box.left, right = box.right;
        if (right - left > GZ_NARROW_PIXELS) {
            gz_quad start = {a[0], a[1]}, end = {b[0], b[1]};
            gz_narrow_row(start - aside, end - aside, y, &left, &right);
            gz_narrow_row(end + aside, start + aside, y, &left, &right);
        }
        for (int x = left & -GZ_BLOCK_WIDTH; x < right; x += GZ_BLOCK_WIDTH) {
            gz_block *block = gz_block_at(canvas, x, y);
            gz_wide px = GZ_LANE_X + ((float)x - a[0]), py = GZ_LANE_Y + ((float)y - a[1]);
            gz_wide along = (px * dx + py * dy) * (1 / squared);
            gz_wide coverage = reach - gz_wide_abs(px * dy - py * dx) * over_length;
            gz_mask shown = gz_wide_le(gz_wide_splat(0), along) &
                            gz_wide_lt(along, gz_wide_splat(1)) &
                            gz_wide_lt(gz_wide_splat(0), coverage) &
                            gz_wide_lt(block->nearness, a[2] + along * (b[2] - a[2]));
            if (gz_mask_bits(shown))
                gz_blend(block, shown, color,
                         gz_saturate(coverage) * (opacity + along * (last_opacity - opacity)));
        }
    }
}

#endif
