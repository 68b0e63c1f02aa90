// What a BSP holds.
#ifndef GZ_GEOMETRY_BSP_H
#define GZ_GEOMETRY_BSP_H

#include "geometry/solid.h"

#include <graze/bsp.h>

/// Convex polygons, and the corners that they index.
typedef struct gz_polygons {
    GZ_ARRAY(gz_bsp_piece) pieces;
    GZ_ARRAY(gz_vec3) corners;
} gz_polygons;

struct gz_bsp {
    const gz_allocator *allocator;
    const gz_shape *mesh;
    GZ_ARRAY(gz_bsp_node) nodes;
    gz_polygons polygons;
    gz_solid solid;
    GZ_ARRAY(uint32_t) found;
    GZ_ARRAY(bool) listed; ///< For each triangle; all false between queries.
};

/// How far a point is in front of a plane.
static inline double gz_height_above(gz_half_space plane, gz_vec3 point) {
    return gz_dot(plane.normal, point) - plane.offset;
}

/// Fills in the nodes and polygons. @return GZ_OK, GZ_TOO_MANY or GZ_NO_MEMORY.
gz_status gz_bsp_build(gz_bsp *bsp);

#endif
