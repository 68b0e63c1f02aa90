// Finding when swept bodies will meet others, and keeping that in the order of time.
#include "world/path.h"
#include "world/search.h"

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
    gz_meeting barrier;      // With the first body that will block it whatever else happens,
    double barrier_fraction; // and when they would touch. INFINITY if there is none.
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

static gz_meeting meeting_with(const plan *p, const partner *other, const gz_hit *hit,
                               double fraction) {
    double time = p->flight->start + (1 - p->flight->start) * fraction;
    return (gz_meeting){.impact = gz_impact_of(gz_add_scaled(hit->point, other->motion, fraction),
                                               hit->normal, time, hit->piece),
                        .skin = p->skin,
                        .slots = {p->flight->slot, other->slot},
                        .legs = {p->flight->leg, other->flight ? other->flight->leg : 0}};
}

static bool find_block(const plan *p, const partner *other, double limit, gz_hit *hit,
                       gz_meeting *out) {
    gz_vec3 motion = gz_sub(p->path.motion, other->motion);
    // What is carried along differs from its carrier only by rounding, which no turn could cure.
    if (gz_length_squared(motion) <= 1e-18 * gz_length_squared(other->motion)) return false;
    limit = gz_min(limit, gz_look_ahead(motion, p->skin));
    if (!gz_placed_sweep(&(gz_sweep){p->placed, motion, 0, true}, &other->placed, limit, hit))
        return false;
    if (p->world->bodies.colliders[other->slot].is_one_way &&
        !gz_lands(hit, gz_normalize_or(gz_negate(p->flight->def.acceleration), gz_v3(0, 1, 0)), 0.7,
                  p->skin))
        return false;
    double fraction = gz_short_of(hit, motion, p->skin);
    *out = meeting_with(p, other, hit, fraction);
    return fraction < 1;
}

// A sweep does not see an overlap that is there from the start. Most such are known from before.
static void note_overlap(plan *p, const partner *other, bool certain) {
    const gz_bodies *bodies = &p->world->bodies;
    const gz_collider *collider = &bodies->colliders[other->slot];
    bool may_be_new =
        p->flight->placed || collider->is_attached || collider->is_walker ||
        (other->flight ? other->flight->placed : bodies->marks[other->slot] & GZ_MOVED);
    if (certain || (may_be_new && gz_placed_overlap(&p->placed, &other->placed)))
        p->out_of_memory |= !gz_note_encounter(p->world, p->flight->slot, other->slot, NULL, 0);
}

static void plan_pass(plan *p, const partner *other) {
    gz_sweep sweep = {.shape = p->placed, .motion = gz_sub(p->path.motion, other->motion)};
    gz_hit hit;
    bool found = gz_length_squared(sweep.motion) > 0 &&
                 gz_placed_sweep(&sweep, &other->placed, gz_min(p->barrier_fraction, 1), &hit);
    if (found && (!hit.inside || (p->flight->placed && p->flight->leg == 0))) {
        gz_meeting meeting = meeting_with(p, other, &hit, hit.fraction);
        p->out_of_memory |= !queue_meeting(p->world, &meeting);
    } else {
        note_overlap(p, other, found);
    }
}

// For a body that is no barrier: it is passed through, or is swept too and may yet be turned aside.
static void plan_meeting(plan *p, uint32_t slot) {
    const gz_collider *mine = &p->world->bodies.colliders[p->flight->slot],
                      *theirs = &p->world->bodies.colliders[slot];
    partner other = partner_at(p, slot);
    bool blocks_me = other.flight && !mine->crosses && gz_is_solid(theirs),
         blocks_it = other.flight && !theirs->crosses && gz_is_solid(mine);
    gz_meeting meeting;
    if (!blocks_me && !blocks_it) {
        plan_pass(p, &other);
    } else if (find_block(p, &other, p->barrier_fraction, &(gz_hit){0}, &meeting)) {
        meeting.blocks[0] = blocks_me;
        meeting.blocks[1] = blocks_it;
        p->out_of_memory |= !queue_meeting(p->world, &meeting);
    } else {
        note_overlap(p, &other, false);
    }
}

static void consider_barrier(plan *p, const partner *other) {
    gz_hit hit;
    gz_meeting meeting;
    note_overlap(p, other, false);
    if (!find_block(p, other, gz_float_above(p->barrier_fraction), &hit, &meeting) ||
        !gz_comes_first(&p->world->bodies, hit.fraction, other->slot, p->barrier_fraction,
                        p->barrier.slots[1]))
        return;
    p->barrier = meeting;
    p->barrier.blocks[0] = true;
    p->barrier_fraction = hit.fraction;
    p->path.limit = gz_min(gz_float_above(hit.fraction), 1);
}

// The rest wait until the barrier is known, so that the order of the search decides nothing.
static void visit_partner(gz_path_search *path, uint32_t slot) {
    plan *p = (plan *)path;
    const gz_bodies *bodies = &p->world->bodies;
    if (!gz_may_meet(p->world, p->flight->slot, slot)) return;
    const gz_collider *theirs = &bodies->colliders[slot];
    if (theirs->tree == GZ_SWEPT_TREE) {
        bool first_legs = p->flight->leg == 0 && gz_flight_of(&p->world->flights, slot)->leg == 0;
        if (first_legs && bodies->records[slot].id < bodies->records[p->flight->slot].id)
            return; // Its job.
    } else if (gz_is_solid(theirs) && !bodies->colliders[p->flight->slot].crosses) {
        partner other = partner_at(p, slot);
        consider_barrier(p, &other);
        if (!theirs->is_one_way) return;
    }
    p->out_of_memory |= !gz_gather(p->world, slot, slot);
}

bool gz_plan_leg(gz_world *world, const gz_flight *flight) {
    plan p;
    p.world = world;
    p.flight = flight;
    p.placed = gz_placed_at(&world->bodies, flight->slot);
    p.placed.pose.position = flight->from;
    gz_aabb bounds = gz_touch_bounds(p.placed.shape, p.placed.pose.rotation);
    p.skin = gz_skin_for(bounds);
    p.barrier_fraction = INFINITY;
    p.barrier.slots[1] = 0;
    p.out_of_memory = false;
    p.path = (gz_path_search){
        gz_aabb_moved(gz_aabb_expand(bounds, GZ_SKINS_AHEAD * p.skin), flight->from),
        gz_scale(flight->stride, 1 - flight->start), 1,
        world->flights.mutual ? GZ_TREE_COUNT : GZ_SWEPT_TREE, visit_partner};
    gz_clear_gathered(world);
    GZ_DISPATCH(gz_search_path)(&world->broad_phase, &p.path);
    for (size_t i = 0; i < world->sorting.count; i++) {
        uint32_t slot = (uint32_t)world->sorting.items[i].value;
        if (slot != p.barrier.slots[1]) plan_meeting(&p, slot);
    }
    return !p.out_of_memory && (!p.barrier.slots[1] || queue_meeting(world, &p.barrier));
}
