// Whether spheres, capsules and boxes touch, eight pairs at a time in single precision.
//
// Each test proves a pair apart, or proves it touching, by a margin wider than its rounding. The
// few that it cannot settle go to the exact routine, so a world always agrees with gz_overlaps.
#ifndef GZ_WORLD_PAIR_TESTS_H
#define GZ_WORLD_PAIR_TESTS_H

#include "base/wide.h"

typedef struct gz_wide_quat {
    gz_wide3 axis;
    gz_wide w;
} gz_wide_quat;

/// Eight boxes, each grown by a radius.
typedef struct gz_wide_shape {
    gz_wide_quat turn;
    gz_wide3 half;
    gz_wide radius;
} gz_wide_shape;

/// Shape `a`, seen from the frame of `b`.
typedef struct gz_wide_pair {
    gz_wide3 centre, half_a, half_b;
    gz_wide_quat turn;
    gz_wide radii, size, margin;
} gz_wide_pair;

/// Lanes in neither mask are undecided.
typedef struct gz_verdict {
    gz_mask touching, apart;
} gz_verdict;

GZ_INLINE gz_wide gz_wide3_sum(gz_wide3 v) { return v.x + v.y + v.z; }

GZ_INLINE gz_wide gz_wide3_greatest(gz_wide floor, gz_wide3 v) {
    return gz_wide_max(gz_wide_max(floor, v.x), gz_wide_max(v.y, v.z));
}

/// `offset` runs from the centre of `b` to that of `a`.
GZ_INLINE gz_wide_pair gz_relate(const gz_wide_shape *a, const gz_wide_shape *b, gz_wide3 offset) {
    gz_wide_quat p = a->turn, q = b->turn;
    gz_wide3 twice = gz_wide3_cross(offset, gz_wide3_add(q.axis, q.axis));
    gz_wide3 mixed = gz_wide3_sub(gz_wide3_scale(p.axis, q.w), gz_wide3_scale(q.axis, p.w));
    gz_wide_pair pair = {
        .centre = gz_wide3_add(gz_wide3_add(offset, gz_wide3_scale(twice, q.w)),
                               gz_wide3_cross(twice, q.axis)),
        .half_a = a->half,
        .half_b = b->half,
        .turn = {gz_wide3_add(mixed, gz_wide3_cross(p.axis, q.axis)),
                 p.w * q.w + gz_wide3_dot(p.axis, q.axis)},
        .radii = a->radius + b->radius,
    };
    pair.size = gz_wide3_sum(gz_wide3_add(a->half, b->half)) + pair.radii;
    // The last term leaves undecided what is so small that its squares would underflow.
    pair.margin = pair.size * 0x1p-18F + 1e-15F;
    return pair;
}

/// Where the rotation takes the X, Y and Z axes.
GZ_INLINE void gz_axes_of(gz_wide_quat q, gz_wide3 axes[3]) {
    gz_wide3 v = q.axis, twice = gz_wide3_add(v, v), spin = gz_wide3_scale(twice, q.w);
    gz_wide xx = v.x * twice.x, yy = v.y * twice.y, zz = v.z * twice.z;
    gz_wide xy = v.x * twice.y, yz = v.y * twice.z, zx = v.z * twice.x;
    axes[0] = (gz_wide3){1 - (yy + zz), xy + spin.z, zx - spin.y};
    axes[1] = (gz_wide3){xy - spin.z, 1 - (zz + xx), yz + spin.x};
    axes[2] = (gz_wide3){zx + spin.y, yz - spin.x, 1 - (xx + yy)};
}

/// From the nearest point of a centred box to `p`.
GZ_INLINE gz_wide3 gz_beyond_box(gz_wide3 p, gz_wide3 half) {
    return (gz_wide3){p.x - gz_wide_clamp(p.x, -half.x, half.x),
                      p.y - gz_wide_clamp(p.y, -half.y, half.y),
                      p.z - gz_wide_clamp(p.z, -half.z, half.z)};
}

/// `a` is a sphere.
GZ_INLINE gz_verdict gz_test_point(const gz_wide_pair *pair) {
    gz_wide3 gap = gz_beyond_box(pair->centre, pair->half_b);
    gz_wide excess = gz_wide_sqrt(gz_wide3_dot(gap, gap)) - pair->radii;
    return (gz_verdict){gz_wide_lt(excess, -pair->margin), gz_wide_lt(pair->margin, excess)};
}

GZ_INLINE gz_wide3 gz_gap_along(const gz_wide_pair *pair, gz_wide3 axis, gz_wide t) {
    return gz_beyond_box(gz_wide3_add(pair->centre, gz_wide3_scale(axis, t)), pair->half_b);
}

/// Where a segment is nearest the box. The slope of the squared distance along it only rises, in
/// straight pieces that join where it crosses a face's plane; its zero lies between two such joins.
GZ_INLINE gz_wide gz_nearest_along(const gz_wide_pair *pair, gz_wide3 axis) {
    gz_wide end = pair->half_a.y, low = -end, high = end;
    gz_wide low_slope = gz_wide3_dot(axis, gz_gap_along(pair, axis, low));
    gz_wide high_slope = gz_wide3_dot(axis, gz_gap_along(pair, axis, high));
    const gz_wide3 c = pair->centre, h = pair->half_b, rate = {1 / axis.x, 1 / axis.y, 1 / axis.z};
    const gz_wide joins[] = {(h.x - c.x) * rate.x,  (-h.x - c.x) * rate.x, (h.y - c.y) * rate.y,
                             (-h.y - c.y) * rate.y, (h.z - c.z) * rate.z,  (-h.z - c.z) * rate.z};
    for (int i = 0; i < 6; i++) {
        gz_wide t = gz_wide_clamp(joins[i], -end, end);
        gz_wide slope = gz_wide3_dot(axis, gz_gap_along(pair, axis, t));
        gz_mask falling = gz_wide_lt(slope, gz_wide_splat(0));
        gz_mask raises = falling & gz_wide_lt(low, t), lowers = ~falling & gz_wide_lt(t, high);
        low = gz_wide_select(raises, t, low);
        low_slope = gz_wide_select(raises, slope, low_slope);
        high = gz_wide_select(lowers, t, high);
        high_slope = gz_wide_select(lowers, slope, high_slope);
    }
    gz_wide share = low_slope / (low_slope - high_slope);
    share = gz_wide_select(gz_wide_le(high_slope, gz_wide_splat(0)), gz_wide_splat(1), share);
    share = gz_wide_select(gz_wide_lt(low_slope, gz_wide_splat(0)), share, gz_wide_splat(0));
    return low + (high - low) * share;
}

/// `a` is a capsule. The nearest point proves a touch, and the plane across its gap proves none.
GZ_INLINE gz_verdict gz_test_segment(const gz_wide_pair *pair) {
    gz_wide3 axes[3];
    gz_axes_of(pair->turn, axes);
    gz_wide3 gap = gz_gap_along(pair, axes[1], gz_nearest_along(pair, axes[1]));
    gz_wide length = gz_wide_sqrt(gz_wide3_dot(gap, gap));
    gz_wide clearance = gz_wide3_dot(gap, pair->centre) -
                        gz_wide3_dot(gz_wide3_abs(gap), pair->half_b) -
                        gz_wide_abs(gz_wide3_dot(gap, axes[1])) * pair->half_a.y;
    return (gz_verdict){gz_wide_lt(length, pair->radii - pair->margin),
                        gz_wide_lt((pair->radii + pair->margin) * length, clearance) &
                            gz_wide_lt(pair->margin, length)};
}

/// Both are boxes: the fifteen separating axes of Gottschalk, Lin and Manocha (1996).
GZ_INLINE gz_verdict gz_test_boxes(const gz_wide_pair *pair) {
    gz_wide3 axes[3], spans[3];
    gz_axes_of(pair->turn, axes);
    const gz_wide half[] = {pair->half_a.x, pair->half_a.y, pair->half_a.z};
    const gz_wide3 c = pair->centre, b = pair->half_b;
    gz_wide3 along_b = gz_wide3_sub(gz_wide3_abs(c), b);
    gz_wide faces = gz_wide_splat(-INFINITY), edges = faces, alignment = faces;
    for (int i = 0; i < 3; i++) {
        spans[i] = gz_wide3_abs(axes[i]);
        along_b = gz_wide3_sub(along_b, gz_wide3_scale(spans[i], half[i]));
        gz_wide along_a =
            gz_wide_abs(gz_wide3_dot(c, axes[i])) - half[i] - gz_wide3_dot(spans[i], b);
        faces = gz_wide_max(faces, along_a);
        alignment = gz_wide3_greatest(alignment, spans[i]);
    }
    faces = gz_wide3_greatest(faces, along_b);
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        const gz_wide3 s = spans[i], reach_b = {b.y * s.z + b.z * s.y, b.z * s.x + b.x * s.z,
                                                b.x * s.y + b.y * s.x};
        gz_wide3 reach_a =
            gz_wide3_add(gz_wide3_scale(spans[k], half[j]), gz_wide3_scale(spans[j], half[k]));
        gz_wide3 distance = gz_wide3_abs(gz_wide3_cross(c, axes[i]));
        edges = gz_wide3_greatest(edges, gz_wide3_sub(distance, gz_wide3_add(reach_a, reach_b)));
    }
    // Parallel edges give an axis of no length, which proves nothing. But then the faces decide
    // alone, if they overlap by more than the slight tilt that is left could undo.
    gz_mask aligned = gz_wide_lt(gz_wide_splat(1 - 0x1p-20F), alignment);
    gz_mask deep = gz_wide_lt(faces, pair->size * -0x1p-7F - pair->margin);
    gz_wide widest = gz_wide_max(faces, edges);
    return (gz_verdict){gz_wide_lt(widest, -pair->margin) | (aligned & deep),
                        gz_wide_lt(pair->margin, widest)};
}

#endif
