/// @file
/// Stateless questions about placed shapes. Shapes are closed: touching counts as overlap.
///
/// None allocates. Each returns GZ_BAD_NUMBER for a pose that is not finite.
#ifndef GRAZE_QUERY_H
#define GRAZE_QUERY_H

#include <graze/shape.h>

/// Stands in a field of gz_hit that does not apply to what was hit.
#define GZ_NO_INDEX UINT32_MAX

typedef struct gz_hit {
    double distance;
    gz_vec3 point;
    gz_vec3 normal;    ///< Unit, out of what was hit; on a surface, towards the side hit.
    double fraction;   ///< Of a sweep's motion.
    double depth;      ///< Of a sweep that begins inside, for which `normal` is the way out.
    double u, v;       ///< On a triangle (a, b, c), `point` is a + u (b - a) + v (c - a).
    uint32_t triangle; ///< Of a triangle, mesh or terrain, from 0.
    uint32_t tile;     ///< Of a terrain: cell (i, k) is `k * (columns - 1) + i`.
    uint32_t piece;    ///< Of a compound: an index into gz_compound_pieces.
    bool inside;       ///< It began inside a solid, and `distance` is 0.
} gz_hit;

typedef struct gz_contact {
    double distance;           ///< Negative is the depth of penetration.
    gz_vec3 normal;            ///< The way `a` must move to leave `b`.
    gz_vec3 point_a, point_b;  ///< The closest or deepest point of each.
    uint32_t piece_a, piece_b; ///< As in gz_hit.
} gz_contact;

/// @return GZ_OK if the two overlap or touch, or GZ_MISS.
GZ_API gz_status gz_overlaps(const gz_placed *a, const gz_placed *b);

/// The gap between two shapes, or minus how deep they overlap. It is at most 0 exactly when they
/// overlap. Two meshes or terrains have no depth, so theirs is 0 when they cross.
/// @return GZ_OK, or GZ_NO_MEANING for two planes.
GZ_API gz_status gz_distance(const gz_placed *a, const gz_placed *b, double *out);

/// The distance with its direction and its two ends. Against a compound it is that of the nearest
/// or deepest piece. A mesh or terrain gives the normal of its surface, never of an inner edge.
/// @return GZ_OK, or GZ_NO_MEANING for two planes, or two shapes that are or hold a mesh or
/// terrain.
GZ_API gz_status gz_find_contact(const gz_placed *a, const gz_placed *b, gz_contact *out);

/// The first point of `target` along a ray. No ray slips between triangles that share an edge.
/// @return GZ_OK, GZ_MISS, or a status of gz_ray_check.
GZ_API gz_status gz_raycast(const gz_placed *target, const gz_ray *ray, gz_hit *out);

/// The first point of `b` that `a` runs into as it moves. One that only grazes `b`, or starts in
/// mere contact and moves along or away, misses. @return GZ_OK, GZ_MISS or GZ_NO_MEANING.
GZ_API gz_status gz_sweep_against(const gz_placed *a, gz_vec3 motion, const gz_placed *b,
                                  gz_hit *out);

#endif
