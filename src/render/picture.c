#include "render/backend.h"

#include <errno.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool cannot_write(const char *path, const char *reason) {
    SDL_SetError("cannot write %s: %s", path, reason);
    return false;
}

static bool write_rgb(const uint8_t *rgb, int width, int height, const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file) return cannot_write(path, strerror(errno));
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGB};
    bool encoded = png_image_write_to_stdio(&image, file, 0, rgb, 0, NULL);
    bool refused = ferror(file);
    if (fclose(file) != 0 || refused) return cannot_write(path, strerror(errno));
    return encoded || cannot_write(path, image.message);
}

bool gz_picture_write_png(const gz_picture *picture, const char *path) {
    uint8_t *rgb = malloc((size_t)3 * picture->width * picture->height);
    if (!rgb) return gz_no_memory();
    bool written =
        SDL_ConvertPixels(picture->width, picture->height, SDL_PIXELFORMAT_RGB888, picture->pixels,
                          picture->pitch, SDL_PIXELFORMAT_RGB24, rgb, 3 * picture->width) == 0 &&
        write_rgb(rgb, picture->width, picture->height, path);
    free(rgb);
    return written;
}
