// The life of a shape, and the kinds that need no more than a few numbers.
#include "geometry/shape.h"

#include "base/memory.h"
#include "geometry/frame.h"

static gz_shape *create(const gz_allocator *allocator, gz_shape_kind kind, size_t size) {
    gz_shape *shape = gz_allocate(allocator, size);
    if (!shape) return NULL;
    shape->allocator = allocator;
    shape->kind = kind;
    atomic_init(&shape->references, 1);
    return shape;
}

void *gz_compiled_create(const gz_allocator *allocator, gz_shape_kind kind, size_t size,
                         gz_aabb bounds) {
    gz_compiled_shape *compiled = (gz_compiled_shape *)create(allocator, kind, size);
    if (!compiled) return NULL;
    compiled->shape.half = gz_aabb_magnitude(bounds);
    compiled->bounds = bounds;
    compiled->size = size;
    return compiled;
}

/// A box with corners rounded to `radius`, which measures `size` overall.
static gz_status create_primitive(const gz_allocator *allocator, gz_shape_kind kind, gz_vec3 size,
                                  double radius, gz_shape **out) {
    *out = NULL;
    gz_vec3 half = gz_sub(gz_scale(size, 0.5), gz_splat(radius));
    if (!gz_in_range(size)) return GZ_BAD_NUMBER;
    if (radius < 0 || half.x < 0 || half.y < 0 || half.z < 0) return GZ_BAD_SIZE;

    gz_shape *shape = create(allocator, kind, sizeof *shape);
    if (!shape) return GZ_NO_MEMORY;
    shape->half = half;
    shape->radius = radius;
    *out = shape;
    return GZ_OK;
}

gz_status gz_sphere_create(const gz_allocator *allocator, double radius, gz_shape **out) {
    return create_primitive(allocator, GZ_SPHERE, gz_splat(2 * radius), radius, out);
}

gz_status gz_box_create(const gz_allocator *allocator, gz_vec3 size, gz_shape **out) {
    return create_primitive(allocator, GZ_BOX, size, 0, out);
}

gz_status gz_capsule_create(const gz_allocator *allocator, double radius, double height,
                            gz_shape **out) {
    gz_vec3 size = gz_v3(2 * radius, height, 2 * radius);
    return create_primitive(allocator, GZ_CAPSULE, size, radius, out);
}

gz_status gz_cylinder_create(const gz_allocator *allocator, double radius, double height,
                             gz_shape **out) {
    *out = NULL;
    gz_vec3 half = gz_v3(radius, height / 2, radius);
    if (!gz_in_range(gz_scale(half, 2))) return GZ_BAD_NUMBER;
    if (radius < 0 || height < 0) return GZ_BAD_SIZE;
    *out = gz_compiled_create(allocator, GZ_CYLINDER, sizeof(gz_compiled_shape),
                              (gz_aabb){gz_sub(gz_splat(0), half), half});
    return *out ? GZ_OK : GZ_NO_MEMORY;
}

gz_status gz_triangle_create(const gz_allocator *allocator, const gz_vec3 corners[3],
                             gz_shape **out) {
    *out = NULL;
    for (int i = 0; i < 3; i++)
        if (!gz_in_range(corners[i])) return GZ_BAD_NUMBER;

    gz_triangle_shape *triangle =
        gz_compiled_create(allocator, GZ_TRIANGLE, sizeof *triangle, gz_points_bounds(corners, 3));
    if (!triangle) return GZ_NO_MEMORY;
    triangle->base.triangle_count = 1;
    triangle->base.vertex_count = 3;
    for (int i = 0; i < 3; i++) triangle->corners[i] = corners[i];
    *out = &triangle->base.shape;
    return GZ_OK;
}

gz_shape *gz_shape_retain(const gz_shape *shape) {
    gz_shape *counted = (gz_shape *)shape;
    atomic_fetch_add_explicit(&counted->references, 1, memory_order_relaxed);
    return counted;
}

void gz_shape_release(const gz_shape *shape) {
    gz_shape *counted = (gz_shape *)shape;
    if (!shape || atomic_fetch_sub_explicit(&counted->references, 1, memory_order_acq_rel) > 1)
        return;
    const gz_kind *kind = gz_kind_of(shape);
    if (kind->finish) kind->finish(counted);
    gz_free(shape->allocator, counted, kind->primitive ? sizeof *shape : gz_compiled(shape)->size);
}

gz_shape_kind gz_shape_kind_of(const gz_shape *shape) { return shape->kind; }

gz_aabb gz_shape_bounds(const gz_shape *shape) {
    if (!gz_kind_of(shape)->primitive) return gz_compiled(shape)->bounds;
    return gz_aabb_expand((gz_aabb){gz_sub(gz_splat(0), shape->half), shape->half}, shape->radius);
}

size_t gz_shape_triangle_count(const gz_shape *shape) {
    return gz_kind_of(shape)->primitive ? 0 : gz_compiled(shape)->triangle_count;
}

gz_status gz_shape_triangles(const gz_shape *shape, size_t first, size_t count, gz_vec3 *corners) {
    size_t total = gz_shape_triangle_count(shape);
    if (first > total || count > total - first) return GZ_BAD_INDEX;
    for (size_t i = 0; i < count; i++)
        gz_kind_of(shape)->triangle(shape, (uint32_t)(first + i), &corners[3 * i]);
    return GZ_OK;
}
