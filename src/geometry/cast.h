// A convex shape moving in a straight line, and the first thing that it runs into.
#ifndef GZ_GEOMETRY_CAST_H
#define GZ_GEOMETRY_CAST_H

#include "base/cpu.h"
#include "geometry/convex.h"

/// All in the frame of what it is cast at.
typedef struct gz_cast {
    gz_convex convex; ///< Where it starts.
    gz_vec3 motion;
    double limit;   ///< The fraction of the motion that matters. Each hit lowers it.
    bool may_leave; ///< As in gz_sweep.

    bool found;
    double fraction;
    double depth; ///< Above 0 if it starts inside.
    gz_vec3 normal, point;
    uint32_t triangle;
} gz_cast;

/// Each keeps the hit if it is the first so far. The caller may know of none before `earliest`.
void gz_cast_at_convex(gz_cast *cast, const gz_convex *target, uint32_t triangle, double earliest);
void gz_cast_at_triangle(gz_cast *cast, const gz_vec3 corners[3], uint32_t triangle,
                         double earliest);

GZ_DECLARE_KERNEL(void, gz_cast_at_surface, (gz_cast * cast, const gz_shape *surface));

#endif
