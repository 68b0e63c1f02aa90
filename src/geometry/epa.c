// The expanding polytope algorithm (van den Bergen, 2001), in fixed arrays on the stack.
//
// The answer is the best direction that was tried, with the difference's true extent along it. So
// moving by it separates the shapes even if the polytope fills up before it converges.
#include "geometry/difference.h"

enum { MAX_POINTS = 128, MAX_FACES = 2 * MAX_POINTS - 4, MAX_EDGES = 3 * MAX_FACES };

/// Growth under this fraction of the scale ends the search; it would only add slivers.
#define CONVERGED 0x1p-36

typedef struct face {
    gz_vec3 normal;
    double distance;
    uint8_t corners[3]; ///< Anticlockwise from outside.
} face;

typedef struct polytope {
    const gz_difference *difference;
    double tolerance;
    double depth; ///< The least extent found,
    gz_vec3 way;  ///< and its direction.
    int point_count, face_count;
    gz_vec3 points[MAX_POINTS + 1], on_b[MAX_POINTS + 1];
    face faces[MAX_FACES];
} polytope;

typedef struct horizon {
    int count;
    struct edge {
        uint8_t from, to;
    } edges[MAX_EDGES];
} horizon;

/// Leaves the farthest point along a unit direction past the end of `points`.
static void probe(polytope *p, gz_vec3 direction) {
    gz_vec3 point = gz_difference_support(p->difference, direction, &p->on_b[p->point_count]);
    p->points[p->point_count] = point;
    double extent = gz_dot(point, direction);
    if (extent >= p->depth) return;
    p->depth = extent;
    p->way = direction;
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
        probe(p, direction);
        if (p->depth <= p->tolerance) return false;
    }
    return true;
}

static void add_face(polytope *p, uint8_t i, uint8_t j, uint8_t k) {
    gz_vec3 a = p->points[i];
    gz_vec3 normal = gz_cross(gz_sub(p->points[j], a), gz_sub(p->points[k], a));
    normal = gz_normalize_or(normal, gz_splat(0));
    double distance = gz_equal(normal, gz_splat(0)) ? INFINITY : gz_dot(normal, a);
    p->faces[p->face_count++] = (face){normal, distance, {i, j, k}};
}

static void add_first_faces(polytope *p) {
    const gz_vec3 *v = p->points;
    gz_vec3 normal = gz_cross(gz_sub(v[1], v[0]), gz_sub(v[2], v[0]));
    uint8_t left = gz_dot(normal, gz_sub(v[3], v[0])) < 0 ? 1 : 2, right = 3 - left;
    add_face(p, 0, left, right);
    add_face(p, 0, 3, left);
    add_face(p, left, 3, right);
    add_face(p, right, 3, 0);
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

/// Takes in the probed point. False, with nothing changed, if there is no room.
static bool expand(polytope *p) {
    horizon h;
    h.count = 0;
    bool sees[MAX_FACES];
    int kept = 0;
    for (int i = 0; i < p->face_count; i++) {
        const face *f = &p->faces[i];
        sees[i] = gz_dot(f->normal, p->points[p->point_count]) - f->distance > p->tolerance / 16;
        kept += !sees[i];
        for (int c = 0; sees[i] && c < 3; c++)
            toggle_edge(&h, f->corners[c], f->corners[(c + 1) % 3]);
    }
    if (p->point_count == MAX_POINTS || h.count == 0 || kept + h.count > MAX_FACES) return false;

    for (int i = p->face_count - 1; i >= 0; i--)
        if (sees[i]) p->faces[i] = p->faces[--p->face_count];
    for (int i = 0; i < h.count; i++)
        add_face(p, h.edges[i].from, h.edges[i].to, (uint8_t)p->point_count);
    p->point_count++;
    return true;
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

gz_separation gz_epa(const gz_difference *difference, const gz_simplex *start) {
    polytope p;
    p.difference = difference;
    p.tolerance = CONVERGED * difference->scale;
    p.depth = INFINITY;
    p.point_count = start->count;
    p.face_count = 0;
    for (int i = 0; i < start->count; i++) {
        p.points[i] = start->points[i];
        p.on_b[i] = start->on_b[i];
    }

    bool solid = grow_to_tetrahedron(&p);
    if (solid) add_first_faces(&p);
    while (solid) {
        const face *nearest = nearest_face(&p);
        probe(&p, nearest->distance < INFINITY ? nearest->normal : gz_v3(0, -1, 0));
        if (p.depth - nearest->distance <= p.tolerance || !expand(&p)) break;
    }
    gz_vec3 on_b = solid ? deepest_on_b(&p) : gz_simplex_on_b(start);
    return (gz_separation){-gz_max(p.depth, 0), gz_sub(gz_splat(0), p.way), on_b};
}
