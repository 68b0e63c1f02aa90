// The queries that answer with a list of bodies.
#include "geometry/frame.h"
#include "geometry/placed.h"
#include "geometry/shape.h"
#include "world/search.h"

#include <graze/attach.h>

static gz_status list_bodies(gz_world *world, bool gathered, gz_body_list *out) {
    *out = (gz_body_list){0};
    gz_sort_list *order = &world->sorting;
    if (!gathered || !gz_sort(world->allocator, order) ||
        !GZ_RESERVE(world->allocator, world->listed_bodies, order->count))
        return GZ_NO_MEMORY;
    for (size_t i = 0; i < order->count; i++)
        world->listed_bodies.items[i] =
            gz_handle_at(&world->bodies, (uint32_t)order->items[i].value);
    *out = (gz_body_list){world->listed_bodies.items, order->count};
    return GZ_OK;
}

static bool is_chosen(const gz_world *world, const gz_filter *filter, uint32_t slot) {
    return world->bodies.records[slot].shape && gz_passes(world, filter, slot);
}

size_t gz_world_count(const gz_world *world, const gz_filter *filter) {
    if (!filter || (!filter->tags.index && !filter->exclude_count && !filter->asker.slot))
        return world->bodies.alive_count;
    size_t count = 0;
    for (uint32_t slot = 1; slot < world->bodies.slot_count; slot++)
        count += is_chosen(world, filter, slot);
    return count;
}

gz_status gz_world_bodies(gz_world *world, const gz_filter *filter, gz_body_list *out) {
    bool gathered = true;
    world->sorting.count = 0;
    for (uint32_t slot = 1; gathered && slot < world->bodies.slot_count; slot++)
        if (is_chosen(world, filter, slot)) gathered = gz_gather(world, slot, slot);
    return list_bodies(world, gathered, out);
}

gz_status gz_world_moving_bodies(gz_world *world, gz_body_list *out) {
    *out = (gz_body_list){0};
    const gz_slot_list moving = world->bodies.moving;
    if (!GZ_RESERVE(world->allocator, world->listed_bodies, moving.count)) return GZ_NO_MEMORY;
    for (size_t i = 0; i < moving.count; i++)
        world->listed_bodies.items[i] = gz_handle_at(&world->bodies, moving.items[i]);
    *out = (gz_body_list){world->listed_bodies.items, moving.count};
    return GZ_OK;
}

gz_status gz_body_children(gz_world *world, gz_body body, gz_body_list *out) {
    *out = (gz_body_list){0};
    if (!gz_body_alive(world, body)) return GZ_STALE_HANDLE;
    const gz_kin *kin = gz_kin_of(&world->families, body.slot);
    bool gathered = true;
    world->sorting.count = 0;
    for (uint32_t child = kin ? kin->first_child : 0; gathered && child;
         child = gz_kin_of(&world->families, child)->next)
        gathered = gz_gather(world, child, child);
    return list_bodies(world, gathered, out);
}

static bool is_met(gz_world *world, uint32_t a, uint32_t b) {
    const gz_encounter *e = gz_find_encounter(&world->encounters, gz_handle_at(&world->bodies, a),
                                              gz_handle_at(&world->bodies, b));
    return e && gz_encounter_is_current(world, e);
}

static bool gather_met(gz_world *world, gz_body body, const gz_filter *filter) {
    for (const gz_encounter *e = NULL; (e = gz_next_encounter(&world->encounters, body.slot, e));) {
        uint32_t other = e->bodies[e->bodies[0].slot == body.slot].slot;
        if (gz_encounter_is_current(world, e) && gz_passes(world, filter, other) &&
            !gz_gather(world, other, other))
            return false;
    }
    return true;
}

// If `partner` is a slot, only the bodies that could pair with it, and that it has not met, count.
static bool gather_overlaps(gz_world *world, const gz_placed *shape, const gz_filter *filter,
                            uint32_t partner) {
    gz_aabb bounds = gz_touch_bounds(shape->shape, shape->pose.rotation);
    gz_box box = gz_box_around(gz_aabb_moved(bounds, shape->pose.position));
    for (int i = 0; i < GZ_TREE_COUNT; i++) {
        gz_box_tree *tree = &world->broad_phase.trees[i];
        GZ_DISPATCH(gz_box_tree_search)(tree, &box);
        for (size_t k = 0; k < tree->found.count; k++) {
            uint32_t slot = tree->found.items[k] & ~GZ_BVH_LEAF;
            if (!gz_passes(world, filter, slot) || (partner && !gz_may_pair(world, partner, slot)))
                continue;
            gz_placed other = gz_placed_at(&world->bodies, slot);
            if (partner && is_met(world, partner, slot)) continue;
            if (gz_placed_overlap(shape, &other) && !gz_gather(world, slot, slot)) return false;
        }
    }
    return true;
}

gz_status gz_world_overlap(gz_world *world, const gz_placed *shape, const gz_filter *filter,
                           gz_body_list *out) {
    *out = (gz_body_list){0};
    gz_placed checked = *shape;
    if (gz_pose_check(&checked.pose) != GZ_OK) return GZ_BAD_NUMBER;
    return list_bodies(world, gz_begin_query(world) && gather_overlaps(world, &checked, filter, 0),
                       out);
}

gz_status gz_body_touching(gz_world *world, gz_body body, const gz_filter *filter,
                           gz_body_list *out) {
    *out = (gz_body_list){0};
    gz_placed placed;
    if (gz_body_placed(world, body, &placed) != GZ_OK) return GZ_STALE_HANDLE;
    bool gathered = gz_begin_query(world) &&
                    gz_rules_prepare(world->allocator, &world->ignores, &world->tags) &&
                    gather_met(world, body, filter) &&
                    gather_overlaps(world, &placed, filter, body.slot);
    return list_bodies(world, gathered, out);
}

// How far a move may take a body: riding its ground, leaving an overlap, and up slopes and steps.
static double farthest_move(const gz_world *world, uint32_t slot, gz_aabb bounds, gz_vec3 motion) {
    double reach = gz_length(gz_sub(bounds.max, bounds.min)), length = gz_length(motion);
    const gz_walker *walker = gz_walker_of(&world->walkers, slot);
    if (!walker) return reach + length;
    gz_placed ground;
    if (gz_body_placed(world, walker->footing.ground, &ground) == GZ_OK) {
        gz_vec3 at = world->bodies.colliders[slot].position;
        reach += gz_length(
            gz_sub(gz_pose_to_world(ground.pose, gz_pose_to_local(walker->ground_pose, at)), at));
    }
    return reach + gz_max(gz_max(walker->def.step_height, walker->def.snap), 0) +
           length / gz_min(walker->least_cosine, 0.5);
}

gz_status gz_body_reach(gz_world *world, gz_body body, gz_vec3 motion, const gz_filter *filter,
                        gz_body_list *out) {
    *out = (gz_body_list){0};
    gz_placed placed;
    if (gz_body_placed(world, body, &placed) != GZ_OK) return GZ_STALE_HANDLE;
    if (!gz_in_range(motion)) return GZ_BAD_NUMBER;
    gz_aabb bounds = gz_touch_bounds(placed.shape, placed.pose.rotation);
    bounds = gz_aabb_expand(bounds, farthest_move(world, body.slot, bounds, motion));
    gz_shape box = {.kind = GZ_BOX, .half = gz_aabb_magnitude(bounds)};
    gz_filter others = filter ? *filter : (gz_filter){.exclude_count = 0};
    others.asker = body;
    return gz_world_overlap(world, &(gz_placed){&box, {.position = placed.pose.position}}, &others,
                            out);
}

gz_status gz_world_visible(gz_world *world, const gz_frustum *frustum, const gz_filter *filter,
                           gz_body_list *out) {
    bool gathered = gz_begin_query(world) && GZ_DISPATCH(gz_search_frustum)(world, frustum, filter);
    return list_bodies(world, gathered, out);
}
