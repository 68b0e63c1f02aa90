// At most four points decide the smallest sphere. Each pass finds the point farthest outside, and
// solves afresh for it and those few, which is the pivoting of Gaertner's "Fast and Robust Smallest
// Enclosing Balls" (1999). The radius grows with every pass, and few are needed.
#include "geometry/enclose.h"

enum { MAX_PASSES = 200 };

/// A point outside by less than this fraction of the radius is taken in by the radius alone.
#define CONVERGED 0x1p-40

typedef struct basis {
    gz_vec3 points[5];
    int count;
    gz_sphere sphere;
} basis;

/// The centre of the smallest sphere through 1 to 4 points. It is not finite if they are
/// degenerate.
static gz_vec3 circumcenter(const gz_vec3 *points, int count) {
    if (count <= 2) return gz_lerp(points[0], points[count - 1], 0.5);
    gz_vec3 a = gz_sub(points[1], points[0]), b = gz_sub(points[2], points[0]);
    gz_vec3 normal = gz_cross(a, b);

    // With three points, the third condition is to stay in their plane.
    gz_vec3 c = count == 4 ? gz_sub(points[3], points[0]) : normal;
    gz_vec3 sum = gz_scale(normal, count == 4 ? gz_length_squared(c) : 0);
    sum = gz_add_scaled(sum, gz_cross(b, c), gz_length_squared(a));
    sum = gz_add_scaled(sum, gz_cross(c, a), gz_length_squared(b));
    return gz_add_scaled(points[0], sum, 0.5 / gz_dot(normal, c));
}

/// The sphere through the newest point and those that `chosen` has a bit for, grown to hold all.
static basis try_subset(const basis *all, unsigned chosen) {
    basis subset = {.points = {all->points[all->count - 1]}, .count = 1};
    for (int i = 0; chosen >> i; i++)
        if (chosen >> i & 1) subset.points[subset.count++] = all->points[i];
    subset.sphere = (gz_sphere){gz_splat(0), INFINITY};
    if (subset.count > 4) return subset;

    gz_vec3 center = circumcenter(subset.points, subset.count);
    if (!isfinite(gz_length_squared(center))) return subset;
    double radius = 0;
    for (int i = 0; i < all->count; i++)
        radius = gz_max(radius, gz_length(gz_sub(all->points[i], center)));
    subset.sphere = (gz_sphere){center, radius};
    return subset;
}

static basis take_in(basis all, gz_vec3 point) {
    unsigned subsets = 1U << all.count;
    all.points[all.count++] = point;
    basis best = try_subset(&all, 0);
    for (unsigned chosen = 1; chosen < subsets; chosen++) {
        basis subset = try_subset(&all, chosen);
        if (subset.sphere.radius < best.sphere.radius) best = subset;
    }
    return best;
}

static gz_vec3 farthest_from(gz_points points, gz_vec3 center) {
    gz_vec3 farthest = center;
    double record = 0;
    for (size_t i = 0; i < points.count; i++) {
        gz_vec3 point = points.at(points.source, i);
        double squared = gz_length_squared(gz_sub(point, center));
        if (squared <= record) continue;
        record = squared;
        farthest = point;
    }
    return farthest;
}

gz_sphere gz_smallest_sphere(gz_points points) {
    gz_vec3 first = points.at(points.source, 0);
    basis current = {{first}, 1, {first, 0}};
    gz_sphere best = {first, INFINITY};
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        gz_sphere inner = current.sphere;
        gz_vec3 farthest = farthest_from(points, inner.center);
        double radius = gz_length(gz_sub(farthest, inner.center));
        if (radius < best.radius) best = (gz_sphere){inner.center, radius};
        if (radius <= inner.radius * (1 + CONVERGED)) break;
        current = take_in(current, farthest);
    }
    return best;
}
