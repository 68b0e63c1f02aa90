// The expanding polytope algorithm (van den Bergen, 2001), in fixed arrays on the stack.
//
// The answer is the best direction that was tried, with the difference's true extent along it. So
// moving by it separates the shapes even if the polytope fills up before it converges.
//
// The polytope's corners are snapped to a fine lattice, where tests are exact. So it stays convex
// among the slivers that aligned shapes give.
#include "geometry/difference.h"
#include "geometry/lattice.h"

#include <float.h>

enum {
    MAX_POINTS = 128,
    MAX_FACES = 2 * MAX_POINTS - 4,
    MAX_EDGES = 3 * MAX_FACES,
    MAX_SLIDES = 40
};

/// Growth under this fraction of the scale ends the search. It is 16 steps of the lattice.
#define CONVERGED 0x1p-36

typedef struct face {
    gz_vec3 normal;
    double distance;
    uint8_t corners[3]; ///< Anticlockwise from outside.
} face;

typedef struct polytope {
    const gz_difference *difference;
    double tolerance, step;
    double depth; ///< The least extent found,
    gz_vec3 way;  ///< and its direction.
    int point_count, face_count;
    gz_vec3 points[MAX_POINTS + 1], on_b[MAX_POINTS + 1];
    gz_vec3 snapped[MAX_POINTS + 1]; ///< In steps of the lattice.
    face faces[MAX_FACES];
} polytope;

typedef struct horizon {
    int count;
    struct edge {
        uint8_t from, to;
    } edges[MAX_EDGES];
} horizon;

static void set_point(polytope *p, int index, gz_vec3 point, gz_vec3 on_b) {
    p->points[index] = point;
    p->on_b[index] = on_b;
    p->snapped[index] = gz_lattice_point(gz_scale(point, 1 / p->step));
}

/// Gives the farthest point along a unit direction, and leaves it past the end of `points`.
static gz_vec3 probe(polytope *p, gz_vec3 direction) {
    gz_vec3 on_b, point = gz_difference_support(p->difference, direction, &on_b);
    set_point(p, p->point_count, point, on_b);
    double extent = gz_dot(point, direction);
    if (extent < p->depth) {
        p->depth = extent;
        p->way = direction;
    }
    return point;
}

/// A unit direction square to the points so far; down if it may be, so that a tie pushes `a` up.
static gz_vec3 square_direction(const polytope *p) {
    const gz_vec3 down = {0, -1, 0};
    if (p->point_count == 1) return down;
    gz_vec3 edge = gz_sub(p->points[1], p->points[0]);
    gz_vec3 other = p->point_count == 3 ? gz_sub(p->points[2], p->points[0]) : gz_cross(down, edge);
    gz_vec3 direction = gz_normalize_or(gz_cross(edge, other), gz_v3(-1, 0, 0));
    return direction.y > 0 ? gz_negate(direction) : direction;
}

/// False if the origin proves to be on the surface, as it is whenever the difference is flat.
static bool grow_to_tetrahedron(polytope *p) {
    for (; p->point_count < 4; p->point_count++) {
        gz_vec3 direction = square_direction(p);
        probe(p, gz_negate(direction));
        double rise = gz_dot(gz_sub(probe(p, direction), p->points[0]), direction);
        if (p->depth <= p->tolerance) return false;
        if (rise < p->depth / 2) probe(p, gz_negate(direction));
    }
    return true;
}

static void add_face(polytope *p, uint8_t i, uint8_t j, uint8_t k) {
    const gz_vec3 *v = p->snapped;
    gz_vec3 area = gz_lattice_area(v[i], v[j], v[k]).vector;
    gz_vec3 normal = gz_scale(area, 1 / gz_length(area));
    p->faces[p->face_count++] = (face){normal, gz_dot(normal, v[i]) * p->step, {i, j, k}};
}

/// False if the four points lie in a plane.
static bool add_first_faces(polytope *p) {
    const gz_vec3 *v = p->snapped;
    double volume = gz_lattice_volume(v[0], v[1], v[2], v[3]);
    if (volume == 0) return false;
    uint8_t left = volume < 0 ? 1 : 2, right = 3 - left;
    add_face(p, 0, left, right);
    add_face(p, 0, 3, left);
    add_face(p, left, 3, right);
    add_face(p, right, 3, 0);
    return true;
}

/// False if there is no depth to find.
static bool begin(polytope *p, const gz_simplex *start) {
    if (p->step < DBL_MIN) {
        p->depth = 0;
        return false;
    }
    for (int i = 0; i < start->count; i++) set_point(p, i, start->points[i], start->on_b[i]);
    p->point_count = start->count;
    if (!grow_to_tetrahedron(p)) return false;
    if (add_first_faces(p)) return true;
    p->point_count = 1; // Snapping has flattened the simplex.
    return grow_to_tetrahedron(p) && add_first_faces(p);
}

static const face *nearest_face(const polytope *p) {
    const face *nearest = p->faces;
    for (int i = 1; i < p->face_count; i++)
        if (p->faces[i].distance < nearest->distance) nearest = &p->faces[i];
    return nearest;
}

/// An edge that two removed faces share is not on the horizon.
static void toggle_edge(horizon *h, uint8_t from, uint8_t to) {
    for (int i = 0; i < h->count; i++) {
        if (h->edges[i].from != to || h->edges[i].to != from) continue;
        h->edges[i] = h->edges[--h->count];
        return;
    }
    h->edges[h->count++] = (struct edge){from, to};
}

static bool sees_probe(const polytope *p, const face *f) {
    const gz_vec3 *v = p->snapped, eye = v[p->point_count];
    double height = gz_dot(f->normal, eye) * p->step - f->distance;
    if (fabs(height) > p->step) return height > 0;
    return gz_lattice_volume(v[f->corners[0]], v[f->corners[1]], v[f->corners[2]], eye) > 0;
}

/// Takes in the probed point. False, with nothing changed, if there is no room.
static bool expand(polytope *p) {
    horizon h;
    h.count = 0;
    bool sees[MAX_FACES];
    for (int i = 0; i < p->face_count; i++) {
        const face *f = &p->faces[i];
        sees[i] = sees_probe(p, f);
        for (int c = 0; sees[i] && c < 3; c++)
            toggle_edge(&h, f->corners[c], f->corners[(c + 1) % 3]);
    }
    if (p->point_count == MAX_POINTS || h.count == 0) return false;

    for (int i = p->face_count - 1; i >= 0; i--)
        if (sees[i]) p->faces[i] = p->faces[--p->face_count];
    for (int i = 0; i < h.count; i++)
        add_face(p, h.edges[i].from, h.edges[i].to, (uint8_t)p->point_count);
    p->point_count++;
    return true;
}

/// Tries the face as it was before snapping, which gives a flat side's depth to the last digit.
static void settle_on(polytope *p, const face *f) {
    const gz_vec3 a = p->points[f->corners[0]], b = p->points[f->corners[1]],
                  c = p->points[f->corners[2]];
    probe(p, gz_normalize_or(gz_cross(gz_sub(b, a), gz_sub(c, a)), f->normal));
}

static gz_vec3 square_to(gz_vec3 axis, gz_vec3 v) {
    return gz_add_scaled(v, axis, -gz_dot(v, axis));
}

/// No polytope fits a difference that is nearly a ball or a drum round the origin. But its extent
/// can be followed downhill, with the steps of Barzilai and Borwein (1988). A drum is smooth only
/// round its `axis`; a ball has none.
static void slide_from(polytope *p, gz_vec3 way, gz_vec3 axis) {
    way = gz_normalize_or(square_to(axis, way), way);
    gz_vec3 last_way = way, last_slope = gz_splat(0);
    for (int i = 0; i < MAX_SLIDES; i++) {
        gz_vec3 slope = square_to(way, square_to(axis, probe(p, way)));
        double steepness = gz_length(slope);
        if (steepness <= p->tolerance) return;
        gz_vec3 moved = gz_sub(way, last_way);
        double bend = gz_dot(moved, gz_sub(slope, last_slope));
        double turn = bend > 0 ? steepness * gz_length_squared(moved) / bend : 0.05;
        last_way = way;
        last_slope = slope;
        way = gz_normalize_or(gz_add_scaled(way, slope, -gz_min(turn, 0.3) / steepness), way);
    }
}

/// Several faces may share the nearest plane, so this looks for the one that holds the way out.
static gz_vec3 deepest_on_b(const polytope *p) {
    gz_vec3 exit = gz_scale(p->way, p->depth);
    gz_simplex best = {.closest.distance = INFINITY};
    const double nearest = nearest_face(p)->distance;
    for (int i = 0; i < p->face_count; i++) {
        const face *f = &p->faces[i];
        if (f->distance > gz_max(nearest, p->depth) + p->tolerance) continue;
        gz_simplex candidate = {.count = 3};
        for (int c = 0; c < 3; c++) {
            candidate.points[c] = gz_sub(p->points[f->corners[c]], exit);
            candidate.on_b[c] = p->on_b[f->corners[c]];
        }
        candidate.closest = gz_closest_on_simplex(candidate.points, 3);
        if (candidate.closest.distance < best.closest.distance) best = candidate;
    }
    return gz_simplex_on_b(&best);
}

/// Where the polytope is too coarse to say, the shapes are moved just apart and measured there.
static gz_vec3 on_b_from_outside(const polytope *p) {
    gz_convex a = *p->difference->a;
    a.frame.origin = gz_add_scaled(a.frame.origin, p->way, -p->depth - 1024 * p->tolerance);
    const gz_difference apart = gz_difference_of(&a, p->difference->b);
    gz_simplex simplex;
    gz_gjk(&apart, 0, INFINITY, &simplex);
    return gz_simplex_on_b(&simplex);
}

/// False if the polytope filled up first.
static bool converge(polytope *p) {
    do {
        const face *nearest = nearest_face(p);
        probe(p, nearest->normal);
        if (p->depth - nearest->distance <= p->tolerance) {
            settle_on(p, nearest);
            return true;
        }
    } while (expand(p));
    for (int i = 0; i < p->face_count; i++) // A coarse round side may have hidden a flat one.
        if (p->faces[i].distance < p->depth) probe(p, p->faces[i].normal);
    const gz_vec3 open = nearest_face(p)->normal, starts[] = {p->way, gz_negate(p->way), open};
    const gz_vec3 axes[] = {gz_splat(0), p->difference->a->frame.y, p->difference->b->frame.y};
    for (int i = 0; i < 9; i++) slide_from(p, starts[i / 3], axes[i % 3]);
    return false;
}

gz_separation gz_epa(const gz_difference *difference, const gz_simplex *start) {
    polytope p;
    p.difference = difference;
    p.tolerance = CONVERGED * difference->scale;
    p.step = difference->scale / GZ_LATTICE_REACH;
    p.depth = INFINITY;
    p.way = gz_v3(0, -1, 0);
    p.face_count = 0;

    const bool solid = begin(&p, start);
    gz_vec3 on_b = gz_simplex_on_b(start);
    if (solid) on_b = converge(&p) ? deepest_on_b(&p) : on_b_from_outside(&p);
    return (gz_separation){-gz_max(p.depth, 0), gz_sub(gz_splat(0), p.way), on_b};
}
