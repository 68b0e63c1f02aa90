// Bounding boxes and spheres of vertex arrays and of transformed shapes.
#include "geometry/enclose.h"
#include "geometry/fit.h"
#include "geometry/frame.h"
#include "geometry/plane.h"
#include "geometry/vertices.h"

gz_status gz_vertices_bounding_box(gz_vertices vertices, gz_aabb *out) {
    if (vertices.count == 0) return GZ_EMPTY;
    if (gz_stride_or_packed(vertices.stride) < GZ_PACKED_STRIDE) return GZ_BAD_SIZE;
    gz_aabb box = gz_aabb_empty();
    for (size_t i = 0; i < vertices.count; i++) {
        gz_vec3 vertex = gz_vertex_at(&vertices, i);
        if (!gz_in_range(vertex)) return GZ_BAD_NUMBER;
        box = gz_aabb_include(box, vertex);
    }
    *out = box;
    return GZ_OK;
}

static void show_vertices(const void *source, gz_farthest *farthest) {
    const gz_vertices *vertices = source;
    for (size_t i = 0; i < vertices->count; i++)
        gz_farthest_show(farthest, gz_vertex_at(vertices, i));
}

gz_status gz_vertices_bounding_sphere(gz_vertices vertices, gz_sphere *out) {
    gz_aabb unused;
    gz_status status = gz_vertices_bounding_box(vertices, &unused);
    if (status == GZ_OK) *out = gz_smallest_sphere(show_vertices, &vertices);
    return status;
}

static void gauge_vertices(const void *source, gz_gauge *gauge) {
    const gz_vertices *vertices = source;
    for (size_t i = 0; i < vertices->count; i++) gz_gauge_show(gauge, gz_vertex_at(vertices, i));
}

gz_status gz_vertices_oriented_box(gz_vertices vertices, gz_oriented_box *out) {
    gz_aabb unused;
    gz_status status = gz_vertices_bounding_box(vertices, &unused);
    if (status == GZ_OK) *out = gz_fit_box(gauge_vertices, &vertices, gz_quat_identity());
    return status;
}

/// A shape scaled and turned about its origin. The translation is added last, to keep the digits.
typedef struct stretched {
    const gz_shape *shape;
    gz_frame axes;
    gz_vec3 scale, position;
} stretched;

static gz_status stretch(const gz_shape *shape, const gz_transform *transform, stretched *out) {
    gz_transform t = transform ? *transform : (gz_transform){.scale = gz_splat(1)};
    if (gz_pose_check(&t.pose) != GZ_OK || !gz_in_range(t.scale)) return GZ_BAD_NUMBER;
    if (shape->kind == GZ_PLANE) return GZ_NO_MEANING;
    gz_frame turned = gz_frame_of(t.pose);
    gz_frame axes = {gz_splat(0), gz_scale(turned.x, t.scale.x), gz_scale(turned.y, t.scale.y),
                     gz_scale(turned.z, t.scale.z)};
    *out = (stretched){shape, axes, t.scale, t.pose.position};
    return GZ_OK;
}

static gz_aabb core_box(const gz_shape *primitive) {
    return (gz_aabb){gz_negate(primitive->half), primitive->half};
}

static gz_aabb gauged_box(const stretched *s) {
    gz_gauge gauge = {.axes = gz_frame_at(gz_splat(0))};
    for (int face = 0; face < 6; face++) gauge.reach[face] = -INFINITY;
    gz_gauge_shape(&gauge, s->shape, &s->axes);
    const double *reach = gauge.reach;
    return (gz_aabb){gz_sub(gz_splat(0), gz_v3(reach[3], reach[4], reach[5])),
                     {reach[0], reach[1], reach[2]}};
}

gz_status gz_shape_bounding_box(const gz_shape *shape, const gz_transform *transform,
                                gz_aabb *out) {
    stretched s;
    gz_status status = stretch(shape, transform, &s);
    if (status != GZ_OK) return status;
    bool stored = !transform && shape->kind != GZ_COMPOUND;
    gz_aabb box = stored ? gz_shape_bounds(shape) : gauged_box(&s);
    *out = (gz_aabb){gz_add(box.min, s.position), gz_add(box.max, s.position)};
    return GZ_OK;
}

/// A primitive is symmetric about its origin, so this is the radius of its smallest sphere.
static double primitive_reach(const stretched *s) {
    const gz_shape *shape = s->shape;
    if (shape->radius == 0) return gz_length(gz_mul(shape->half, s->scale));

    // The farthest point is on a cap: at its pole, unless the cap is stretched more across than
    // along.
    double along = fabs(s->scale.y), across = gz_max(fabs(s->scale.x), fabs(s->scale.z));
    double half = shape->half.y, radius = shape->radius;
    double excess = radius * (across * across - along * along), pull = along * along * half;
    if (excess <= pull) return along * (half + radius);
    double cosine = pull / excess;
    return gz_length(
        gz_v3(across * radius * sqrt(1 - cosine * cosine), along * (half + radius * cosine), 0));
}

static void show_stretched(const void *source, gz_farthest *farthest) {
    const stretched *s = source;
    gz_show_shape(farthest, s->shape, &s->axes);
}

gz_status gz_shape_bounding_sphere(const gz_shape *shape, const gz_transform *transform,
                                   gz_sphere *out) {
    stretched s;
    gz_status status = stretch(shape, transform, &s);
    if (status != GZ_OK) return status;
    gz_sphere sphere = {gz_splat(0), 0};
    if (gz_kind_of(shape)->primitive) {
        sphere.radius = primitive_reach(&s);
    } else if (shape->kind == GZ_CYLINDER || shape->kind == GZ_STRETCHED) { // Symmetric too.
        gz_farthest farthest = {0};
        show_stretched(&s, &farthest);
        sphere.radius = sqrt(farthest.squared);
    } else {
        sphere = gz_smallest_sphere(show_stretched, &s);
    }
    *out = (gz_sphere){gz_add(sphere.center, s.position), sphere.radius};
    return GZ_OK;
}

static void gauge_stretched(const void *source, gz_gauge *gauge) {
    const stretched *s = source;
    gz_gauge_shape(gauge, s->shape, &s->axes);
}

gz_status gz_shape_oriented_box(const gz_shape *shape, const gz_transform *transform,
                                gz_oriented_box *out) {
    stretched s;
    gz_status status = stretch(shape, transform, &s);
    if (status != GZ_OK) return status;
    gz_quat own = transform ? gz_quat_normalize(transform->pose.rotation) : gz_quat_identity();
    gz_vec3 size = gz_mul(gz_scale(gz_shape_bounds(shape).max, 2), gz_abs(s.scale));
    bool is_own_box = gz_kind_of(shape)->primitive || shape->kind == GZ_CYLINDER;
    *out = is_own_box ? (gz_oriented_box){.size = size, .rotation = own}
                      : gz_fit_box(gauge_stretched, &s, own);
    out->center = gz_add(out->center, s.position);
    return GZ_OK;
}

gz_aabb gz_turned_bounds(const gz_shape *shape, gz_quat rotation) {
    if (shape->kind == GZ_PLANE)
        return gz_half_space_bounds(gz_rotate(rotation, gz_plane_normal(shape)));
    gz_frame turned = gz_frame_of((gz_pose){.rotation = rotation});
    gz_aabb core = gz_kind_of(shape)->primitive ? core_box(shape) : gz_compiled(shape)->bounds;
    return gz_aabb_expand(gz_frame_bounds(&turned, core), shape->radius);
}
