#include "assets/texture.h"

#include "assets/image.h"

#include <string.h>

typedef struct texture_sink {
    gz_image_sink sink;
    gz_bytes file;
    gz_texture *texture;
} texture_sink;

static uint32_t half_of(uint32_t side) { return side > 1 ? side / 2 : 1; }

static size_t area_of(gz_texture_level level) { return (size_t)level.width * level.height; }

static bool begin(gz_image_sink *sink, uint32_t width, uint32_t height) {
    static atomic_uint_least64_t next_id;
    gz_bytes file = ((texture_sink *)sink)->file;
    gz_texture plan = {.id = atomic_fetch_add(&next_id, 1),
                       .bytes = sizeof plan + file.size,
                       .file_size = file.size};
    for (bool last = false; !last; width = half_of(width), height = half_of(height)) {
        gz_texture_level level = {width, height, NULL};
        plan.levels[plan.level_count++] = level;
        plan.bytes += area_of(level) * sizeof(gz_texel);
        last = area_of(level) == 1;
    }
    gz_texture *texture = gz_resize(sink->load->allocator, NULL, 0, plan.bytes);
    if (!gz_load_check_memory(sink->load, texture)) return false;
    *texture = plan;
    gz_texel *texels = (gz_texel *)(texture + 1);
    for (int i = 0; i < plan.level_count; texels += area_of(plan.levels[i++]))
        texture->levels[i].texels = texels;
    texture->file = memcpy(texels, file.data, file.size);
    ((texture_sink *)sink)->texture = texture;
    return true;
}

static bool take_row(gz_image_sink *sink, const uint8_t *pixel, uint32_t y, uint32_t x,
                     uint32_t step) {
    const gz_texture_level *level = ((texture_sink *)sink)->texture->levels;
    for (; x < level->width; x += step, pixel += sizeof(gz_texel))
        memcpy(level->texels[y * level->width + x], pixel, sizeof(gz_texel));
    return true;
}

/// Averages the texels under one of `to`'s: two a side, or three where a side is odd.
static void average(gz_texture_level from, gz_texture_level to, uint32_t x, uint32_t y) {
    uint32_t sums[sizeof(gz_texel)] = {0};
    uint32_t left = x * from.width / to.width, right = (x + 1) * from.width / to.width;
    uint32_t top = y * from.height / to.height, bottom = (y + 1) * from.height / to.height;
    for (uint32_t k = top; k < bottom; k++)
        for (uint32_t i = left; i < right; i++)
            for (size_t c = 0; c < sizeof(gz_texel); c++)
                sums[c] += from.texels[k * from.width + i][c];
    float share = 1 / (float)((right - left) * (bottom - top));
    for (size_t c = 0; c < sizeof(gz_texel); c++)
        to.texels[y * to.width + x][c] = (uint8_t)((float)sums[c] * share + 0.5f);
}

static void fill_levels(gz_texture *texture) {
    const gz_texture_level *levels = texture->levels;
    for (int i = 1; i < texture->level_count; i++)
        for (uint32_t y = 0; y < levels[i].height; y++)
            for (uint32_t x = 0; x < levels[i].width; x++) average(levels[i - 1], levels[i], x, y);
}

static bool decode(gz_bytes encoded, gz_image_sink *sink) {
    if (gz_bytes_start_with(encoded, GZ_PNG_SIGNATURE)) return gz_decode_png(encoded, sink);
    if (gz_bytes_start_with(encoded, GZ_JPEG_SIGNATURE)) return gz_decode_jpeg(encoded, sink);
    return gz_load_fail(sink->load, "it is neither a PNG nor a JPEG");
}

const gz_texture *gz_add_texture(gz_load *load, gz_look *look, gz_bytes encoded) {
    texture_sink to = {.sink = {GZ_MAX_TEXTURE_SIDE, false, begin, take_row, load}, encoded};
    if (decode(encoded, &to.sink) && to.texture &&
        gz_load_check_memory(load, GZ_PUSH(look->allocator, look->textures, to.texture))) {
        fill_levels(to.texture);
        return to.texture;
    }
    if (to.texture) gz_free(load->allocator, to.texture, to.texture->bytes);
    return NULL;
}
