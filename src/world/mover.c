// Casting, travelling and sliding: the strokes that every move is made of.
#include "world/mover.h"

#include "world/search.h"

static const gz_aabb nowhere = {{1, 1, 1}, {-1, -1, -1}};

typedef struct mover_search {
    gz_path_search path;
    gz_mover *mover;
    gz_sweep sweep;
    gz_hit hit;
    uint32_t slot;
} mover_search;

void gz_mover_begin(gz_mover *mover, gz_world *world, gz_walker *walker, const gz_filter *filter) {
    gz_placed placed = gz_placed_at(&world->bodies, walker->slot);
    gz_aabb bounds = gz_touch_bounds(placed.shape, placed.pose.rotation);
    double skin = gz_skin_for(bounds);
    *mover = (gz_mover){.world = world,
                        .walker = walker,
                        .filter = filter,
                        .slot = walker->slot,
                        .placed = placed,
                        .bounds = gz_aabb_expand(bounds, skin),
                        .up = walker->def.up,
                        .skin = skin,
                        .neighbours.region = nowhere};
}

bool gz_mover_heeds(const gz_mover *mover, uint32_t slot) {
    return slot != mover->unseen && gz_may_meet(mover->world, mover->slot, slot) &&
           gz_passes(mover->world, mover->filter, slot);
}

void gz_mover_look_round(gz_mover *mover, double reach) {
    gz_neighbours *near = &mover->neighbours;
    gz_aabb region =
        gz_aabb_expand(gz_aabb_moved(mover->bounds, mover->placed.pose.position), reach);
    gz_box box = gz_box_around(region);
    const gz_collider *colliders = mover->world->bodies.colliders;
    uint32_t ignored = UINT32_MAX; // A crowd tends to share its tags.
    for (int i = 0; i < GZ_TREE_COUNT; i++) {
        gz_box_tree *tree = &mover->world->broad_phase.trees[i];
        GZ_DISPATCH(gz_box_tree_search)(tree, &box);
        for (size_t k = 0; k < tree->found.count; k++) {
            uint32_t slot = tree->found.items[k] & ~GZ_BVH_LEAF;
            const gz_tags tags[] = {colliders[mover->slot].tags, colliders[slot].tags};
            if (tags[1].index == ignored) continue;
            if (gz_rules_match_any(&mover->world->ignores, &mover->world->tags, tags))
                ignored = tags[1].index;
            if (!gz_mover_heeds(mover, slot)) continue;
            if (near->count == GZ_MAX_NEIGHBOURS) return;
            near->boxes[near->count] = gz_box_tree_box(tree, slot);
            near->slots[near->count++] = slot;
        }
    }
    near->region = region;
}

typedef struct heeding_search {
    gz_path_search path;
    const gz_mover *mover;
    gz_path_search *inner;
} heeding_search;

static void visit_if_heeded(gz_path_search *path, uint32_t slot) {
    const heeding_search *search = (heeding_search *)path;
    if (gz_mover_heeds(search->mover, slot)) search->inner->visit(search->inner, slot);
    path->limit = search->inner->limit;
}

void gz_mover_search(const gz_mover *mover, gz_path_search *search) {
    const gz_neighbours *near = &mover->neighbours;
    gz_aabb swept = gz_aabb_union(
        search->start, gz_aabb_moved(search->start, gz_scale(search->motion, search->limit)));
    if (gz_aabb_holds(near->region, swept)) {
        for (int i = 0; i < near->count; i++)
            if (near->slots[i] != mover->unseen &&
                gz_aabb_overlaps(gz_box_to_aabb(near->boxes[i]), swept))
                search->visit(search, near->slots[i]);
        return;
    }
    heeding_search outer = {*search, mover, search};
    outer.path.visit = visit_if_heeded;
    GZ_DISPATCH(gz_search_path)(&mover->world->broad_phase, &outer.path);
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
    gz_mover_search(mover, &search.path);
    if (!search.slot) return false;
    double fraction = gz_short_of(&search.hit, motion, mover->skin - mover->margin);
    *out =
        (gz_obstacle){search.slot, fraction, search.hit.point, search.hit.normal, search.hit.piece};
    return fraction < 1;
}

static void visit_passable(gz_path_search *path, uint32_t slot) {
    mover_search *search = (mover_search *)path;
    gz_mover *mover = search->mover;
    const gz_collider *collider = &mover->world->bodies.colliders[slot];
    if (gz_is_solid(collider) && !collider->is_one_way) return;
    gz_placed target = gz_placed_at(&mover->world->bodies, slot);
    gz_body_hit found = {.body.slot = slot};
    if (gz_placed_sweep(&search->sweep, &target, 1, &found.hit) && !found.hit.inside)
        mover->out_of_memory |= !gz_gather_hit(mover->world, &found);
}

static void note_passes(gz_mover *mover, gz_vec3 motion, double share) {
    gz_world *world = mover->world;
    mover_search search = search_along(mover, mover->placed.pose.position, motion);
    search.path.visit = visit_passable;
    gz_clear_gathered(world);
    gz_mover_search(mover, &search.path);
    mover->out_of_memory |= !gz_sort_hits(world);
    for (size_t i = 0; i < world->sorting.count && !mover->out_of_memory; i++) {
        const gz_body_hit *found = &world->unsorted_hits.items[world->sorting.items[i].value];
        double fraction = gz_min(mover->progress + share * found->hit.fraction, 1);
        gz_impact impact =
            gz_impact_of(found->hit.point, found->hit.normal, fraction, found->hit.piece);
        mover->out_of_memory |=
            !gz_note_encounter(world, mover->slot, found->body.slot, &impact, 0);
    }
}

void gz_mover_travel(gz_mover *mover, gz_vec3 motion, double share) {
    if (mover->may_pass_through && gz_length_squared(motion) > 0) note_passes(mover, motion, share);
    mover->progress = gz_min(mover->progress + share, 1);
    mover->placed.pose.position = gz_within_range(gz_add(mover->placed.pose.position, motion));
}

void gz_mover_touch(gz_mover *mover, const gz_obstacle *obstacle) {
    gz_impact impact =
        gz_impact_of(obstacle->point, obstacle->normal, mover->progress, obstacle->piece);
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
        gz_mover_travel(mover, leg, (1 - mover->progress) * (blocked ? obstacle.fraction : 1));
        if (!blocked) return;

        motion = gz_scale(motion, 1 - obstacle.fraction);
        gz_leave_planes(&planes, leg, mover->skin);
        gz_add_plane(&planes, obstacle.normal, 0);
        gz_mover_bump(mover, &obstacle,
                      gz_dot(obstacle.normal, mover->up) >= mover->walker->least_cosine);
    }
}
