// The closed surfaces that a mesh is made of.
#ifndef GZ_GEOMETRY_SHELLS_H
#define GZ_GEOMETRY_SHELLS_H

#include "base/memory.h"

#include <graze/query.h>

/// For each triangle, the lowest triangle of its shell.
typedef GZ_ARRAY(uint32_t) gz_shells;

/// Leaves `out` with a count of 0 if the mesh is not closed. False when out of memory.
bool gz_find_shells(const gz_allocator *allocator, const gz_shape *mesh, gz_shells *out);

#endif
