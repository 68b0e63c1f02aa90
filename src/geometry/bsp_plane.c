// Triangles' own planes alone would make a chain of a convex mesh, since each has all the rest
// behind it. So planes along the axes and planes that stand on an edge compete with them, and a
// sample of the pieces judges them all.
#include "geometry/bsp_plane.h"

#include "geometry/frame.h"

enum {
    MOST_SAMPLED = 48,
    FEW = 6, // This many pieces make too short a chain to be worth a cut.
    PIECES_TRIED = 5,
    CUT_COST = 3,
};

typedef struct contest {
    gz_bsp_piece sample[MOST_SAMPLED];
    size_t count;
    const gz_vec3 *corners;
    gz_divider best;
    size_t best_cost;
} contest;

static void try_plane(contest *c, gz_vec3 normal, gz_vec3 point, uint32_t triangle) {
    gz_divider divider = {{normal, gz_dot(normal, point)}, c->best.thickness, triangle};
    size_t on[4] = {0};
    for (size_t i = 0; i < c->count; i++)
        on[gz_side_of_piece(&divider, c->sample[i], c->corners)]++;
    size_t larger = on[GZ_BEHIND] > on[GZ_IN_FRONT] ? on[GZ_BEHIND] : on[GZ_IN_FRONT];
    size_t cost = larger + CUT_COST * on[GZ_ACROSS];
    if (larger + on[GZ_ACROSS] == c->count || cost >= c->best_cost) return;
    c->best = divider;
    c->best_cost = cost;
}

/// A triangle with no area gets some plane that holds it.
static gz_vec3 normal_of(const gz_vec3 corners[3]) {
    gz_vec3 ab = gz_sub(corners[1], corners[0]), ac = gz_sub(corners[2], corners[0]);
    gz_vec3 normal = gz_cross(ab, ac);
    if (gz_equal(normal, gz_splat(0)))
        normal = gz_cross(gz_equal(ab, gz_splat(0)) ? ac : ab, gz_v3(1, 0, 0));
    return gz_normalize_or(normal, gz_v3(0, 1, 0));
}

static void try_triangle(contest *c, const gz_shape *mesh, uint32_t triangle) {
    gz_vec3 corners[3];
    gz_shape_triangles(mesh, triangle, 1, corners);
    gz_vec3 normal = normal_of(corners);
    try_plane(c, normal, corners[0], triangle);
    for (int i = 0; i < 3 && c->count > FEW; i++) {
        gz_vec3 outward = gz_cross(gz_sub(corners[(i + 1) % 3], corners[i]), normal);
        try_plane(c, gz_normalize_or(outward, normal), corners[i], GZ_NO_INDEX);
    }
}

/// Tries the median corner, since a plane through corners cuts less of a regular mesh.
static void try_axis(contest *c, gz_vec3 axis) {
    double sorted[MOST_SAMPLED];
    for (size_t i = 0; i < c->count; i++) {
        double along = gz_dot(axis, c->corners[c->sample[i].first_corner]);
        size_t place = i;
        for (; place > 0 && sorted[place - 1] > along; place--) sorted[place] = sorted[place - 1];
        sorted[place] = along;
    }
    try_plane(c, axis, gz_scale(axis, sorted[c->count / 2]), GZ_NO_INDEX);
}

/// One from each of equal runs, at a place that does not fall into step with a mesh's rows.
static void take_sample(contest *c, const gz_bsp_piece *pieces, size_t count) {
    c->count = count < MOST_SAMPLED ? count : MOST_SAMPLED;
    for (size_t i = 0; i < c->count; i++) {
        size_t first = i * count / c->count, end = (i + 1) * count / c->count;
        c->sample[i] = pieces[first + (i * i * 2654435761U >> 8) % (end - first)];
    }
}

gz_divider gz_choose_divider(const gz_shape *mesh, const gz_bsp_piece *pieces, size_t count,
                             const gz_vec3 *corners, gz_aabb bounds) {
    contest c = {.corners = corners, .best_cost = SIZE_MAX};
    c.best.thickness = 0x1p-40 * gz_max_component(gz_aabb_magnitude(bounds));
    take_sample(&c, pieces, count);
    size_t tried = c.count <= FEW ? c.count : PIECES_TRIED;
    for (size_t i = 0; i < tried; i++)
        try_triangle(&c, mesh, c.sample[(2 * i + 1) * c.count / (2 * tried)].triangle);
    for (int axis = 0; axis < 3 && c.count > FEW; axis++)
        try_axis(&c, gz_v3(axis == 0, axis == 1, axis == 2));
    return c.best;
}
