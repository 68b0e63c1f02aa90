// What the two back ends share. Each one's own struct begins with a gz_renderer.
#ifndef GZ_RENDER_BACKEND_H
#define GZ_RENDER_BACKEND_H

#include "render/overlay.h"
#include "render/render.h"

struct gz_renderer {
    /// Draws the frame, then the overlay's stamps.
    bool (*draw)(gz_renderer *renderer, const gz_draw_frame *frame);
    /// Fills in `picture.pixels`, if drawing did not.
    bool (*read)(gz_renderer *renderer);
    /// Frees what the back end added.
    void (*release)(gz_renderer *renderer);

    gz_picture picture;
    SDL_Rect viewport; ///< Within the picture.
    float pixel_scale; ///< Pixels in a window unit.
    gz_overlay overlay;
    GZ_ARRAY(uint32_t) own_pixels;
};

/// Points `picture` at the renderer's own pixels.
bool gz_use_own_pixels(gz_renderer *renderer);

/// Sets SDL's error, and returns false.
static inline bool gz_no_memory(void) { return SDL_OutOfMemory() == 0; }

/// How far from a line's middle its coverage falls to nothing, in pixels.
static inline float gz_line_reach(const gz_renderer *renderer) {
    return (GZ_LINE_WIDTH * renderer->pixel_scale + 1) / 2;
}

#endif
