// The farthest vertex of a hull. Floats find those that could be, and doubles choose among them.
#include "geometry/hull.h"

GZ_INLINE gz_wide heights_of(const gz_hull *hull, size_t row, gz_wide3 direction) {
    gz_wide3 points = {gz_wide_load(hull->rows[row][0]), gz_wide_load(hull->rows[row][1]),
                       gz_wide_load(hull->rows[row][2])};
    return gz_wide3_dot(points, direction);
}

gz_vec3 GZ_KERNEL(gz_support_hull)(const gz_convex *convex, gz_vec3 direction) {
    const gz_hull *hull = convex->data;
    const size_t rows = (hull->base.vertex_count + GZ_LANES - 1) / GZ_LANES;
    const gz_vec3 local = gz_frame_unturn(&convex->frame, direction);
    const gz_wide3 wide = gz_wide3_splat((float)local.x, (float)local.y, (float)local.z);

    gz_wide top = gz_wide_splat(-INFINITY);
    for (size_t row = 0; row < rows; row++) top = gz_wide_max(heights_of(hull, row, wide), top);
    float error = (float)(0x1p-20 * gz_dot(gz_abs(local), convex->half)) + 1e-29F;
    top = gz_wide_greatest(top) - error;

    gz_vec3 best = gz_splat(0);
    double best_height = -INFINITY;
    for (size_t first = 0; first < rows; first += 4) {
        unsigned near_top = 0; // Four rows share a mask, so that most hulls take one branch.
        for (size_t row = first; row < rows && row < first + 4; row++)
            near_top |= gz_mask_bits(gz_wide_le(top, heights_of(hull, row, wide)))
                        << row % 4 * GZ_LANES;
        while (near_top) {
            gz_vec3 point = gz_hull_point(hull, first * GZ_LANES + (size_t)gz_take_lane(&near_top));
            double height = gz_dot(point, local);
            if (height <= best_height) continue;
            best = point;
            best_height = height;
        }
    }
    return gz_frame_point(&convex->frame, best);
}
