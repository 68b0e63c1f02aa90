// A sphere or capsule against a triangle, in closed form. Levels are made of the one and characters
// and bullets of the others, so this is where they spend their time.
#include "geometry/difference.h"

/// From the nearest point of a triangle to that of a segment, whose middle is the origin.
typedef struct gap {
    gz_vec3 from, across;
    double squared;
} gap;

// After Ericson, "Real-Time Collision Detection" (2005), 5.1.9. `half` runs to an end of the
// segment.
static gap gap_from_edge(gz_vec3 half, gz_vec3 start, gz_vec3 edge) {
    double half_squared = gz_length_squared(half), edge_squared = gz_length_squared(edge);
    double along = 0;
    if (half_squared > 0) {
        gz_vec3 both = gz_cross(half, edge);
        double area = gz_length_squared(both);
        along = area > 0 ? gz_clamp(gz_dot(gz_cross(start, edge), both) / area, -1, 1) : 0;
    }
    double share =
        edge_squared > 0
            ? gz_clamp(gz_dot(gz_sub(gz_scale(half, along), start), edge) / edge_squared, 0, 1)
            : 0;
    gz_vec3 from = gz_add_scaled(start, edge, share);
    if (half_squared > 0) along = gz_clamp(gz_dot(from, half) / half_squared, -1, 1);
    gz_vec3 across = gz_sub(gz_scale(half, along), from);
    return (gap){from, across, gz_length_squared(across)};
}

static gap gap_from_triangle(gz_vec3 half, const gz_vec3 corners[3], const gz_vec3 edges[3]) {
    gz_vec3 normal = gz_cross(edges[0], edges[1]);
    double area = gz_length_squared(normal), height = gz_dot(normal, corners[0]),
           rise = gz_dot(normal, half);
    bool sliver = area <= 1e-14 * gz_length_squared(edges[0]) * gz_length_squared(edges[1]);
    double along = rise != 0 ? gz_clamp(height / rise, -1, 1) : 0; // Where it is nearest the plane.

    bool over_face = !sliver, faces[3];
    for (int i = 0; i < 3; i++) {
        gz_vec3 outward = gz_cross(edges[i], normal);
        double middle = -gz_dot(outward, corners[i]), lean = gz_dot(outward, half);
        over_face &= middle + lean * along <= 0;
        faces[i] = sliver || middle + fabs(lean) > 0;
    }
    if (over_face) {
        gz_vec3 across = gz_scale(normal, (rise * along - height) / area);
        return (gap){gz_sub(gz_scale(half, along), across), across, gz_length_squared(across)};
    }
    gap least = {.squared = INFINITY};
    for (int i = 0; i < 3; i++) {
        if (!faces[i]) continue;
        gap found = gap_from_edge(half, corners[i], edges[i]);
        if (found.squared < least.squared) least = found;
    }
    return least;
}

bool gz_segment_from_triangle(const gz_difference *pair, gz_separation *out) {
    const gz_convex *a = pair->a, *b = pair->b;
    if (b->support != gz_support_corners ||
        (a->support != gz_support_point && a->support != gz_support_segment))
        return false;
    const gz_vec3 *given = b->data;
    gz_vec3 middle = gz_frame_unturn(&b->frame, gz_sub(a->frame.origin, b->frame.origin));
    gz_vec3 half = gz_frame_unturn(&b->frame, gz_scale(a->frame.y, a->half.y)), corners[3],
            edges[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = gz_sub(given[i], middle);
        edges[i] = gz_sub(given[(i + 1) % 3], given[i]);
    }
    gap found = gap_from_triangle(half, corners, edges);
    double distance = sqrt(found.squared);
    if (!(distance > 0x1p-20 * pair->scale))
        return false; // The direction would be mostly rounding.
    *out = (gz_separation){distance, gz_frame_turn(&b->frame, gz_scale(found.across, 1 / distance)),
                           gz_frame_point(&b->frame, gz_add(found.from, middle))};
    return true;
}
