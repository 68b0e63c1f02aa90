/// @file
/// Terrain: a grid of heights, centred in X and Z, with a quadtree over its cells.
#ifndef GRAZE_TERRAIN_H
#define GRAZE_TERRAIN_H

#include <graze/shape.h>

#define GZ_MAX_TERRAIN_SIDE 16385

typedef struct gz_terrain_def {
    uint32_t columns, rows; ///< Samples along X and Z: 2 to GZ_MAX_TERRAIN_SIDE.
    double spacing;
    const float *heights; ///< Sample (i, k) is `heights[k * columns + i]`. Copied.
} gz_terrain_def;

/// A cell splits along (i + 1, k)-(i, k + 1). Fails as the constructors of shape.h do.
GZ_API gz_status gz_terrain_create(const gz_allocator *allocator, const gz_terrain_def *def,
                                   gz_shape **out);

#endif
