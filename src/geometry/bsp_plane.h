// Choosing the plane that divides a set of pieces.
#ifndef GZ_GEOMETRY_BSP_PLANE_H
#define GZ_GEOMETRY_BSP_PLANE_H

#include "geometry/bsp.h"

typedef enum gz_side { GZ_IN_PLANE, GZ_BEHIND, GZ_IN_FRONT, GZ_ACROSS } gz_side;

typedef struct gz_divider {
    gz_half_space plane;
    double thickness;  ///< A point this near is in the plane.
    uint32_t triangle; ///< The one that it is the plane of, or GZ_NO_INDEX.
} gz_divider;

static inline gz_side gz_side_of_height(const gz_divider *divider, double height) {
    return (height < -divider->thickness) * GZ_BEHIND | (height > divider->thickness) * GZ_IN_FRONT;
}

static inline gz_side gz_side_of_piece(const gz_divider *divider, gz_bsp_piece piece,
                                       const gz_vec3 *corners) {
    if (piece.triangle == divider->triangle) return GZ_IN_PLANE;
    gz_side side = GZ_IN_PLANE;
    for (uint32_t i = 0; i < piece.corner_count; i++)
        side |= gz_side_of_height(divider,
                                  gz_height_above(divider->plane, corners[piece.first_corner + i]));
    return side;
}

/// A divider that leaves fewer than `count` pieces on each side. They lie within `bounds`.
gz_divider gz_choose_divider(const gz_shape *mesh, const gz_bsp_piece *pieces, size_t count,
                             const gz_vec3 *corners, gz_aabb bounds);

#endif
