// What every kind of shape has in common.
#ifndef GZ_GEOMETRY_SHAPE_H
#define GZ_GEOMETRY_SHAPE_H

#include <graze/shape.h>

#include <stdatomic.h>

/// A sphere, capsule or box is no more than this: a box of half sizes `half`, grown by `radius`.
/// Other kinds begin with it.
struct gz_shape {
    const gz_allocator *allocator;
    atomic_uint references;
    gz_shape_kind kind;
    gz_vec3 half;
    double radius;
};

#endif
