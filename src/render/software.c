// The software back end: runs the kernels over a canvas, then stamps the overlay on the picture.
#include "render/backend.h"
#include "render/canvas.h"

#include <stdlib.h>

typedef struct software_renderer {
    gz_renderer base;
    gz_block *blocks;
    size_t block_capacity;
    gz_projected projected;
} software_renderer;

static bool reserve_blocks(software_renderer *renderer, size_t count) {
    if (count <= renderer->block_capacity) return true;
    gz_block *blocks = aligned_alloc(sizeof *blocks, count * sizeof *blocks);
    if (!blocks) return gz_no_memory();
    free(renderer->blocks);
    renderer->blocks = memset(blocks, 0, count * sizeof *blocks);
    renderer->block_capacity = count;
    return true;
}

static bool draw_scene(software_renderer *renderer, const gz_draw_frame *frame, SDL_Rect area) {
    if (SDL_RectEmpty(&area)) return true;
    int across = (area.w + GZ_BLOCK_WIDTH - 1) / GZ_BLOCK_WIDTH;
    int down = (area.h + GZ_BLOCK_HEIGHT - 1) / GZ_BLOCK_HEIGHT;
    if (!reserve_blocks(renderer, (size_t)across * down)) return false;
    gz_canvas canvas = {
        .blocks = renderer->blocks,
        .blocks_across = across,
        .left = area.x,
        .top = area.y,
        .width = area.w,
        .height = area.h,
        .picture = renderer->base.picture,
        .pixel_scale = renderer->base.pixel_scale,
        .line_reach = gz_line_reach(&renderer->base),
        .projected = &renderer->projected,
    };
    GZ_DISPATCH(gz_draw_batches)(&canvas, frame, 0, frame->opaque_batch_count);
    GZ_DISPATCH(gz_draw_sky_on)(&canvas, &frame->sky);
    GZ_DISPATCH(gz_draw_batches)(&canvas, frame, frame->opaque_batch_count, frame->batch_count);
    GZ_DISPATCH(gz_flush_canvas)(&canvas);
    return true;
}

/// Blends two bytes at once, each in its own half of a word.
static uint32_t blend_pair(uint32_t behind, uint32_t front, uint32_t opacity) {
    uint32_t sum = (behind & 0xff00ff) * (255 - opacity) + (front & 0xff00ff) * opacity + 0x800080;
    return (sum + (sum >> 8 & 0xff00ff)) >> 8 & 0xff00ff;
}

static void draw_stamp(const gz_picture *picture, gz_stamp stamp, const uint8_t *masks) {
    uint32_t front = 0xff000000U | stamp.color.r << 16 | stamp.color.g << 8 | stamp.color.b;
    for (int y = 0; y < stamp.area.h; y++) {
        uint32_t *row = gz_picture_row(picture, stamp.area.y + y) + stamp.area.x;
        for (int x = 0; x < stamp.area.w; x++) {
            uint32_t opacity = stamp.color.a;
            if (stamp.mask != GZ_NO_MASK)
                opacity = (opacity * masks[stamp.mask + y * stamp.mask_pitch + x] + 127) / 255;
            row[x] = blend_pair(row[x], front, opacity) |
                     blend_pair(row[x] >> 8, front >> 8, opacity) << 8;
        }
    }
}

static bool draw(gz_renderer *base, const gz_draw_frame *frame) {
    const gz_picture *picture = &base->picture;
    if (!picture->pixels && !gz_use_own_pixels(base)) return false;
    if (base->viewport.w < picture->width || base->viewport.h < picture->height)
        for (int y = 0; y < picture->height; y++)
            SDL_memset4(gz_picture_row(picture, y), 0xff000000U, picture->width);
    if (!draw_scene((software_renderer *)base, frame, base->viewport)) return false;
    for (size_t i = 0; i < base->overlay.stamps.count; i++)
        draw_stamp(picture, base->overlay.stamps.items[i], base->overlay.glyphs.masks.items);
    return true;
}

static void release(gz_renderer *base) { free(((software_renderer *)base)->blocks); }

gz_renderer *gz_software_renderer_create(void) {
    software_renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        gz_no_memory();
        return NULL;
    }
    renderer->base = (gz_renderer){.draw = draw, .release = release};
    return &renderer->base;
}
