// Finding when swept bodies will meet others, and keeping that in the order of time.
#include "world/path.h"

static bool is_earlier(const gz_bodies *bodies, const gz_meeting *a, const gz_meeting *b) {
    int side = a->slots[0] == b->slots[0];
    return gz_comes_first(bodies, a->impact.fraction, a->slots[side], b->impact.fraction,
                          b->slots[side]);
}

static bool queue_meeting(gz_world *world, const gz_meeting *meeting) {
    gz_flights *flights = &world->flights;
    if (!GZ_RESERVE(world->allocator, flights->meetings, flights->meetings.count + 1)) return false;
    gz_meeting *heap = flights->meetings.items;
    size_t at = flights->meetings.count++;
    for (; at > 0 && is_earlier(&world->bodies, meeting, &heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = *meeting;
    return true;
}

gz_meeting gz_take_meeting(gz_world *world) {
    gz_meeting *heap = world->flights.meetings.items, earliest = heap[0];
    size_t count = --world->flights.meetings.count, at = 0;
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && is_earlier(&world->bodies, &heap[child + 1], &heap[child]);
        if (!is_earlier(&world->bodies, &heap[child], &heap[count])) break;
        heap[at] = heap[child];
    }
    heap[at] = heap[count];
    return earliest;
}

typedef struct plan {
    gz_path_search path;
    gz_world *world;
    const gz_flight *flight;
    gz_placed placed;
    double skin;
    bool out_of_memory;
} plan;

/// Another body, from the time at which the plan's leg starts.
typedef struct partner {
    uint32_t slot;
    const gz_flight *flight; // NULL unless it is swept too.
    gz_placed placed;
    gz_vec3 motion;
} partner;

static partner partner_at(const plan *p, uint32_t slot) {
    const gz_bodies *bodies = &p->world->bodies;
    partner other = {.slot = slot, .placed = gz_placed_at(bodies, slot)};
    if (bodies->colliders[slot].tree == GZ_SWEPT_TREE)
        other.flight = gz_flight_of(&p->world->flights, slot);
    gz_vec3 stride =
        other.flight ? other.flight->stride : gz_stride_of(bodies, slot, p->world->flights.dt);
    other.motion = gz_scale(stride, 1 - p->flight->start);
    gz_vec3 *position = &other.placed.pose.position;
    *position = other.flight ? gz_flight_position(other.flight, p->flight->start)
                             : gz_sub(*position, other.motion);
    return other;
}

static void meet(plan *p, const partner *other, const gz_hit *hit, double fraction,
                 const bool blocks[2]) {
    double time = p->flight->start + (1 - p->flight->start) * fraction;
    gz_meeting meeting = {{gz_add_scaled(hit->point, other->motion, fraction), hit->normal, time},
                          p->skin,
                          {p->flight->slot, other->slot},
                          {p->flight->leg, other->flight ? other->flight->leg : 0},
                          {blocks[0], blocks[1]}};
    p->out_of_memory |= !queue_meeting(p->world, &meeting);
}

static bool plan_block(plan *p, const partner *other, gz_vec3 motion, const bool blocks[2]) {
    gz_hit hit;
    double limit =
        gz_min(gz_look_ahead(motion, p->skin), p->path.limit < 1 ? p->path.limit : INFINITY);
    if (!gz_placed_sweep(&(gz_sweep){p->placed, motion, 0, true}, &other->placed, limit, &hit))
        return false;
    gz_vec3 up = gz_normalize_or(gz_negate(p->flight->def.acceleration), gz_v3(0, 1, 0));
    if (p->world->bodies.colliders[other->slot].is_one_way && !gz_lands(&hit, up, 0.7, p->skin))
        return false;
    double fraction = gz_short_of(&hit, motion, p->skin);
    if (fraction >= 1) return false;
    meet(p, other, &hit, fraction, blocks);
    // Nothing beyond matters, unless the other might yet be turned aside.
    if (blocks[0] && !other->flight)
        p->path.limit = gz_min(p->path.limit, gz_float_above(hit.fraction));
    return true;
}

// Returns whether they cross after the start, or the flight was put inside the other.
static bool plan_pass(plan *p, const partner *other, gz_vec3 motion, bool *inside) {
    gz_hit hit;
    if (!gz_placed_sweep(&(gz_sweep){p->placed, motion, 0, false}, &other->placed,
                         gz_min(p->path.limit, 1), &hit))
        return false;
    *inside = hit.inside;
    if (hit.inside && !(p->flight->placed && p->flight->leg == 0)) return false;
    meet(p, other, &hit, hit.fraction, (const bool[]){false, false});
    return true;
}

static void visit_partner(gz_path_search *path, uint32_t slot) {
    plan *p = (plan *)path;
    const gz_bodies *bodies = &p->world->bodies;
    if (!gz_may_meet(p->world, p->flight->slot, slot)) return;
    partner other = partner_at(p, slot);
    bool first_legs = other.flight && p->flight->leg == 0 && other.flight->leg == 0;
    if (first_legs && bodies->records[slot].id < bodies->records[p->flight->slot].id)
        return; // Its job.

    const gz_collider *mine = &bodies->colliders[p->flight->slot],
                      *theirs = &bodies->colliders[slot];
    const bool blocks[] = {!mine->crosses && gz_is_solid(theirs),
                           other.flight && !theirs->crosses && gz_is_solid(mine)};
    gz_vec3 motion = gz_sub(path->motion, other.motion);
    bool may_overlap =
        p->flight->placed || (other.flight ? other.flight->placed : bodies->marks[slot] & GZ_MOVED);
    if (gz_length_squared(motion) > 0) {
        bool solid = blocks[0] || blocks[1], inside = false;
        if (solid && plan_block(p, &other, motion, blocks)) return;
        if ((!solid || theirs->is_one_way) && plan_pass(p, &other, motion, &inside)) return;
        may_overlap |= inside;
    }
    if (may_overlap)
        p->out_of_memory |= !gz_note_encounter(p->world, p->flight->slot, slot, NULL, 0);
}

bool gz_plan_leg(gz_world *world, const gz_flight *flight) {
    plan p = {
        .world = world, .flight = flight, .placed = gz_placed_at(&world->bodies, flight->slot)};
    p.placed.pose.position = flight->from;
    gz_aabb bounds = gz_touch_bounds(p.placed.shape, p.placed.pose.rotation);
    p.skin = gz_skin_for(bounds);
    p.path = (gz_path_search){gz_aabb_moved(gz_aabb_expand(bounds, p.skin), flight->from),
                              gz_scale(flight->stride, 1 - flight->start), 1,
                              world->flights.mutual ? GZ_TREE_COUNT : GZ_SWEPT_TREE, visit_partner};
    GZ_DISPATCH(gz_search_path)(&world->broad_phase, &p.path);
    return !p.out_of_memory;
}
