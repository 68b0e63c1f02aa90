// Reading a caller's vertex buffer.
#ifndef GZ_GEOMETRY_VERTICES_H
#define GZ_GEOMETRY_VERTICES_H

#include <graze/shape.h>

#include <string.h>

enum { GZ_PACKED_STRIDE = 3 * sizeof(float) };

static inline size_t gz_stride_or_packed(size_t stride) {
    return stride ? stride : GZ_PACKED_STRIDE;
}

/// The buffer need not be aligned.
static inline gz_vec3 gz_vertex_at(const gz_vertices *vertices, size_t index) {
    float xyz[3];
    memcpy(xyz, (const char *)vertices->data + index * gz_stride_or_packed(vertices->stride),
           sizeof xyz);
    return gz_v3(xyz[0], xyz[1], xyz[2]);
}

#endif
