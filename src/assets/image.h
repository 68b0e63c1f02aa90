// Decodes pictures from memory. Samples come out as they were stored, with no gamma applied.
#ifndef GZ_ASSETS_IMAGE_H
#define GZ_ASSETS_IMAGE_H

#include "assets/load.h"

#define GZ_PNG_SIGNATURE "\x89PNG"
#define GZ_JPEG_SIGNATURE "\xFF\xD8"

/// Where a picture goes, a row at a time.
typedef struct gz_image_sink {
    uint32_t most_side;
    /// A pixel is red, green, blue and a spare, of a byte each; or, if `deep`, red, green and blue
    /// of two bytes each, the high one first.
    bool deep;
    /// Both may fail the load. `begin` is not called for a picture that is too large.
    bool (*begin)(struct gz_image_sink *sink, uint32_t width, uint32_t height);
    /// Takes the pixels of row `y`, which belong at `first_x` and every `step` after it.
    bool (*row)(struct gz_image_sink *sink, const uint8_t *pixels, uint32_t y, uint32_t first_x,
                uint32_t step);
    gz_load *load;
} gz_image_sink;

bool gz_decode_png(gz_bytes bytes, gz_image_sink *sink);

/// The sink must not be deep.
bool gz_decode_jpeg(gz_bytes bytes, gz_image_sink *sink);

static inline bool gz_image_begin(gz_image_sink *sink, uint32_t width, uint32_t height) {
    if (width <= sink->most_side && height <= sink->most_side)
        return sink->begin(sink, width, height);
    return gz_load_fail(sink->load, "it is %u by %u, and the limit is %u a side", width, height,
                        sink->most_side);
}

#endif
