#include "geometry/placed.h"
#include "world/world.h"

static bool is_same(gz_body a, gz_body b) {
    return a.slot == b.slot && a.generation == b.generation;
}

gz_encounter *gz_next_encounter(const gz_encounters *encounters, uint32_t slot,
                                const gz_encounter *last) {
    if (slot >= encounters->first.count) return NULL;
    uint32_t link = last ? last->next[last->bodies[1].slot == slot] : encounters->first.items[slot];
    return link ? &encounters->list.items[link - 1] : NULL;
}

// Walks both bodies' chains together, so that a floor's long one costs no more than a walker's.
gz_encounter *gz_find_encounter(const gz_encounters *encounters, gz_body a, gz_body b) {
    gz_encounter *of_a = NULL, *of_b = NULL;
    while ((of_a = gz_next_encounter(encounters, a.slot, of_a)) &&
           (of_b = gz_next_encounter(encounters, b.slot, of_b))) {
        for (int i = 0; i < 2; i++) {
            gz_encounter *e = i ? of_b : of_a;
            int side = e->bodies[0].slot != a.slot;
            if (is_same(e->bodies[side], a) && is_same(e->bodies[!side], b)) return e;
        }
    }
    return NULL;
}

void gz_append_encounter(gz_encounters *encounters, const gz_encounter *encounter) {
    gz_encounter *kept = &encounters->list.items[encounters->list.count++];
    *kept = *encounter;
    for (int side = 0; side < 2; side++) {
        uint32_t *first = &encounters->first.items[kept->bodies[side].slot];
        kept->next[side] = *first;
        *first = (uint32_t)encounters->list.count;
    }
}

void gz_encounters_clear(gz_encounters *encounters) {
    for (size_t i = 0; i < encounters->list.count; i++)
        for (int side = 0; side < 2; side++)
            encounters->first.items[encounters->list.items[i].bodies[side].slot] = 0;
    encounters->list.count = 0;
}

// `keeps` may change the encounter.
static void keep_only(gz_world *world, bool (*keeps)(gz_world *, gz_encounter *)) {
    gz_encounters *encounters = &world->encounters;
    size_t count = encounters->list.count;
    gz_encounters_clear(encounters);
    for (size_t i = 0; i < count; i++)
        if (keeps(world, &encounters->list.items[i]))
            gz_append_encounter(encounters, &encounters->list.items[i]);
}

static bool both_alive(const gz_world *world, const gz_encounter *e) {
    return gz_bodies_hold(&world->bodies, e->bodies[0]) &&
           gz_bodies_hold(&world->bodies, e->bodies[1]);
}

static bool still_matters(gz_world *world, gz_encounter *e) {
    return e->counted || both_alive(world, e);
}

bool gz_encounters_reserve(const gz_allocator *allocator, gz_encounters *encounters, size_t count,
                           size_t slot_count) {
    if (count == 0) return true;
    if (!GZ_RESERVE(allocator, encounters->first, slot_count)) return false;
    while (encounters->first.count < slot_count)
        encounters->first.items[encounters->first.count++] = 0;
    return GZ_RESERVE(allocator, encounters->list, count);
}

static bool make_room(gz_world *world) {
    gz_encounters *encounters = &world->encounters;
    bool full = encounters->list.count == encounters->list.capacity;
    if (full)
        keep_only(world, still_matters); // Or a world that never steps would fill with the removed.
    size_t count = encounters->list.count + 1 + (full ? encounters->list.count / 4 : 0);
    return gz_encounters_reserve(world->allocator, encounters, count, world->bodies.slot_count);
}

bool gz_note_encounter(gz_world *world, uint32_t mover, uint32_t other, const gz_impact *impact,
                       double reach) {
    gz_encounters *encounters = &world->encounters;
    uint32_t first = gz_comes_first(&world->bodies, 0, mover, 0, other) ? mover : other;
    gz_body a = gz_handle_at(&world->bodies, first),
            b = gz_handle_at(&world->bodies, first ^ mover ^ other);
    gz_encounter *e = gz_find_encounter(encounters, a, b);
    if (!e) {
        if (!make_room(world)) return false;
        gz_append_encounter(encounters, &(gz_encounter){.bodies = {a, b}, .state = GZ_SUSPECTED});
        e = &encounters->list.items[encounters->list.count - 1];
    }
    if (impact && e->state != GZ_MET) {
        e->state = GZ_MET;
        e->order = ++encounters->last_order;
        e->impact = e->bodies[0].slot == mover ? *impact : gz_impact_reversed(*impact);
    }
    e->reach = gz_max(e->reach, reach);
    return true;
}

static bool are_within(const gz_bodies *bodies, const gz_encounter *e, double gap) {
    gz_placed a = gz_placed_at(bodies, e->bodies[0].slot),
              b = gz_placed_at(bodies, e->bodies[1].slot);
    return gap > 0 ? gz_placed_contact(&a, &b, gap, &(gz_contact){0}) : gz_placed_overlap(&a, &b);
}

static bool is_unchanged(const gz_bodies *bodies, const gz_encounter *e) {
    return e->state == GZ_CLOSE &&
           !((bodies->marks[e->bodies[0].slot] | bodies->marks[e->bodies[1].slot]) & GZ_MOVED);
}

static bool holds(gz_world *world, const gz_encounter *e, gz_encounter_state enough) {
    if (!both_alive(world, e) || !gz_may_pair(world, e->bodies[0].slot, e->bodies[1].slot))
        return false;
    return e->state >= enough || is_unchanged(&world->bodies, e) ||
           are_within(&world->bodies, e, e->reach);
}

bool gz_encounter_is_current(gz_world *world, const gz_encounter *e) {
    return holds(world, e, GZ_LATELY_MET);
}

static bool review(gz_world *world, gz_encounter *e) {
    if (!holds(world, e, GZ_MET)) return false;
    if (is_unchanged(&world->bodies, e)) return true;
    const gz_collider *a = &world->bodies.colliders[e->bodies[0].slot],
                      *b = &world->bodies.colliders[e->bodies[1].slot];
    e->counts =
        a->tree == GZ_SWEPT_TREE || b->tree == GZ_SWEPT_TREE || !are_within(&world->bodies, e, 0);
    return e->counts || e->state == GZ_MET;
}

static bool set_counted(gz_world *world, bool touching) {
    gz_pairs *pairs = &world->pairs;
    const gz_encounters *encounters = &world->encounters;
    if (!GZ_RESERVE(world->allocator, pairs->changes,
                    pairs->changes.count + encounters->list.count))
        return false;
    for (size_t i = 0; i < encounters->list.count; i++) {
        gz_encounter *e = &encounters->list.items[i];
        if (touching ? !e->counts : !e->counted) continue;
        e->counted = touching;
        pairs->touching_count += 2 * (size_t)touching - 1;
        pairs->changes.items[pairs->changes.count++] =
            (gz_pair){e->bodies[0].slot, e->bodies[1].slot, touching};
        world->bodies.records[e->bodies[0].slot].stepped =
            world->bodies.records[e->bodies[1].slot].stepped = true;
    }
    return true;
}

bool gz_end_encounters(gz_world *world) {
    if (!set_counted(world, false)) return false;
    keep_only(world, review);
    return true;
}

bool gz_begin_encounters(gz_world *world) { return set_counted(world, true); }

void gz_age_encounters(gz_encounters *encounters) {
    encounters->last_order = 0;
    for (size_t i = 0; i < encounters->list.count; i++) {
        gz_encounter *e = &encounters->list.items[i];
        e->state = e->state == GZ_MET ? GZ_LATELY_MET : GZ_CLOSE;
    }
}

void gz_encounters_release(const gz_allocator *allocator, gz_encounters *encounters) {
    GZ_RELEASE(allocator, encounters->list);
    GZ_RELEASE(allocator, encounters->first);
}
