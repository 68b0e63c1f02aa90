#include "geometry/look.h"

#include "geometry/mesh.h"

gz_look *gz_look_create(const gz_allocator *allocator) {
    gz_look *look = gz_allocate(allocator, sizeof *look);
    if (!look) return NULL;
    look->allocator = allocator;
    atomic_init(&look->references, 1);
    return look;
}

void gz_look_release(gz_look *look) {
    if (!look || atomic_fetch_sub(&look->references, 1) > 1) return;
    const gz_allocator *allocator = look->allocator;
    for (size_t i = 0; i < look->textures.count; i++)
        gz_free(allocator, look->textures.items[i], look->textures.items[i]->bytes);
    GZ_RELEASE(allocator, look->textures);
    GZ_RELEASE(allocator, look->runs);
    GZ_RELEASE(allocator, look->indices);
    GZ_RELEASE(allocator, look->vertices);
    gz_free(allocator, look, sizeof *look);
}

const gz_look_run *gz_look_run_at(const gz_look *look, size_t triangle) {
    size_t low = 0, high = look->runs.count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (look->runs.items[middle].end <= triangle)
            low = middle + 1;
        else
            high = middle;
    }
    return &look->runs.items[low];
}

void gz_mesh_set_look(gz_shape *mesh, gz_look *look, gz_vec3 scale) {
    if (look) atomic_fetch_add(&look->references, 1);
    ((gz_mesh *)mesh)->look = look;
    ((gz_mesh *)mesh)->look_scale = scale;
}

const gz_look *gz_shape_look(const gz_shape *shape) {
    return shape->kind == GZ_MESH ? ((const gz_mesh *)shape)->look : NULL;
}

gz_look_vertex gz_mesh_look_at(const gz_shape *mesh, size_t triangle, int corner) {
    const gz_look *look = gz_shape_look(mesh);
    gz_vec3 scale = ((const gz_mesh *)mesh)->look_scale;
    if (scale.x * scale.y * scale.z < 0) corner = (3 - corner) % 3;
    gz_look_vertex vertex = look->vertices.items[look->indices.items[3 * triangle + corner]];
    for (int axis = 0; axis < 3; axis++) vertex.normal[axis] /= (float)gz_component(scale, axis);
    return vertex;
}
