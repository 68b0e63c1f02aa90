// Watches, and reading their events out of a step's transitions.
#include "world/world.h"

gz_status gz_world_watch(gz_world *world, const gz_watch_def *def, gz_watch *out) {
    *out = (gz_watch){0};
    gz_events *events = &world->events;
    if ((unsigned)def->kind >= GZ_EVENT_KIND_COUNT) return GZ_BAD_ARGUMENT;
    if (!gz_filter_known(&world->tags, def->a) || !gz_filter_known(&world->tags, def->b))
        return GZ_STALE_HANDLE;
    gz_rule rule = {.a = def->a, .b = def->b, .id = events->last_watch_id + 1, .user = def->user};
    if (!gz_rules_add(world->allocator, &events->watches[def->kind], rule)) return GZ_NO_MEMORY;
    out->id = ++events->last_watch_id;
    return GZ_OK;
}

gz_status gz_world_unwatch(gz_world *world, gz_watch watch) {
    for (int kind = 0; kind < GZ_EVENT_KIND_COUNT; kind++) {
        gz_rules *watches = &world->events.watches[kind];
        for (size_t i = 0; i < watches->list.count; i++) {
            gz_rule *rule = &watches->list.items[i];
            if (rule->id != watch.id || rule->dropped) continue;
            gz_rules_drop(watches, rule);
            return GZ_OK;
        }
    }
    return GZ_STALE_HANDLE;
}

static uint64_t due_in_word(gz_world *world, int kind, const gz_transition *t, size_t word) {
    uint64_t matching[2] = {0, 0};
    for (int when = GZ_BEFORE; when <= GZ_AFTER; when++)
        if (t->touching[when])
            matching[when] =
                gz_rules_matching(&world->events.watches[kind], &world->tags, word, t->tags[when]);
    uint64_t before = matching[GZ_BEFORE], after = matching[GZ_AFTER];
    return kind == GZ_EXIT ? before & ~after : kind == GZ_ENTER ? after & ~before : before & after;
}

// Whether a pair that the reader has just reached is past hearing of. Withholds a new one's enter.
static bool has_lapsed(gz_world *world, int kind, gz_transition *t) {
    const gz_collider *colliders = world->bodies.colliders;
    if (kind == GZ_EXIT || !t->touching[GZ_AFTER]) return false;
    if (colliders[t->slots[0]].is_enabled && colliders[t->slots[1]].is_enabled) return false;
    if (kind == GZ_STAY) return true;
    t->withheld = !t->touching[GZ_BEFORE];
    world->events.withheld_count += t->withheld;
    return t->withheld;
}

// Moves the cursor on until some watch is due. False at the end.
static bool find_due(gz_world *world) {
    gz_events *events = &world->events;
    gz_event_cursor *at = &events->cursor;
    for (; at->kind < GZ_EVENT_KIND_COUNT; *at = (gz_event_cursor){.kind = at->kind + 1}) {
        size_t words = events->watches[at->kind].words;
        for (; words > 0 && at->transition < events->queue.count;
             at->transition++, at->next_word = 0) {
            gz_transition *t = &events->queue.items[at->transition];
            if (at->next_word == 0 && has_lapsed(world, at->kind, t)) continue;
            while (!at->due && at->next_word < words)
                at->due = due_in_word(world, at->kind, t, at->next_word++);
            if (at->due) return true;
        }
    }
    return false;
}

bool gz_world_next_event(gz_world *world, gz_event *out) {
    gz_event_cursor *at = &world->events.cursor;
    while (find_due(world)) {
        gz_rules *watches = &world->events.watches[at->kind];
        size_t word = at->next_word - 1;
        int bit = __builtin_ctzll(at->due);
        at->due &= at->due - 1;
        const gz_rule *rule = &watches->list.items[64 * word + (size_t)bit];
        if (rule->dropped) continue;

        const gz_transition *t = &world->events.queue.items[at->transition];
        const gz_tags *tags = t->tags[at->kind == GZ_EXIT ? GZ_BEFORE : GZ_AFTER];
        bool in_order = gz_rules_in_order(watches, &world->tags, word, tags[0], tags[1]) >> bit & 1;
        uint32_t a = t->slots[!in_order], b = t->slots[in_order];
        const gz_bodies *bodies = &world->bodies;
        *out = (gz_event){.kind = (gz_event_kind)at->kind,
                          .watch = {rule->id},
                          .watch_user = rule->user,
                          .a = gz_handle_at(bodies, a),
                          .b = gz_handle_at(bodies, b),
                          .user_a = bodies->records[a].user,
                          .user_b = bodies->records[b].user,
                          .has_impact = t->impact};
        if (t->impact) out->impact = world->events.impacts.items[t->impact - 1];
        if (t->impact && !in_order) out->impact = gz_impact_reversed(out->impact);
        return true;
    }
    return false;
}

void gz_events_release(const gz_allocator *allocator, gz_events *events) {
    for (int kind = 0; kind < GZ_EVENT_KIND_COUNT; kind++)
        gz_rules_release(allocator, &events->watches[kind]);
    GZ_RELEASE(allocator, events->queue);
    GZ_RELEASE(allocator, events->impacts);
}
