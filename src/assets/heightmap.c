#include "assets/assets.h"
#include "assets/image.h"

#include <graze/terrain.h>

#include <string.h>

enum { SAMPLE_BYTES = 2, PIXEL_BYTES = 3 * SAMPLE_BYTES };

typedef struct heightmap {
    gz_image_sink sink;
    double height;
    uint32_t columns, rows;
    float *heights;
} heightmap;

static size_t size_of(const heightmap *map) { return sizeof(float) * map->columns * map->rows; }

static bool begin(gz_image_sink *sink, uint32_t width, uint32_t height) {
    heightmap *map = (heightmap *)sink;
    if (width < 2 || height < 2)
        return gz_load_fail(sink->load, "it is %u by %u, and a terrain needs 2 samples a side",
                            width, height);
    map->columns = width;
    map->rows = height;
    map->heights = gz_resize(sink->load->allocator, NULL, 0, size_of(map));
    return gz_load_check_memory(sink->load, map->heights);
}

static bool take_row(gz_image_sink *sink, const uint8_t *pixel, uint32_t y, uint32_t x,
                     uint32_t step) {
    heightmap *map = (heightmap *)sink;
    for (; x < map->columns; x += step, pixel += PIXEL_BYTES) {
        // Red is green, and green is blue.
        if (memcmp(pixel, pixel + SAMPLE_BYTES, PIXEL_BYTES - SAMPLE_BYTES) != 0)
            return gz_load_fail(sink->load, "pixel (%u, %u) has colour; save it as greyscale", x,
                                y);
        double level = pixel[0] << 8 | pixel[1];
        map->heights[(size_t)y * map->columns + x] = (float)(level * map->height / UINT16_MAX);
    }
    return true;
}

gz_shape *gz_load_terrain(gz_load *load, double spacing, double height) {
    const gz_file *file = gz_load_file(load, load->path, SIZE_MAX);
    if (!file) return NULL;
    heightmap map = {.sink = {GZ_MAX_TERRAIN_SIDE, true, begin, take_row, load}, .height = height};
    gz_shape *terrain = NULL;
    if (!gz_bytes_start_with(file->bytes, GZ_PNG_SIGNATURE)) {
        gz_load_fail(load, "it is not a PNG");
    } else if (gz_decode_png(file->bytes, &map.sink)) {
        gz_terrain_def def = {map.columns, map.rows, spacing, map.heights};
        gz_load_check(load, gz_terrain_create(load->allocator, &def, &terrain));
    }
    gz_free(load->allocator, map.heights, size_of(&map));
    return terrain;
}
