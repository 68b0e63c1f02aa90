// Characters' settings, the move itself, and how a step carries and pushes them.
#include "world/mover.h"
#include "world/search.h"

gz_mover_def gz_mover_default(void) {
    return (gz_mover_def){GZ_AUTOMATIC, GZ_AUTOMATIC, GZ_PI / 4, {0, 1, 0}};
}

double gz_automatic_height(const gz_placed *placed, gz_vec3 up) {
    return (gz_placed_extent(placed, up) + gz_placed_extent(placed, gz_negate(up))) / 6;
}

void gz_configure_walker(gz_walker *walker, gz_mover_def def) {
    double sine, cosine;
    gz_sin_cos(def.max_slope, &sine, &cosine);
    walker->def = def;
    walker->least_cosine = gz_max(cosine - 1e-5, 0.01); // A slope right at the limit is walkable.
}

static gz_status obtain_walker(gz_world *world, gz_body body, gz_walker **out) {
    if (!gz_body_alive(world, body)) return GZ_STALE_HANDLE;
    if (!gz_can_be_swept(world->bodies.records[body.slot].shape)) return GZ_NO_MEANING;
    *out = gz_pool_obtain(world->allocator, &world->walkers, body.slot, sizeof **out);
    if (!*out) return GZ_NO_MEMORY;
    if ((*out)->least_cosine == 0) gz_configure_walker(*out, gz_mover_default());
    world->bodies.colliders[body.slot].is_walker = true;
    return GZ_OK;
}

gz_status gz_check_mover(gz_mover_def *def) {
    if (!gz_in_range(gz_v3(def->step_height, def->snap, def->max_slope)) || !gz_in_range(def->up))
        return GZ_BAD_NUMBER;
    if ((def->step_height < 0 && def->step_height != GZ_AUTOMATIC) ||
        (def->snap < 0 && def->snap != GZ_AUTOMATIC))
        return GZ_BAD_SIZE;
    if (def->max_slope < 0 || def->max_slope > GZ_PI / 2) return GZ_BAD_ARGUMENT;
    gz_ray along = {.direction = def->up};
    gz_status status = gz_ray_check(&along);
    def->up = along.direction;
    return status;
}

gz_status gz_body_set_mover(gz_world *world, gz_body body, const gz_mover_def *def) {
    if (!gz_body_alive(world, body)) return GZ_STALE_HANDLE;
    gz_collider *collider = &world->bodies.colliders[body.slot];
    if (!def && !collider->is_character) return GZ_OK;
    gz_mover_def checked = def ? *def : gz_mover_default();
    gz_walker *walker;
    gz_status status = gz_check_mover(&checked);
    if (status != GZ_OK || (status = obtain_walker(world, body, &walker)) != GZ_OK) return status;
    gz_configure_walker(walker, checked);
    collider->is_character = def != NULL;
    gz_reassign(world, body.slot);
    return GZ_OK;
}

gz_status gz_body_mover(const gz_world *world, gz_body body, gz_mover_def *out) {
    if (!gz_body_alive(world, body)) return GZ_STALE_HANDLE;
    if (!world->bodies.colliders[body.slot].is_character) return GZ_MISS;
    *out = gz_walker_of(&world->walkers, body.slot)->def;
    return GZ_OK;
}

const gz_footing *gz_body_footing(const gz_world *world, gz_body body) {
    static const gz_footing none;
    const gz_walker *walker =
        gz_body_alive(world, body) ? gz_walker_of(&world->walkers, body.slot) : NULL;
    return walker ? &walker->footing : &none;
}

void gz_walker_placed(gz_pool *walkers, uint32_t slot) {
    gz_walker *walker = gz_walker_of(walkers, slot);
    if (walker->has_moved) walker->footing = (gz_footing){0};
    walker->has_moved = false;
}

// Moves it on another body's account. What that makes it meet is no part of its own move's report.
static void shove(gz_mover *mover, uint32_t cause, gz_vec3 motion) {
    gz_footing footing = mover->walker->footing;
    mover->unseen = cause;
    gz_mover_slide(mover, motion);
    mover->unseen = 0;
    mover->progress = 0;
    mover->walker->footing = footing;
}

static bool can_stand_on(const gz_mover *mover, uint32_t slot) {
    const gz_collider *collider = &mover->world->bodies.colliders[slot];
    return collider->is_enabled && gz_is_solid(collider) && gz_mover_heeds(mover, slot);
}

// Keeps its foot on the same spot of its ground. Returns whether that had moved.
static bool ride(gz_mover *mover) {
    gz_walker *walker = mover->walker;
    gz_footing *footing = &walker->footing;
    if (!footing->grounded) return false;
    gz_placed ground;
    if (gz_body_placed(mover->world, footing->ground, &ground) != GZ_OK ||
        !can_stand_on(mover, footing->ground.slot)) {
        footing->grounded = false;
        footing->ground = (gz_body){0};
        footing->ground_normal = gz_splat(0);
        return false;
    }
    gz_pose was = walker->ground_pose, now = walker->ground_pose = ground.pose;
    if (gz_equal(was.position, now.position) && gz_same_rotation(was.rotation, now.rotation))
        return false;

    // Turning moves the point under its middle. Its foot may be any point of a flat sole.
    gz_vec3 under = gz_scale(mover->up, gz_dot(walker->foot, mover->up));
    gz_vec3 arm = gz_add(gz_sub(mover->placed.pose.position, was.position), under);
    gz_vec3 swing = gz_sub(gz_rotate(now.rotation, gz_unrotate(was.rotation, arm)), arm);
    if (gz_same_rotation(was.rotation, now.rotation)) swing = gz_splat(0);
    shove(mover, footing->ground.slot, gz_add(gz_sub(now.position, was.position), swing));
    return true;
}

static bool finish(const gz_mover *mover) {
    gz_bodies *bodies = &mover->world->bodies;
    if (!gz_equal(mover->placed.pose.position, bodies->colliders[mover->slot].position)) {
        gz_move_to(bodies, mover->slot, mover->placed.pose.position);
        gz_bring_family(mover->world, mover->slot);
    }
    return !mover->out_of_memory;
}

gz_status gz_body_move(gz_world *world, gz_body body, gz_vec3 motion, const gz_filter *filter,
                       gz_vec3 *travelled) {
    if (travelled) *travelled = gz_splat(0);
    if (!gz_in_range(motion)) return GZ_BAD_NUMBER;
    gz_walker *walker;
    gz_status status = obtain_walker(world, body, &walker);
    if (status != GZ_OK) return status;
    if (!gz_begin_query(world) ||
        !gz_rules_prepare(world->allocator, &world->ignores, &world->tags))
        return GZ_NO_MEMORY;

    gz_mover mover;
    gz_mover_begin(&mover, world, walker, filter);
    gz_vec3 start = mover.placed.pose.position;
    gz_footing *footing = &walker->footing;
    ride(&mover);
    footing->on_wall = footing->on_ceiling = false;
    footing->wall_normal = gz_splat(0);
    footing->bump_count = 0;
    gz_vec3 size = gz_sub(mover.bounds.max, mover.bounds.min);
    gz_mover_look_round(&mover,
                        gz_min(gz_length(motion), gz_length(size)) + gz_max_component(size) / 4);
    gz_mover_mount_one_way(&mover);
    gz_mover_recover(&mover, motion);
    gz_mover_walk(&mover, motion);

    walker->within_one_way = gz_mover_is_within_one_way(&mover);
    walker->tags = filter ? filter->tags : (gz_tag_filter){0};
    walker->excludes = filter && filter->exclude_count > 0;
    walker->has_moved = true;
    if (travelled) *travelled = gz_sub(mover.placed.pose.position, start);
    return finish(&mover) ? GZ_OK : GZ_NO_MEMORY;
}

static bool could_push(const gz_bodies *bodies, uint32_t slot) {
    const gz_collider *collider = &bodies->colliders[slot];
    return bodies->marks[slot] & GZ_MOVED && collider->tree < GZ_SWEPT_TREE &&
           !collider->is_character && gz_is_solid(collider);
}

static bool any_could_push(const gz_bodies *bodies, gz_slot_list list) {
    for (size_t i = 0; i < list.count; i++)
        if (could_push(bodies, list.items[i])) return true;
    return false;
}

// By the body's own bounds, since the padding of its box must decide nothing.
static bool came_near(const gz_bodies *bodies, uint32_t slot, gz_aabb box, double dt) {
    gz_placed placed = gz_placed_at(bodies, slot);
    gz_aabb end =
        gz_aabb_moved(gz_touch_bounds(placed.shape, placed.pose.rotation), placed.pose.position);
    return gz_aabb_overlaps(
        gz_aabb_union(end, gz_aabb_moved(end, gz_negate(gz_stride_of(bodies, slot, dt)))), box);
}

// Sweeps it against a body that this step has moved, in that body's frame, however fast that went.
static void be_pushed(gz_mover *mover, uint32_t slot, double dt) {
    const gz_bodies *bodies = &mover->world->bodies;
    gz_vec3 stride = gz_stride_of(bodies, slot, dt);
    if (gz_length_squared(stride) == 0) return;
    gz_sweep sweep = {mover->placed, gz_negate(stride), 0, true};
    sweep.shape.pose.position = gz_add(sweep.shape.pose.position, stride);
    gz_placed pusher = gz_placed_at(bodies, slot);
    gz_hit hit;
    if (!gz_placed_sweep(&sweep, &pusher, gz_look_ahead(stride, mover->skin), &hit)) return;
    if (bodies->colliders[slot].is_one_way &&
        !gz_lands(&hit, mover->up, mover->walker->least_cosine, mover->skin))
        return;
    double depth = (1 - hit.fraction) * gz_dot(hit.normal, stride) + mover->skin;
    if (depth <= 0) return;
    gz_mover_touch(mover, &(gz_obstacle){slot, 0, hit.point, hit.normal, hit.piece});
    shove(mover, slot, gz_scale(hit.normal, depth));
}

// Returns whether anything near it has moved.
static bool yield_to_pushers(gz_mover *mover, double dt) {
    gz_world *world = mover->world;
    gz_aabb box = gz_aabb_moved(mover->bounds, mover->placed.pose.position);
    gz_box rounded = gz_box_around(box);
    gz_clear_gathered(world);
    for (gz_box_tree *tree = world->broad_phase.trees;
         tree < &world->broad_phase.trees[GZ_SWEPT_TREE]; tree++) {
        GZ_DISPATCH(gz_box_tree_search)(tree, &rounded);
        for (size_t i = 0; i < tree->found.count; i++) {
            uint32_t slot = tree->found.items[i] & ~GZ_BVH_LEAF;
            if (could_push(&world->bodies, slot) && gz_mover_heeds(mover, slot) &&
                came_near(&world->bodies, slot, box, dt))
                mover->out_of_memory |= !gz_gather(world, slot, slot);
        }
    }

    uint32_t pushers[GZ_MAX_SLIDES]; // Copied out, since a shove needs the world's lists.
    size_t count = 0;
    mover->out_of_memory |= !gz_sort(world->allocator, &world->sorting);
    for (size_t i = 0; i < world->sorting.count && count < GZ_COUNT_OF(pushers); i++)
        pushers[count++] = (uint32_t)world->sorting.items[i].value;
    for (size_t i = 0; i < count; i++)
        if (pushers[i] != mover->walker->footing.ground.slot) be_pushed(mover, pushers[i], dt);
    return count > 0;
}

static bool ground_has_changed(const gz_world *world, const gz_walker *walker) {
    gz_body ground = walker->footing.ground;
    return walker->footing.grounded &&
           (!gz_body_alive(world, ground) || world->bodies.marks[ground.slot] & GZ_MOVED);
}

// One may stand on or push another, so they take their turns by id.
static bool order_walkers(gz_world *world) {
    gz_sort_list *order = &world->walker_order;
    if (!GZ_RESERVE(world->allocator, *order, world->walkers.count)) return false;
    for (order->count = 0; order->count < world->walkers.count; order->count++) {
        const gz_walker *walker = gz_pool_at(&world->walkers, order->count, sizeof *walker);
        order->items[order->count] =
            (gz_sort_entry){world->bodies.records[walker->slot].id, order->count};
    }
    return gz_sort(world->allocator, order);
}

bool gz_step_walkers(gz_world *world, double dt) {
    if (world->walkers.count == 0) return true;
    if (!order_walkers(world) ||
        !gz_settle(world->allocator, &world->broad_phase, &world->bodies, GZ_SWEPT_TREE))
        return false;
    bool pushing = any_could_push(&world->bodies, world->bodies.moving) ||
                   any_could_push(&world->bodies, world->bodies.fresh);
    for (size_t i = 0; i < world->walker_order.count; i++) {
        gz_walker *walker =
            gz_pool_at(&world->walkers, world->walker_order.items[i].value, sizeof *walker);
        const gz_collider *collider = &world->bodies.colliders[walker->slot];
        if (!(walker->has_moved || collider->is_character) || !collider->is_enabled ||
            collider->is_attached || collider->tree != GZ_MOVING_TREE)
            continue;
        if (gz_length_squared(gz_stride_of(&world->bodies, walker->slot, dt)) > 0) {
            gz_walker_placed(&world->walkers, walker->slot);
            continue;
        }
        if (!pushing && !ground_has_changed(world, walker)) continue;
        if (!gz_begin_query(world)) return false;
        gz_filter filter = {.tags = walker->tags};
        gz_mover mover;
        gz_mover_begin(&mover, world, walker, &filter);
        bool disturbed = ride(&mover);
        if (!walker->excludes && (yield_to_pushers(&mover, dt) || disturbed)) {
            gz_mover_mount_one_way(&mover);
            gz_mover_recover(&mover, gz_splat(0));
            walker->within_one_way = gz_mover_is_within_one_way(&mover);
            walker->has_moved = true;
        }
        if (!finish(&mover)) return false;
    }
    return true;
}
