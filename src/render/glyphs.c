#include "render/glyphs.h"

#include <stdlib.h>
#include <string.h>

enum {
    TRIM_BYTES = 16 << 20,
    TRIM_GLYPHS = 1 << 16,
    MAX_BYTES = 4 * TRIM_BYTES, ///< A frame that needs more goes without the rest of its glyphs.
    MAX_HALO = 3,
};

/// Raises each pixel to the greatest of its eight neighbours, the corners counting for less.
static void spread(const uint8_t *from, uint8_t *to, int width, int height) {
    for (int y = 1; y < height - 1; y++) {
        for (int x = 1; x < width - 1; x++) {
            for (int i = 0; i < 9; i++) {
                uint8_t *neighbour = &to[(y + i / 3 - 1) * width + x + i % 3 - 1];
                int value = from[y * width + x] * (i % 2 || i == 4 ? 4 : 3) / 4;
                if (value > *neighbour) *neighbour = (uint8_t)value;
            }
        }
    }
}

/// Copies the part of `image` whose corner, margin included, is at (left, top).
static void copy_ink(const gz_glyph *glyph, uint8_t *ink, const SDL_Surface *image, int left,
                     int top) {
    for (int y = SDL_max(top, 0); y < SDL_min(top + glyph->height, image->h); y++)
        for (int x = SDL_max(left, 0); x < SDL_min(left + glyph->width, image->w); x++)
            ink[(y - top) * glyph->width + x - left] =
                ((const uint8_t *)image->pixels)[y * image->pitch + x];
}

static void add_masks(gz_glyphs *glyphs, gz_glyph *glyph, const SDL_Surface *image, int pen_x,
                      int pen_y, int margin) {
    size_t area = (size_t)glyph->width * glyph->height, start = glyphs->masks.count;
    if (start + 2 * area > MAX_BYTES || !GZ_RESERVE(NULL, glyphs->masks, start + 3 * area)) {
        glyph->width = 0;
        return;
    }
    uint8_t *ink = memset(glyphs->masks.items + start, 0, 2 * area);
    uint8_t *halo = ink + area, *spare = halo + area;
    copy_ink(glyph, ink, image, pen_x + glyph->left, pen_y + glyph->top);
    for (int i = 0; i < margin; i++)
        spread(memcpy(spare, i == 0 ? ink : halo, area), halo, glyph->width, glyph->height);
    glyph->ink = (uint32_t)start;
    glyph->halo = (uint32_t)(start + area);
    glyphs->masks.count += 2 * area;
    glyphs->revision++;
}

static void rasterise(gz_glyphs *glyphs, gz_glyph *glyph, uint32_t character, int size) {
    TTF_Font *font = gz_font_for(&glyphs->fonts, character, size);
    int left, right, bottom, top;
    if (!font || TTF_GlyphMetrics32(font, character, &left, &right, &bottom, &top, &glyph->advance))
        return;
    if (left == right) return;
    // The pixels of a shaded glyph are its coverage.
    SDL_Surface *image = TTF_RenderGlyph32_Shaded(font, character, (SDL_Color){255, 255, 255, 255},
                                                  (SDL_Color){0, 0, 0, 255});
    if (!image) return;
    int margin = SDL_min(1 + size / 32, MAX_HALO);
    glyph->left = left - margin;
    glyph->top = -top - margin;
    glyph->width = right - left + 2 * margin;
    glyph->height = top - bottom + 2 * margin;
    add_masks(glyphs, glyph, image, SDL_max(-left, 0), SDL_max(TTF_FontAscent(font), top), margin);
    SDL_FreeSurface(image);
}

const gz_glyph *gz_glyph_for(gz_glyphs *glyphs, uint32_t character, int size) {
    gz_cache_key key = {character, (uint64_t)size};
    gz_glyph *glyph = gz_cache_find(&glyphs->known, key);
    if (glyph) return glyph;
    glyphs->known.destroy = free;
    glyph = gz_cache_add(&glyphs->known, key, calloc(1, sizeof *glyph));
    if (glyph) rasterise(glyphs, glyph, character, size);
    return glyph;
}

void gz_glyphs_trim(gz_glyphs *glyphs) {
    if (glyphs->masks.count < TRIM_BYTES && glyphs->known.count < TRIM_GLYPHS) return;
    gz_cache_clear(&glyphs->known);
    glyphs->masks.count = 0;
}

void gz_glyphs_release(gz_glyphs *glyphs) {
    gz_cache_clear(&glyphs->known);
    GZ_RELEASE(NULL, glyphs->masks);
    gz_fonts_release(&glyphs->fonts);
}
