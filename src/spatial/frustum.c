#include <graze/frustum.h>

#include "base/memory.h"

// The least that dot(axis, p) can be in the box. Working from a corner, not from the centre and
// size, keeps a box that is huge along one axis exact along the others.
static double lowest_along(gz_vec3 axis, gz_aabb box) {
    gz_vec3 terms = gz_min_each(gz_mul(axis, box.min), gz_mul(axis, box.max));
    return terms.x + terms.y + terms.z;
}

static double highest_along(gz_vec3 axis, gz_aabb box) {
    gz_vec3 terms = gz_max_each(gz_mul(axis, box.min), gz_mul(axis, box.max));
    return terms.x + terms.y + terms.z;
}

static bool separates(gz_vec3 axis, const gz_frustum *frustum, gz_aabb box) {
    double lowest = INFINITY, highest = -INFINITY;
    for (size_t i = 0; i < GZ_COUNT_OF(frustum->corners); i++) {
        double along = gz_dot(axis, frustum->corners[i]);
        lowest = gz_min(lowest, along);
        highest = gz_max(highest, along);
    }
    return lowest_along(axis, box) > highest || highest_along(axis, box) < lowest;
}

// The separating axes that the frustum's planes leave: the box's own, alone and crossed with edges.
static bool apart_past_an_edge(const gz_frustum *frustum, gz_aabb box) {
    static const gz_vec3 box_axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    static const int edges[][2] = {{0, 4}, {1, 5}, {2, 6}, {3, 7}, {4, 5}, {4, 6}};
    for (size_t a = 0; a < GZ_COUNT_OF(box_axes); a++) {
        if (separates(box_axes[a], frustum, box)) return true;
        for (size_t e = 0; e < GZ_COUNT_OF(edges); e++) {
            gz_vec3 edge = gz_sub(frustum->corners[edges[e][1]], frustum->corners[edges[e][0]]);
            if (separates(gz_cross(box_axes[a], edge), frustum, box)) return true;
        }
    }
    return false;
}

gz_containment gz_frustum_classify(const gz_frustum *frustum, gz_aabb box) {
    box = (gz_aabb){gz_sub(box.min, frustum->origin), gz_sub(box.max, frustum->origin)};
    int planes_crossed = 0;
    for (size_t i = 0; i < GZ_COUNT_OF(frustum->planes); i++) {
        gz_half_space plane = frustum->planes[i];
        if (lowest_along(plane.normal, box) > plane.offset) return GZ_OUTSIDE;
        planes_crossed += highest_along(plane.normal, box) > plane.offset;
    }
    if (planes_crossed == 0) return GZ_INSIDE;
    // With one plane crossed, the part of the box behind it is behind all six.
    return planes_crossed > 1 && apart_past_an_edge(frustum, box) ? GZ_OUTSIDE : GZ_CROSSING;
}

gz_frustum gz_frustum_to_local(const gz_frustum *frustum, gz_pose pose) {
    gz_frustum local = *frustum;
    pose.rotation = gz_quat_normalize(pose.rotation);
    local.origin = gz_pose_to_local(pose, frustum->origin);
    for (size_t i = 0; i < GZ_COUNT_OF(local.planes); i++)
        local.planes[i].normal = gz_unrotate(pose.rotation, frustum->planes[i].normal);
    for (size_t i = 0; i < GZ_COUNT_OF(local.corners); i++)
        local.corners[i] = gz_unrotate(pose.rotation, frustum->corners[i]);
    return local;
}
