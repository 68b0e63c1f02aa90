// The nearest point that keeps to the free side of a few planes: how a body slides, and how it
// leaves an overlap.
#ifndef GZ_WORLD_PLANES_H
#define GZ_WORLD_PLANES_H

#include <graze/math.h>

enum { GZ_MAX_PLANES = 8 };

/// Each admits the points p with dot(normal, p) >= offset. Normals have unit length.
typedef struct gz_planes {
    gz_vec3 normals[GZ_MAX_PLANES];
    double offsets[GZ_MAX_PLANES];
    int count;
} gz_planes;

/// Once full, it takes the place of the newest.
static inline void gz_add_plane(gz_planes *planes, gz_vec3 normal, double offset) {
    if (planes->count < GZ_MAX_PLANES) planes->count++;
    planes->normals[planes->count - 1] = normal;
    planes->offsets[planes->count - 1] = offset;
}

/// False, with `out` zero, if they admit no point.
bool gz_nearest_admitted(const gz_planes *planes, gz_vec3 point, gz_vec3 *out);

/// What is left of a motion that planes through the origin hold back.
static inline gz_vec3 gz_slide_along(const gz_planes *planes, gz_vec3 motion) {
    gz_nearest_admitted(planes, motion, &motion);
    return motion;
}

/// After a leg longer than `near`, drops the planes that it led away from.
void gz_leave_planes(gz_planes *planes, gz_vec3 leg, double near);

#endif
