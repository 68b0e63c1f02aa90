// Rasterises each character once for each size, so that changing text costs only its layout.
#ifndef GZ_RENDER_GLYPHS_H
#define GZ_RENDER_GLYPHS_H

#include "draw/cache.h"
#include "render/fonts.h"

/// Two masks of one size, a byte a pixel: the ink, and the halo that makes it legible.
typedef struct gz_glyph {
    int left, top; ///< From the pen, on the baseline, to the masks' corner.
    int width, height, advance;
    uint32_t ink, halo; ///< Offsets into `masks`.
} gz_glyph;

/// Empty when zeroed.
typedef struct gz_glyphs {
    gz_fonts fonts;
    gz_cache known;
    GZ_ARRAY(uint8_t) masks;
    uint64_t revision; ///< Changes whenever `masks` does.
} gz_glyphs;

/// One that cannot be drawn comes back with no width. NULL means that there is no memory.
const gz_glyph *gz_glyph_for(gz_glyphs *glyphs, uint32_t character, int size);

/// Forgets every glyph if they have come to take much memory. Call it between frames.
void gz_glyphs_trim(gz_glyphs *glyphs);

void gz_glyphs_release(gz_glyphs *glyphs);

#endif
