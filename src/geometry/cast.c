// Conservative advancement (Mirtich, 1996). Along a line, the signed distance between two convex
// shapes is a convex function, so Newton's method closes in on its first zero and never passes it.
#include "geometry/cast.h"

#include "geometry/difference.h"

enum { MAX_STEPS = 48 };

typedef struct sample {
    double gap, closing; // The second is per whole motion.
    double rounding;     // A gap or a depth under this is mere contact.
    gz_vec3 normal, point;
} sample;

static sample sample_at(const gz_cast *cast, const gz_convex *target, double fraction) {
    gz_convex moved = cast->convex;
    moved.frame.origin = gz_add_scaled(moved.frame.origin, cast->motion, fraction);
    gz_difference pair = gz_difference_of(&moved, target);
    gz_separation cores;
    gz_separate_cores(&pair, INFINITY, &cores);
    return (sample){cores.distance - (moved.radius + target->radius),
                    -gz_dot(cores.normal, cast->motion), gz_rounding_across(&pair, cores.normal),
                    cores.normal, gz_add_scaled(cores.on_b, cores.normal, target->radius)};
}

// How far past a contact, as a fraction, to look for it to deepen.
static double horizon_of(const gz_cast *cast) {
    double size = gz_max_component(cast->convex.half) + cast->convex.radius;
    return gz_max(size / gz_length(cast->motion), 1);
}

// Whether going on from a contact would sink one into the other, and not just graze it. At an edge
// the normal that the approach found may be the wrong one of two; this puts that right.
static bool deepens(const gz_cast *cast, const gz_convex *target, double fraction,
                    sample *contact) {
    double radii = cast->convex.radius + target->radius;
    bool smooth =
        contact->closing > 0 && radii * contact->closing * contact->closing >
                                    8 * contact->rounding * gz_length_squared(cast->motion);
    if (smooth) return true;

    const double end = fraction + horizon_of(cast);
    sample s = *contact;
    for (int step = 0; step < MAX_STEPS && s.closing > 0; step++) {
        fraction += (s.gap + 2 * s.rounding) / s.closing;
        if (fraction > end) return false;
        s = sample_at(cast, target, fraction);
        double agreement = gz_dot(s.normal, contact->normal);
        if (agreement < -0.5) return true; // It is through something with no thickness.
        if (s.gap >= -s.rounding) continue;
        if (agreement < 0.99 && s.closing > 0) contact->normal = s.normal;
        return true;
    }
    return false;
}

// An overlap beats a contact; of equals, the lower triangle wins.
static void keep(gz_cast *cast, double fraction, const sample *s, double depth, uint32_t triangle) {
    if (fraction > cast->limit) return;
    if (cast->found && fraction == cast->fraction &&
        (depth != cast->depth ? depth < cast->depth : triangle > cast->triangle))
        return;
    cast->found = true;
    cast->limit = cast->fraction = fraction;
    cast->depth = depth;
    cast->normal = s->normal;
    cast->point = s->point;
    cast->triangle = triangle;
}

// Where a gap closes. One that has closed by the end, but for rounding, closes at the end.
static double closing_fraction(double fraction, const sample *s) {
    if (s->closing <= 0 || (fraction == 0 && s->gap <= s->rounding)) return fraction;
    fraction = gz_max(fraction + s->gap / s->closing, 0);
    return fraction > 1 && (fraction - 1) * s->closing <= s->rounding ? 1 : fraction;
}

void gz_cast_at_convex(gz_cast *cast, const gz_convex *target, uint32_t triangle, double earliest) {
    double fraction = earliest;
    sample s = sample_at(cast, target, fraction);
    if (fraction == 0 && s.gap < -s.rounding) {
        if (!cast->may_leave || s.closing > 0x1p-23 * gz_length(cast->motion))
            keep(cast, 0, &s, -s.gap, triangle);
        return;
    }
    // Stopping just short keeps the cores apart, where their normal is cheap to find and well
    // defined.
    for (int step = 0; step < MAX_STEPS && s.gap > s.rounding; step++) {
        if (s.closing <= 0 || (cast->limit - fraction) * s.closing < s.gap - s.rounding) return;
        fraction += (s.gap - s.rounding / 4) / s.closing;
        s = sample_at(cast, target, fraction);
    }
    if (s.closing <= 0 || !deepens(cast, target, fraction, &s)) return;
    const double end = closing_fraction(fraction, &s);
    if ((end - fraction) * gz_length(cast->motion) > 32 * s.rounding) // A graze slides on a way.
        s.point = sample_at(cast, target, end).point;
    keep(cast, end, &s, 0, triangle);
}

static bool is_over(const gz_vec3 corners[3], gz_vec3 normal, gz_vec3 point) {
    for (int i = 0; i < 3; i++) {
        gz_vec3 edge = gz_sub(corners[(i + 1) % 3], corners[i]);
        if (gz_dot(gz_cross(edge, gz_sub(point, corners[i])), normal) <= 0) return false;
    }
    return true;
}

// Most casts end on the face of a triangle, or stay to one side of its plane. Neither needs a
// search.
void gz_cast_at_triangle(gz_cast *cast, const gz_vec3 corners[3], uint32_t triangle,
                         double earliest) {
    const gz_convex *moving = &cast->convex;
    gz_convex face = gz_convex_triangle(corners, gz_frame_at(gz_splat(0)));
    gz_vec3 ab = gz_sub(corners[1], corners[0]), ac = gz_sub(corners[2], corners[0]),
            area = gz_cross(ab, ac);
    if (gz_length_squared(area) > 1e-14 * gz_length_squared(ab) * gz_length_squared(ac)) {
        double side = gz_dot(area, gz_sub(moving->frame.origin, corners[0]));
        sample s = {.normal = gz_scale(area, copysign(1 / gz_length(area), side))};
        gz_vec3 lowest =
            gz_add_scaled(moving->support(moving, gz_negate(s.normal)), s.normal, -moving->radius);
        gz_difference pair = gz_difference_of(moving, &face);
        s.gap = gz_dot(s.normal, gz_sub(lowest, corners[0]));
        s.closing = -gz_dot(s.normal, cast->motion);
        s.rounding = gz_rounding_across(&pair, s.normal);
        if (s.gap >= -s.rounding) {
            if (s.closing <= 0 || s.closing * horizon_of(cast) <= 2 * s.rounding) return;
            double fraction = closing_fraction(0, &s);
            if (fraction > cast->limit) return;
            s.point = gz_add_scaled(lowest, cast->motion, fraction);
            gz_vec3 deeper = gz_add_scaled(s.point, cast->motion, 3 * s.rounding / s.closing);
            if (is_over(corners, area, s.point) && is_over(corners, area, deeper)) {
                keep(cast, fraction, &s, 0, triangle);
                return;
            }
            if (cast->found && (cast->limit - fraction) * s.closing <= s.rounding &&
                cast->limit > 0)
                return; // A tie at best.
            earliest = gz_max(earliest, (s.gap - s.rounding / 4) / s.closing);
        }
    }
    gz_cast_at_convex(cast, &face, triangle, earliest);
}
