// Casting, travelling and sliding: the strokes that every move is made of.
#include "world/mover.h"

#include "world/search.h"

typedef struct mover_search {
    gz_path_search path;
    gz_mover *mover;
    gz_sweep sweep;
    gz_hit hit;
    uint32_t slot;
} mover_search;

gz_mover gz_mover_begin(gz_world *world, gz_walker *walker, const gz_filter *filter) {
    gz_placed placed = gz_placed_at(&world->bodies, walker->slot);
    gz_aabb bounds = gz_touch_bounds(placed.shape, placed.pose.rotation);
    double skin = gz_skin_for(bounds);
    return (gz_mover){.world = world,
                      .walker = walker,
                      .filter = filter,
                      .slot = walker->slot,
                      .placed = placed,
                      .bounds = gz_aabb_expand(bounds, skin),
                      .up = walker->def.up,
                      .skin = skin};
}

bool gz_mover_heeds(const gz_mover *mover, uint32_t slot) {
    return slot != mover->unseen && gz_may_meet(mover->world, mover->slot, slot) &&
           gz_passes(mover->world, mover->filter, slot);
}

static mover_search search_along(gz_mover *mover, gz_vec3 from, gz_vec3 motion) {
    return (mover_search){
        .path = {gz_aabb_moved(mover->bounds, from), motion, 1, GZ_TREE_COUNT, NULL},
        .mover = mover,
        .sweep = {.shape = {mover->placed.shape, {from, mover->placed.pose.rotation}},
                  .motion = motion},
    };
}

static void visit_obstacle(gz_path_search *path, uint32_t slot) {
    mover_search *search = (mover_search *)path;
    gz_mover *mover = search->mover;
    const gz_bodies *bodies = &mover->world->bodies;
    if (!gz_mover_heeds(mover, slot)) return;
    const gz_collider *collider = &bodies->colliders[slot];
    mover->may_pass_through |= !gz_is_solid(collider) || collider->is_one_way;
    if (!gz_is_solid(collider)) return;

    gz_placed target = gz_placed_at(bodies, slot);
    gz_hit hit;
    if (!gz_placed_sweep(&search->sweep, &target, path->limit, &hit)) return;
    if (collider->is_one_way &&
        !gz_lands(&hit, mover->up, mover->walker->least_cosine, mover->skin))
        return;
    if (search->slot &&
        !gz_comes_first(bodies, hit.fraction, slot, search->hit.fraction, search->slot))
        return;
    search->hit = hit;
    search->slot = slot;
    path->limit = gz_min(path->limit, gz_float_above(hit.fraction)); // With room to find a tie.
}

bool gz_mover_cast(gz_mover *mover, gz_vec3 from, gz_vec3 motion, gz_obstacle *out) {
    if (gz_length_squared(motion) == 0) return false;
    mover_search search = search_along(mover, from, motion);
    search.path.visit = visit_obstacle;
    search.path.limit = gz_look_ahead(motion, mover->skin);
    search.sweep.margin = mover->margin;
    search.sweep.may_leave = true;
    GZ_DISPATCH(gz_search_path)(&mover->world->broad_phase, &search.path);
    if (!search.slot) return false;
    double fraction = gz_short_of(&search.hit, motion, mover->skin - mover->margin);
    *out = (gz_obstacle){search.slot, fraction, search.hit.point, search.hit.normal};
    return fraction < 1;
}

static void visit_passable(gz_path_search *path, uint32_t slot) {
    mover_search *search = (mover_search *)path;
    gz_mover *mover = search->mover;
    const gz_collider *collider = &mover->world->bodies.colliders[slot];
    if ((gz_is_solid(collider) && !collider->is_one_way) || !gz_mover_heeds(mover, slot)) return;
    gz_placed target = gz_placed_at(&mover->world->bodies, slot);
    gz_body_hit found = {.body.slot = slot};
    if (gz_placed_sweep(&search->sweep, &target, 1, &found.hit) && !found.hit.inside)
        mover->out_of_memory |= !gz_gather_hit(mover->world, &found);
}

static void note_passes(gz_mover *mover, gz_vec3 motion) {
    gz_world *world = mover->world;
    mover_search search = search_along(mover, mover->placed.pose.position, motion);
    search.path.visit = visit_passable;
    gz_clear_gathered(world);
    GZ_DISPATCH(gz_search_path)(&world->broad_phase, &search.path);
    mover->out_of_memory |= !gz_sort_hits(world);
    for (size_t i = 0; i < world->sorting.count && !mover->out_of_memory; i++) {
        const gz_body_hit *found = &world->unsorted_hits.items[world->sorting.items[i].value];
        gz_impact impact = {
            found->hit.point, found->hit.normal,
            gz_min(mover->progress + (1 - mover->progress) * found->hit.fraction, 1)};
        mover->out_of_memory |=
            !gz_note_encounter(world, mover->slot, found->body.slot, &impact, 0);
    }
}

void gz_mover_travel(gz_mover *mover, gz_vec3 motion) {
    if (mover->may_pass_through && gz_length_squared(motion) > 0) note_passes(mover, motion);
    mover->placed.pose.position = gz_within_range(gz_add(mover->placed.pose.position, motion));
}

void gz_mover_touch(gz_mover *mover, const gz_obstacle *obstacle) {
    gz_impact impact = {obstacle->point, obstacle->normal, mover->progress};
    mover->out_of_memory |= !gz_note_encounter(mover->world, mover->slot, obstacle->slot, &impact,
                                               GZ_SKINS_OF_CONTACT * mover->skin);
}

void gz_mover_bump(gz_mover *mover, const gz_obstacle *obstacle, bool is_ground) {
    gz_mover_touch(mover, obstacle);
    gz_footing *footing = &mover->walker->footing;
    if (!is_ground && -gz_dot(obstacle->normal, mover->up) >= mover->walker->least_cosine) {
        footing->on_ceiling = true;
    } else if (!is_ground) {
        footing->on_wall = true;
        footing->wall_normal = obstacle->normal;
    }
    for (size_t i = 0; i < footing->bump_count; i++)
        if (footing->bumps[i].body.slot == obstacle->slot &&
            gz_dot(footing->bumps[i].normal, obstacle->normal) > 0.999)
            return;
    if (footing->bump_count < GZ_MAX_BUMPS)
        footing->bumps[footing->bump_count++] = (gz_bump){
            gz_handle_at(&mover->world->bodies, obstacle->slot), obstacle->point, obstacle->normal};
}

void gz_mover_slide(gz_mover *mover, gz_vec3 motion) {
    gz_planes planes = {0};
    for (int i = 0; i < GZ_MAX_SLIDES; i++) {
        gz_vec3 leg = gz_slide_along(&planes, motion);
        gz_obstacle obstacle;
        bool blocked = gz_mover_cast(mover, mover->placed.pose.position, leg, &obstacle);
        if (blocked) leg = gz_scale(leg, obstacle.fraction);
        gz_mover_travel(mover, leg);
        if (!blocked) return;

        mover->progress += (1 - mover->progress) * obstacle.fraction;
        motion = gz_scale(motion, 1 - obstacle.fraction);
        gz_leave_planes(&planes, leg, mover->skin);
        gz_add_plane(&planes, obstacle.normal, 0);
        gz_mover_bump(mover, &obstacle,
                      gz_dot(obstacle.normal, mover->up) >= mover->walker->least_cosine);
    }
}
