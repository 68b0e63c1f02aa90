// Exact orientation of points whose coordinates are whole numbers up to GZ_LATTICE_REACH. Doubles
// give the leading bits of each result, and integers that wrap give the last 64.
#ifndef GZ_GEOMETRY_LATTICE_H
#define GZ_GEOMETRY_LATTICE_H

#include <graze/math.h>

#define GZ_LATTICE_REACH 0x1p40

/// The nearest whole number, without a call to libm.
static inline double gz_whole(double x) { return (x + 0x1.8p52) - 0x1.8p52; }

static inline gz_vec3 gz_lattice_point(gz_vec3 v) {
    return gz_v3(gz_whole(v.x), gz_whole(v.y), gz_whole(v.z));
}

static inline uint64_t gz_low_bits(double whole) { return (uint64_t)(int64_t)whole; }

/// The whole number nearest to `estimate` that ends in `low_bits`, rounded to a double.
static inline double gz_mend(double estimate, uint64_t low_bits) {
    double low = (double)(int64_t)low_bits;
    return low + 0x1p64 * gz_whole((estimate - low) * 0x1p-64);
}

typedef struct gz_area {
    gz_vec3 vector; ///< The cross product of two edges, true to its last digit however thin.
    uint64_t low[3];
} gz_area;

static inline gz_area gz_lattice_area(gz_vec3 a, gz_vec3 b, gz_vec3 c) {
    const gz_vec3 u = gz_sub(b, a), v = gz_sub(c, a), rough = gz_cross(u, v);
    const uint64_t ux = gz_low_bits(u.x), uy = gz_low_bits(u.y), uz = gz_low_bits(u.z);
    const uint64_t vx = gz_low_bits(v.x), vy = gz_low_bits(v.y), vz = gz_low_bits(v.z);
    const uint64_t x = uy * vz - uz * vy, y = uz * vx - ux * vz, z = ux * vy - uy * vx;
    return (gz_area){{gz_mend(rough.x, x), gz_mend(rough.y, y), gz_mend(rough.z, z)}, {x, y, z}};
}

static inline uint64_t gz_low_dot(const gz_area *area, gz_vec3 v) {
    return area->low[0] * gz_low_bits(v.x) + area->low[1] * gz_low_bits(v.y) +
           area->low[2] * gz_low_bits(v.z);
}

/// Above 0 exactly when a, b and c run anticlockwise as seen from `eye`; 0 when it is in their
/// plane.
static inline double gz_lattice_volume(gz_vec3 a, gz_vec3 b, gz_vec3 c, gz_vec3 eye) {
    const gz_area area = gz_lattice_area(a, b, c);
    // In one piece, the estimate could be too far out to mend.
    const gz_vec3 offset = gz_sub(eye, a), high = gz_lattice_point(gz_scale(offset, 0x1p-20));
    const double most = 0x1p20 * gz_mend(gz_dot(area.vector, high), gz_low_dot(&area, high));
    const double rest = gz_dot(area.vector, gz_add_scaled(offset, high, -0x1p20));
    return gz_mend(most + rest, gz_low_dot(&area, offset));
}

#endif
