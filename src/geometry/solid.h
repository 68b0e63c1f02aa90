// The inside of a closed mesh.
#ifndef GZ_GEOMETRY_SOLID_H
#define GZ_GEOMETRY_SOLID_H

#include "base/sort.h"
#include "geometry/shells.h"

typedef struct gz_solid {
    const gz_allocator *allocator;
    const gz_shape *mesh;  ///< Borrowed.
    gz_shells shells;      ///< Empty if the mesh is not closed.
    GZ_ARRAY(bool) hollow; ///< For each shell, whether it bounds a cavity.
    gz_sort_list around;   ///< Keyed by the shells round the last point asked about.
} gz_solid;

/// False when out of memory. Release it either way.
bool gz_solid_init(gz_solid *solid, const gz_allocator *allocator, const gz_shape *mesh);
void gz_solid_release(gz_solid *solid);

/// Needs a closed mesh. @return GZ_OK, GZ_MISS or GZ_NO_MEMORY.
gz_status gz_solid_contains(gz_solid *solid, gz_vec3 point);

#endif
