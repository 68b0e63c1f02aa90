#include "world/world.h"

#include <graze/attach.h>

static uint32_t parent_of(const gz_pool *families, uint32_t slot) {
    const gz_kin *kin = gz_kin_of(families, slot);
    return kin ? kin->parent : 0;
}

static uint32_t root_of(const gz_pool *families, uint32_t slot) {
    for (uint32_t parent; (parent = parent_of(families, slot));) slot = parent;
    return slot;
}

bool gz_same_family(const gz_pool *families, uint32_t a, uint32_t b) {
    return root_of(families, a) == root_of(families, b);
}

static void place(gz_bodies *bodies, uint32_t slot, gz_pose pose) {
    gz_move_to(bodies, slot, gz_within_range(pose.position));
    gz_turn_to(bodies, slot, gz_quat_normalize(pose.rotation));
}

static gz_pose compose(gz_pose parent, gz_pose local) {
    return (gz_pose){gz_pose_to_world(parent, local.position),
                     gz_quat_mul(parent.rotation, local.rotation)};
}

static void pose_children(const gz_pool *families, gz_bodies *bodies, const gz_kin *kin) {
    gz_pose pose = gz_placed_at(bodies, kin->slot).pose;
    for (const gz_kin *child = gz_kin_of(families, kin->first_child); child;
         child = gz_kin_of(families, child->next)) {
        place(bodies, child->slot, compose(pose, child->local));
        pose_children(families, bodies, child);
    }
}

static void note_local_pose(const gz_bodies *bodies, gz_kin *kin) {
    if (!kin->parent) return;
    gz_pose parent = gz_placed_at(bodies, kin->parent).pose,
            own = gz_placed_at(bodies, kin->slot).pose;
    kin->local = (gz_pose){gz_pose_to_local(parent, own.position),
                           gz_quat_mul(gz_quat_inverse(parent.rotation), own.rotation)};
}

void gz_family_follow(const gz_pool *families, gz_bodies *bodies, uint32_t slot) {
    gz_kin *kin = gz_kin_of(families, slot);
    note_local_pose(bodies, kin);
    pose_children(families, bodies, kin);
}

void gz_families_follow(const gz_pool *families, gz_bodies *bodies) {
    for (size_t i = 0; i < families->count; i++) {
        const gz_kin *kin = gz_pool_at(families, i, sizeof *kin);
        if (!kin->parent && bodies->marks[kin->slot] & GZ_MOVED)
            pose_children(families, bodies, kin);
    }
}

static void unlink_from_parent(const gz_pool *families, gz_kin *kin) {
    if (kin->next) gz_kin_of(families, kin->next)->previous = kin->previous;
    if (kin->previous)
        gz_kin_of(families, kin->previous)->next = kin->next;
    else if (kin->parent)
        gz_kin_of(families, kin->parent)->first_child = kin->next;
    kin->parent = kin->next = kin->previous = 0;
}

static void link_to_parent(const gz_pool *families, gz_kin *kin, gz_kin *parent) {
    kin->parent = parent->slot;
    kin->next = parent->first_child;
    if (kin->next) gz_kin_of(families, kin->next)->previous = kin->slot;
    parent->first_child = kin->slot;
}

void gz_family_leave(gz_pool *families, gz_bodies *bodies, uint32_t slot) {
    unlink_from_parent(families, gz_kin_of(families, slot));
    gz_pool_remove(families, slot, sizeof(gz_kin));
    bodies->colliders[slot].in_family = false;
}

// Every member below it, itself included, may now pair with bodies that it could not, or the
// reverse. Returns how many generations those are.
static unsigned reconsider_line(const gz_pool *families, gz_bodies *bodies, const gz_kin *kin) {
    unsigned most = 0;
    gz_mark_fresh(bodies, kin->slot);
    for (const gz_kin *child = gz_kin_of(families, kin->first_child); child;
         child = gz_kin_of(families, child->next)) {
        unsigned below = reconsider_line(families, bodies, child);
        if (below > most) most = below;
    }
    return most + 1;
}

static gz_status check_adoption(gz_world *world, const gz_kin *child, uint32_t parent) {
    unsigned depth = reconsider_line(&world->families, &world->bodies, child) - 1;
    for (; parent; parent = parent_of(&world->families, parent), depth++)
        if (parent == child->slot) return GZ_BAD_ARGUMENT;
    return depth > GZ_MAX_ATTACH_DEPTH ? GZ_TOO_MANY : GZ_OK;
}

static bool enrol(gz_world *world, uint32_t slot) {
    bool enrolled = gz_pool_obtain(world->allocator, &world->families, slot, sizeof(gz_kin));
    return world->bodies.colliders[slot].in_family = enrolled;
}

void gz_family_join(gz_world *world, uint32_t slot, uint32_t parent, gz_pose local) {
    enrol(world, slot);
    if (parent) enrol(world, parent);
    gz_kin *kin = gz_kin_of(&world->families, slot);
    unlink_from_parent(&world->families, kin);
    if (parent) link_to_parent(&world->families, kin, gz_kin_of(&world->families, parent));
    kin->local = local;
    world->bodies.colliders[slot].is_attached = parent != 0;
    gz_mark_fresh(&world->bodies, slot);
}

gz_status gz_body_attach(gz_world *world, gz_body child, gz_body parent) {
    if (!gz_body_alive(world, child) || (parent.slot && !gz_body_alive(world, parent)))
        return GZ_STALE_HANDLE;
    if (!enrol(world, child.slot) || (parent.slot && !enrol(world, parent.slot)))
        return GZ_NO_MEMORY;
    gz_kin *kin = gz_kin_of(&world->families, child.slot);
    gz_status status = check_adoption(world, kin, parent.slot);
    if (status != GZ_OK) return status;
    gz_family_join(world, child.slot, parent.slot, kin->local);
    note_local_pose(&world->bodies, kin);
    gz_reassign(world, child.slot);
    return GZ_OK;
}

gz_body gz_body_parent(const gz_world *world, gz_body body) {
    uint32_t parent = gz_body_alive(world, body) ? parent_of(&world->families, body.slot) : 0;
    return gz_handle_or_null(&world->bodies, parent);
}

gz_status gz_body_local_pose(const gz_world *world, gz_body body, gz_pose *out) {
    if (!gz_body_alive(world, body)) return GZ_STALE_HANDLE;
    bool attached = world->bodies.colliders[body.slot].is_attached;
    *out = attached ? gz_kin_of(&world->families, body.slot)->local
                    : gz_placed_at(&world->bodies, body.slot).pose;
    return GZ_OK;
}

gz_status gz_body_set_local_pose(gz_world *world, gz_body body, gz_pose pose) {
    if (!gz_body_alive(world, body)) return GZ_STALE_HANDLE;
    if (gz_pose_check(&pose) != GZ_OK) return GZ_BAD_NUMBER;
    gz_kin *kin = gz_kin_of(&world->families, body.slot);
    if (kin && kin->parent) {
        kin->local = pose;
        pose = compose(gz_placed_at(&world->bodies, kin->parent).pose, pose);
    }
    place(&world->bodies, body.slot, pose);
    if (kin) pose_children(&world->families, &world->bodies, kin);
    return GZ_OK;
}
