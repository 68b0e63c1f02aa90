// Visits the triangles of a mesh or a terrain that lie near a box, nearer ones tending to come
// first.
#ifndef GZ_GEOMETRY_SEARCH_H
#define GZ_GEOMETRY_SEARCH_H

#include "geometry/shape.h"

/// All in the surface's frame. A caller embeds it at the start of a struct of its own.
typedef struct gz_search {
    gz_aabb box;
    double reach; ///< Triangles farther than this from `box` may be skipped. `visit` may lower it.

    /// Returns true to end the search.
    bool (*visit)(struct gz_search *search, const gz_vec3 corners[3], uint32_t triangle);

    /// Optional: false skips the triangles within `bounds`.
    bool (*admits)(struct gz_search *search, gz_aabb bounds);

    /// Optional: the shape whose core is in `box`. Triangles farther than `reach` from that core
    /// may then be skipped too.
    const struct gz_convex *convex;
} gz_search;

/// Whether a visit ended the search. A triangle within the touching tolerance of the surface's own
/// coordinates counts as in reach.
static inline bool gz_search_triangles(const gz_shape *surface, gz_search *search) {
    return gz_kind_of(surface)->search(surface, search);
}

#endif
