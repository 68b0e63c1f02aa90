// At most four points decide the smallest sphere. Each pass finds the point farthest outside, and
// solves afresh for it and those few, which is the pivoting of Gaertner's "Fast and Robust Smallest
// Enclosing Balls" (1999). The radius grows with every pass, and few are needed.
#include "geometry/enclose.h"

#include "geometry/stretched.h"

#include <graze/compound.h>

enum { MAX_PASSES = 200, MAX_CLIMB = 1000 };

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

static gz_vec3 farthest_from(gz_point_shower show, const void *source, gz_vec3 center) {
    gz_farthest farthest = {.center = center, .squared = -1};
    show(source, &farthest);
    return farthest.point;
}

gz_sphere gz_smallest_sphere(gz_point_shower show, const void *source) {
    gz_vec3 first = farthest_from(show, source, gz_splat(0));
    basis current = {{first}, 1, {first, 0}};
    gz_sphere best = {first, INFINITY};
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        gz_sphere inner = current.sphere;
        gz_vec3 farthest = farthest_from(show, source, inner.center);
        double radius = gz_length(gz_sub(farthest, inner.center));
        if (radius < best.radius) best = (gz_sphere){inner.center, radius};
        if (radius <= inner.radius * (1 + CONVERGED)) break;
        current = take_in(current, farthest);
    }
    return best;
}

// A farthest point is also farthest along its own direction. This climbs to one such from each
// corner of the core. Unless the map squashes a round shape, the first step is exact.
static void show_convex(gz_farthest *farthest, const gz_shape *shape, const gz_frame *map) {
    const gz_convex convex = gz_convex_of(shape, gz_frame_at(gz_splat(0)));
    for (int corner = 0; corner < 8; corner++) {
        gz_vec3 diagonal = gz_v3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
        gz_vec3 from = gz_frame_point(map, convex.support(&convex, diagonal));
        gz_vec3 way = gz_normalize_or(gz_sub(from, farthest->center), gz_frame_turn(map, diagonal));
        gz_farthest peak = {.center = farthest->center, .squared = -1};
        for (int step = 0;
             step < MAX_CLIMB && gz_farthest_show(&peak, gz_mapped_support(shape, map, way));
             step++)
            way = gz_sub(peak.point, peak.center);
        gz_farthest_show(farthest, peak.point);
    }
}

void gz_show_shape(gz_farthest *farthest, const gz_shape *shape, const gz_frame *map) {
    const gz_kind *kind = gz_kind_of(shape);
    const gz_piece *pieces;
    for (size_t i = 0, count = gz_compound_pieces(shape, &pieces); i < count; i++) {
        const gz_frame own = gz_frame_of(pieces[i].placed.pose), both = gz_frame_then(&own, map);
        gz_show_shape(farthest, pieces[i].placed.shape, &both);
    }
    for (size_t i = 0; kind->vertex && i < gz_compiled(shape)->vertex_count; i++)
        gz_farthest_show(farthest, gz_frame_point(map, kind->vertex(shape, i)));
    if (!kind->vertex && kind->support) show_convex(farthest, shape, map);
}
