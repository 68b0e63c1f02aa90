// Puts a question to each piece of a compound that could answer it, in the compound's frame. Of
// equal answers, the first piece's wins.
#include "geometry/compound.h"
#include "geometry/convex.h"

typedef struct query {
    gz_piece_search search;
    gz_sweep other; ///< The other shape; it moves only in a sweep.
    gz_ray ray;
    bool pieces_move; ///< The pieces are swept against `other`, the opposite way.
    uint32_t piece;   ///< The best so far, or GZ_NO_INDEX.
    gz_hit hit;
    gz_contact contact;
} query;

static bool run(query *q, const gz_placed *compound) {
    q->piece = GZ_NO_INDEX;
    GZ_DISPATCH(gz_search_pieces)(gz_as_compound(compound->shape), &q->search);
    return q->piece != GZ_NO_INDEX;
}

static query query_about(const gz_placed *other, const gz_placed *compound, double margin) {
    gz_placed local = {other->shape, gz_pose_within(compound->pose, other->pose)};
    gz_vec3 at = local.pose.position;
    gz_aabb box = gz_turned_bounds(local.shape, local.pose.rotation);
    margin += GZ_TOUCH_TOLERANCE * gz_shape_reach(local.shape);
    box = gz_aabb_expand((gz_aabb){gz_add(box.min, at), gz_add(box.max, at)}, margin);
    return (query){.search.box = box, .other.shape = local};
}

static void find_overlap(gz_piece_search *search, const gz_placed *piece, uint32_t index) {
    query *q = (query *)search;
    if (!gz_placed_overlap(&q->other.shape, piece)) return;
    q->piece = index;
    search->limit = -1;
}

bool gz_compound_overlap(const gz_placed *other, const gz_placed *compound) {
    query q = query_about(other, compound, 0);
    q.search.visit = find_overlap;
    return run(&q, compound);
}

static bool beats(const query *q, uint32_t index, double value, double best) {
    return q->piece == GZ_NO_INDEX || value < best || (value == best && index < q->piece);
}

static void find_contact(gz_piece_search *search, const gz_placed *piece, uint32_t index) {
    query *q = (query *)search;
    gz_contact contact;
    if (!gz_placed_contact(&q->other.shape, piece, search->limit, &contact) ||
        !beats(q, index, contact.distance, q->contact.distance))
        return;
    q->piece = contact.piece_b = index;
    q->contact = contact;
    search->limit = gz_max(contact.distance, 0);
}

bool gz_compound_contact(const gz_placed *other, const gz_placed *compound, double limit,
                         gz_contact *out) {
    query q = query_about(other, compound, 0);
    q.search.visit = find_contact;
    q.search.limit = limit;
    if (!run(&q, compound)) return false;
    *out = gz_contact_to_world(compound->pose, q.contact);
    return true;
}

/// `along` is in the units of the search's limit. One that starts inside comes before all others.
static void keep_hit(query *q, uint32_t index, const gz_hit *hit, double along) {
    double rank = hit->inside ? -1 - hit->depth : hit->distance;
    if (!beats(q, index, rank, q->hit.inside ? -1 - q->hit.depth : q->hit.distance)) return;
    q->piece = index;
    q->hit = *hit;
    q->search.limit = along;
}

static bool run_for_hit(query *q, const gz_placed *compound, gz_hit *out) {
    if (!run(q, compound)) return false;
    *out = q->hit;
    out->point = gz_pose_to_world(compound->pose, out->point);
    out->normal = gz_add(gz_rotate(compound->pose.rotation, out->normal), gz_splat(0));
    if (!q->pieces_move) out->piece = q->piece;
    return true;
}

static void find_along_ray(gz_piece_search *search, const gz_placed *piece, uint32_t index) {
    query *q = (query *)search;
    gz_hit hit;
    q->ray.max_distance = search->limit;
    if (search->moves ? gz_placed_raycast(piece, &q->ray, &hit)
                      : gz_placed_nearest(piece, q->ray.origin, search->limit, &hit))
        keep_hit(q, index, &hit, hit.distance);
}

static bool ask_from_point(const gz_placed *compound, const gz_ray *ray, bool moves, gz_hit *out) {
    gz_vec3 origin = gz_pose_to_local(compound->pose, ray->origin);
    gz_vec3 direction = gz_unrotate(compound->pose.rotation, ray->direction);
    query q = {.search = {{origin, origin}, moves, direction, ray->max_distance, find_along_ray},
               .ray = {origin, direction, 0}};
    if (!run_for_hit(&q, compound, out)) return false;
    if (out->distance == 0) out->point = ray->origin;
    return true;
}

bool gz_compound_raycast(const gz_placed *compound, const gz_ray *ray, gz_hit *out) {
    return ask_from_point(compound, ray, true, out);
}

bool gz_compound_nearest(const gz_placed *compound, gz_vec3 point, double limit, gz_hit *out) {
    return ask_from_point(compound, &(gz_ray){.origin = point, .max_distance = limit}, false, out);
}

static void find_along_sweep(gz_piece_search *search, const gz_placed *piece, uint32_t index) {
    query *q = (query *)search;
    gz_sweep sweep = q->other;
    if (q->pieces_move) sweep.shape = *piece;
    gz_hit hit;
    if (gz_placed_sweep(&sweep, q->pieces_move ? &q->other.shape : piece, search->limit, &hit))
        keep_hit(q, index, &hit, hit.fraction);
}

static bool sweep_with(const gz_sweep *sweep, const gz_placed *other, const gz_placed *compound,
                       double limit, gz_hit *out) {
    query q = query_about(other, compound, sweep->margin);
    gz_vec3 motion = gz_unrotate(compound->pose.rotation, sweep->motion);
    q.other = (gz_sweep){q.other.shape, motion, sweep->margin, sweep->may_leave};
    q.pieces_move = compound == &sweep->shape;
    if (other->shape->kind == GZ_PLANE) // Floats could not place the one side that it has.
        q.search.box = (gz_aabb){gz_splat(-GZ_PLANE_REACH), gz_splat(GZ_PLANE_REACH)};
    q.search = (gz_piece_search){q.search.box, true, q.pieces_move ? gz_negate(motion) : motion,
                                 limit, find_along_sweep};
    return run_for_hit(&q, compound, out);
}

bool gz_compound_sweep(const gz_sweep *sweep, const gz_placed *compound, double limit,
                       gz_hit *out) {
    return sweep_with(sweep, &sweep->shape, compound, limit, out);
}

bool gz_sweep_pieces(const gz_sweep *sweep, const gz_placed *target, double limit, gz_hit *out) {
    return sweep_with(sweep, target, &sweep->shape, limit, out);
}
