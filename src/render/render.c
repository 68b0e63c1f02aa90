#include "render/backend.h"

#include <stdlib.h>

bool gz_use_own_pixels(gz_renderer *renderer) {
    gz_picture *picture = &renderer->picture;
    if (!GZ_RESERVE(NULL, renderer->own_pixels, (size_t)picture->width * picture->height))
        return gz_no_memory();
    picture->pixels = renderer->own_pixels.items;
    picture->pitch = picture->width * (int)sizeof *picture->pixels;
    return true;
}

static bool check_target(gz_picture target) {
    if (SDL_min(target.width, target.height) < 1 ||
        SDL_max(target.width, target.height) > GZ_MAX_PICTURE_SIDE) {
        SDL_SetError("cannot draw %dx%d pixels: each side must be from 1 to %d", target.width,
                     target.height, GZ_MAX_PICTURE_SIDE);
        return false;
    }
    if (target.pixels && (target.pitch % 4 != 0 || target.pitch / 4 < target.width)) {
        SDL_SetError("a pitch of %d does not hold %d 32-bit pixels", target.pitch, target.width);
        return false;
    }
    return true;
}

bool gz_render(gz_renderer *renderer, gz_draw_list *list, gz_picture target) {
    if (!check_target(target)) return false;
    const gz_draw_frame *frame = gz_draw_finish(list);
    if (!gz_overlay_lay_out(&renderer->overlay, frame, target.width, target.height))
        return gz_no_memory();

    renderer->picture = target;
    renderer->viewport = gz_pixels_of(frame->viewport, frame, target.width, target.height);
    renderer->pixel_scale = (float)(target.height / frame->height);
    if (renderer->draw(renderer, frame)) return true;
    renderer->picture = (gz_picture){0};
    return false;
}

bool gz_renderer_read(gz_renderer *renderer, gz_picture *out) {
    if (renderer->picture.width == 0) {
        SDL_SetError("nothing has been drawn");
        return false;
    }
    if (renderer->read && !renderer->read(renderer)) return false;
    *out = renderer->picture;
    return true;
}

void gz_renderer_destroy(gz_renderer *renderer) {
    if (!renderer) return;
    renderer->release(renderer);
    gz_overlay_release(&renderer->overlay);
    GZ_RELEASE(NULL, renderer->own_pixels);
    free(renderer);
}
