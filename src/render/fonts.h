// Finds a font for each character. Nothing is loaded until the first is asked for.
#ifndef GZ_RENDER_FONTS_H
#define GZ_RENDER_FONTS_H

#include "base/memory.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>

/// Empty when zeroed.
typedef struct gz_fonts {
    FcConfig *config;
    GZ_ARRAY(struct gz_font) opened; ///< The first is the system's sans-serif.
} gz_fonts;

/// A font set to `size` pixels: one that has the character, or else the first. NULL if the system
/// has no font.
TTF_Font *gz_font_for(gz_fonts *fonts, uint32_t character, int size);

void gz_fonts_release(gz_fonts *fonts);

#endif
