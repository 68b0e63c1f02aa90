#include "world/broad_phase.h"

#include "geometry/placed.h"
#include "geometry/shape.h"

// With fewer newcomers than this, putting them in one by one does as well as a build.
enum { FEWEST_FOR_A_BUILD = 64 };

// The leash of a body that no step looks at, so that any move of it is noticed.
static const gz_aabb no_room = {{1, 1, 1}, {-1, -1, -1}};

gz_aabb gz_touch_bounds(const gz_shape *shape, gz_quat rotation) {
    double reach = shape->half.x + shape->half.y + shape->half.z + shape->radius;
    gz_aabb ball = {gz_splat(-reach), gz_splat(reach)};
    return gz_aabb_expand(shape->kind == GZ_SPHERE ? ball : gz_turned_bounds(shape, rotation),
                          GZ_TOUCH_TOLERANCE * reach);
}

// A longer box is renewed less often but meets more others. The sum of the two costs is least when
// it leads the body by about the geometric mean of the body's stride and a dozen times its size.
static gz_aabb padded(gz_aabb bounds, gz_vec3 drift) {
    gz_vec3 sides = gz_sub(bounds.max, bounds.min);
    double size = (sides.x + sides.y + sides.z) / 3, stride = gz_length(drift);
    if (size > GZ_MAX_COORDINATE) size = 0; // A plane.
    double lead = sqrt(12 * size * stride);
    if (lead <= 2 * stride) return gz_aabb_expand(bounds, 0.04 * size); // Still, or leaping.
    gz_aabb ahead = gz_aabb_moved(bounds, gz_scale(drift, lead / stride));
    return gz_aabb_expand(gz_aabb_union(bounds, ahead), 0.02 * size + 0.03 * lead);
}

static gz_aabb local_bounds(const gz_bodies *bodies, uint32_t slot) {
    return gz_touch_bounds(bodies->records[slot].shape, bodies->records[slot].rotation);
}

// From the body's position to the start of the path that its box must hold.
static gz_vec3 trail_of(const gz_bodies *bodies, uint32_t slot) {
    return bodies->marks[slot] & GZ_TRAILING ? gz_negate(bodies->motions[slot].drift) : gz_splat(0);
}

static gz_box box_for(const gz_bodies *bodies, uint32_t slot, gz_aabb local) {
    const gz_collider *collider = &bodies->colliders[slot];
    if (!collider->is_static)
        local = gz_aabb_union(padded(local, bodies->motions[slot].drift),
                              gz_aabb_moved(local, trail_of(bodies, slot)));
    return gz_box_around(gz_aabb_moved(local, collider->position));
}

// The positions from which a body with these bounds stays in the box.
static gz_aabb leash_within(gz_box box, gz_aabb local) {
    gz_aabb room = gz_box_to_aabb(box);
    return (gz_aabb){gz_sub(room.min, local.min), gz_sub(room.max, local.max)};
}

static void tie(gz_motion *motion, gz_aabb leash) {
    for (int axis = 0; axis < 3; axis++) {
        motion->leash.low[axis] = gz_float_above(gz_component(leash.min, axis));
        motion->leash.high[axis] = gz_float_below(gz_component(leash.max, axis));
    }
}

static bool holds(gz_aabb box, gz_vec3 point) {
    return gz_aabb_holds(box, (gz_aabb){point, point});
}

static bool settle_body(const gz_allocator *allocator, gz_broad_phase *phase, gz_bodies *bodies,
                        uint32_t slot) {
    const gz_collider *collider = &bodies->colliders[slot];
    if (collider->tree == GZ_STATIC_TREE || collider->tree == GZ_NO_TREE)
        gz_list_fresh(bodies, slot);
    if (collider->tree == GZ_NO_TREE) {
        tie(&bodies->motions[slot], no_room);
        return true;
    }
    gz_box_tree *tree = &phase->trees[collider->tree];
    gz_aabb local = local_bounds(bodies, slot);
    bool fits = gz_box_tree_holds(tree, slot);
    if (fits) {
        gz_aabb leash = leash_within(gz_box_tree_box(tree, slot), local);
        fits = holds(leash, collider->position) &&
               holds(leash, gz_add(collider->position, trail_of(bodies, slot)));
    }
    if (!fits && !gz_box_tree_put(allocator, tree, slot, box_for(bodies, slot, local)))
        return false;
    if (!fits && collider->tree == GZ_MOVING_TREE) gz_list_fresh(bodies, slot);

    tie(&bodies->motions[slot],
        collider->is_static ? no_room : leash_within(gz_box_tree_box(tree, slot), local));
    return true;
}

static bool is_newcomer(const gz_broad_phase *phase, const gz_bodies *bodies, uint32_t slot,
                        int tree) {
    return bodies->colliders[slot].tree == tree && !gz_box_tree_holds(&phase->trees[tree], slot);
}

// Builds the tree anew if that is due. Without the memory for it, newcomers go in one by one.
static void admit_crowd(const gz_allocator *allocator, gz_broad_phase *phase, gz_bodies *bodies,
                        int tree) {
    const gz_slot_list waiting = bodies->unsettled;
    size_t count = 0, held = phase->trees[tree].item_count;
    if (waiting.count < FEWEST_FOR_A_BUILD || waiting.count < held / 2) return;
    for (size_t i = 0; i < waiting.count; i++)
        count += is_newcomer(phase, bodies, waiting.items[i], tree);
    if (count < FEWEST_FOR_A_BUILD || count < held / 2) return;

    size_t size = (count + held) * sizeof(gz_bvh_item);
    gz_bvh_item *items = gz_allocate(allocator, size), *item = items;
    if (!items) return;
    for (size_t i = 0; i < waiting.count; i++) {
        uint32_t slot = waiting.items[i];
        if (!is_newcomer(phase, bodies, slot, tree)) continue;
        *item++ =
            (gz_bvh_item){.box = box_for(bodies, slot, local_bounds(bodies, slot)), .id = slot};
    }
    gz_box_tree_build(allocator, &phase->trees[tree], items, count);
    gz_free(allocator, items, size);
}

bool gz_settle_unsettled(const gz_allocator *allocator, gz_broad_phase *phase, gz_bodies *bodies,
                         int tree_count) {
    for (int tree = 0; tree < tree_count; tree++) admit_crowd(allocator, phase, bodies, tree);
    gz_slot_list *waiting = &bodies->unsettled;
    size_t left = 0;
    bool ok = true;
    for (size_t i = 0; i < waiting->count; i++) {
        uint32_t slot = waiting->items[i];
        int tree = bodies->colliders[slot].tree;
        bool due = tree < tree_count || tree == GZ_NO_TREE;
        if (ok && due) ok = settle_body(allocator, phase, bodies, slot);
        if (ok && due)
            bodies->marks[slot] &= (uint8_t) ~(GZ_UNSETTLED | GZ_TRAILING);
        else
            waiting->items[left++] = slot;
    }
    waiting->count = left;
    return ok;
}

void gz_broad_phase_release(const gz_allocator *allocator, gz_broad_phase *phase) {
    for (int tree = 0; tree < GZ_TREE_COUNT; tree++)
        gz_box_tree_release(allocator, &phase->trees[tree]);
}
