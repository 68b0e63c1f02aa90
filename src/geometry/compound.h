// A compound: the parts that it was given, and a tree over the pieces that they flatten to.
#ifndef GZ_GEOMETRY_COMPOUND_H
#define GZ_GEOMETRY_COMPOUND_H

#include "geometry/placed.h"
#include "geometry/shape.h"
#include "spatial/bvh.h"

#include <graze/compound.h>

typedef struct gz_compound {
    gz_compiled_shape base;
    gz_bvh_node overall; ///< Its bounds, in lane 0.
    gz_bvh bvh;          ///< Below GZ_BVH_LEAF, a leaf is the index of a piece.
    gz_part *parts;
    size_t part_count, piece_count;
    size_t surface_triangles; ///< In all its meshes and terrains.
    int depth;
    gz_piece pieces[];
} gz_compound;

static inline const gz_compound *gz_as_compound(const gz_shape *shape) {
    return (const gz_compound *)shape;
}

/// Whether it is, or holds, a mesh or a terrain.
static inline bool gz_has_surface(const gz_shape *shape) {
    if (shape->kind == GZ_COMPOUND) return gz_as_compound(shape)->surface_triangles > 0;
    return gz_kind_of(shape)->search;
}

void gz_compound_finish(gz_shape *shape);

/// Visits the pieces near a box, or along its path, nearest first; all in the compound's frame. A
/// caller embeds it at the start of a struct of its own.
typedef struct gz_piece_search {
    gz_aabb box;
    bool moves;
    gz_vec3 motion;
    double limit; ///< A gap, or a fraction of the motion. `visit` may lower it; below 0 is the end.
    void (*visit)(struct gz_piece_search *search, const gz_placed *piece, uint32_t index);
} gz_piece_search;

GZ_DECLARE_KERNEL(void, gz_search_pieces, (const gz_compound *compound, gz_piece_search *search));

// The queries of placed.h, where the argument that is so named is a compound.
bool gz_compound_overlap(const gz_placed *other, const gz_placed *compound);
bool gz_compound_contact(const gz_placed *other, const gz_placed *compound, double limit,
                         gz_contact *out);
bool gz_compound_raycast(const gz_placed *compound, const gz_ray *ray, gz_hit *out);
bool gz_compound_nearest(const gz_placed *compound, gz_vec3 point, double limit, gz_hit *out);
bool gz_compound_sweep(const gz_sweep *sweep, const gz_placed *compound, double limit, gz_hit *out);

/// As gz_placed_sweep, where it is the moving shape that is a compound.
bool gz_sweep_pieces(const gz_sweep *sweep, const gz_placed *target, double limit, gz_hit *out);

#endif
