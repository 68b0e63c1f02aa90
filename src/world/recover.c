// Getting a mover out of an overlap.
#include "world/mover.h"

typedef struct clearance {
    gz_path_search path;
    const gz_mover *mover;
    gz_placed placed;
    gz_contact contact; // With the nearest or deepest body.
    uint32_t slot;
} clearance;

static bool confines(const gz_mover *mover, uint32_t slot) {
    const gz_collider *collider = &mover->world->bodies.colliders[slot];
    return gz_is_solid(collider) && !collider->is_one_way;
}

static void keep_if_nearer(clearance *c, uint32_t slot) {
    const gz_bodies *bodies = &c->mover->world->bodies;
    gz_placed other = gz_placed_at(bodies, slot);
    gz_contact contact;
    if (!gz_placed_contact(&c->placed, &other, 0.6 * c->mover->skin, &contact)) return;
    if (c->slot && !gz_comes_first(bodies, contact.distance, slot, c->contact.distance, c->slot))
        return;
    c->contact = contact;
    c->slot = slot;
}

static void visit_neighbour(gz_path_search *path, uint32_t slot) {
    if (confines(((clearance *)path)->mover, slot)) keep_if_nearer((clearance *)path, slot);
}

static clearance measure_clearance(const gz_mover *mover, gz_vec3 push,
                                   void (*visit)(gz_path_search *, uint32_t)) {
    clearance c = {.mover = mover, .placed = mover->placed, .contact.distance = mover->skin};
    c.placed.pose.position = gz_add(c.placed.pose.position, push);
    c.path = (gz_path_search){gz_aabb_moved(mover->bounds, c.placed.pose.position), gz_splat(0), 1,
                              GZ_TREE_COUNT, visit};
    gz_mover_search(mover, &c.path);
    return c;
}

// How near things would be after `push`. A gap of most of a skin reads as a whole one.
static clearance clearance_after(const gz_mover *mover, gz_vec3 push) {
    return measure_clearance(mover, push, visit_neighbour);
}

static bool is_clear(const gz_mover *mover, gz_vec3 push, double gap) {
    return clearance_after(mover, push).contact.distance >= gap / 2;
}

typedef struct crossing {
    gz_path_search path;
    const gz_mover *mover;
    gz_ray ray;
    bool found;
} crossing;

static void visit_barrier(gz_path_search *path, uint32_t slot) {
    crossing *c = (crossing *)path;
    gz_placed other = gz_placed_at(&c->mover->world->bodies, slot);
    gz_hit hit;
    c->found = c->found || (confines(c->mover, slot) && gz_placed_raycast(&other, &c->ray, &hit) &&
                            !hit.inside);
}

// Whether a push would take the mover's middle into or through something, and not just out.
static bool tunnels(const gz_mover *mover, gz_vec3 push) {
    gz_vec3 middle =
        gz_add(mover->placed.pose.position, gz_lerp(mover->bounds.min, mover->bounds.max, 0.5));
    crossing c = {{{middle, middle}, push, 1, GZ_TREE_COUNT, visit_barrier},
                  mover,
                  {middle, gz_normalize_or(push, mover->up), gz_length(push)},
                  false};
    gz_mover_search(mover, &c.path);
    return c.found;
}

// Adds the plane of the deepest contact and takes the least push that all so far admit, until that
// is clear. An overlap that only looks shallow sideways, at a seam, is cured before its turn comes.
static bool push_by_planes(const gz_mover *mover, gz_contact contact, double gap, gz_planes *planes,
                           gz_vec3 *push) {
    *push = gz_splat(0);
    for (planes->count = 0; planes->count < GZ_MAX_PLANES;) {
        gz_add_plane(planes, contact.normal,
                     gz_dot(contact.normal, *push) + gap - contact.distance);
        *push = gz_scale(contact.normal, planes->offsets[planes->count - 1]);
        if (planes->count > 1 && is_clear(mover, *push, gap)) return true; // The others were seams.
        if (!gz_nearest_admitted(planes, gz_splat(0), push)) return false;
        contact = clearance_after(mover, *push).contact;
        if (contact.distance >= gap / 2) return true;
    }
    return false;
}

// The least distance along `direction`, from `near` and under `far`, that is found to be clear.
static double exit_along(const gz_mover *mover, gz_vec3 direction, double near, double far) {
    double blocked = 0, clear = gz_min(near, far);
    while (clearance_after(mover, gz_scale(direction, clear)).slot) {
        if (clear == far) return INFINITY;
        blocked = clear;
        clear = gz_min(1.5 * clear, far);
    }
    for (int i = 0; i < 40 && clear - blocked > mover->skin / 2; i++) {
        double middle = (blocked + clear) / 2;
        *(clearance_after(mover, gz_scale(direction, middle)).slot ? &blocked : &clear) = middle;
    }
    return clear;
}

// Planes describe a heap of bodies poorly. This tries their normals, and the 26 ways out of a cube,
// for a way shorter than `*length`.
static bool push_by_trial(const gz_mover *mover, const gz_planes *planes, bool may_tunnel,
                          double *length, gz_vec3 *push) {
    bool found = false;
    for (int i = -planes->count; i < 27; i++) {
        int x = i % 3 - 1, y = i / 3 % 3 - 1, z = i / 9 - 1;
        gz_vec3 direction =
            i < 0 ? planes->normals[-1 - i] : gz_normalize_or(gz_v3(x, -y, z), mover->up);
        double distance = exit_along(mover, direction, planes->offsets[0], *length);
        if (distance >= *length || (!may_tunnel && tunnels(mover, gz_scale(direction, distance))))
            continue;
        *push = gz_scale(direction, *length = distance);
        found = true;
    }
    return found;
}

static gz_vec3 way_out(const gz_mover *mover, gz_contact contact) {
    gz_planes planes;
    gz_vec3 push;
    bool shallow = contact.distance > -mover->skin;
    bool found = push_by_planes(mover, contact, mover->skin, &planes, &push);
    if (!found && contact.distance < 0)
        found = push_by_planes(mover, contact, 0, &planes, &push); // A tight fit.
    if (shallow && gz_length(push) > 20 * mover->skin && contact.distance >= 0) found = false;
    found = found && !tunnels(mover, push);
    if (found && (shallow || planes.count == 1)) return push;
    if (!found && shallow) return gz_splat(0);

    double size = gz_length(gz_sub(mover->bounds.max, mover->bounds.min));
    double length = found ? gz_length(push) : 4 * (size - contact.distance);
    found = push_by_trial(mover, &planes, false, &length, &push) || found;
    // One that was crushed must stay on its side of a wall. One that was put in a wall has no side.
    if (!found && !mover->walker->has_moved)
        found = push_by_trial(mover, &planes, true, &length, &push);
    return found ? push : gz_splat(0);
}

static void fit_margin(gz_mover *mover, const clearance *room) {
    mover->margin = gz_clamp(room->contact.distance - mover->skin / 20, 0, mover->skin / 2);
}

void gz_mover_recover(gz_mover *mover, gz_vec3 motion) {
    clearance room = clearance_after(mover, gz_splat(0));
    fit_margin(mover, &room);
    if (room.contact.distance >= mover->skin / 4) return;
    if (room.contact.distance >= 0 &&
        !gz_mover_cast(mover, mover->placed.pose.position, motion, &(gz_obstacle){0}))
        return;
    if (room.contact.distance < 0)
        gz_mover_touch(mover, &(gz_obstacle){room.slot, 0, room.contact.point_b,
                                             room.contact.normal, room.contact.piece_b});
    mover->may_pass_through = true; // No cast has looked along this way.
    gz_mover_travel(mover, way_out(mover, room.contact), 0);
    room = clearance_after(mover, gz_splat(0));
    fit_margin(mover, &room);
}

static void visit_one_way(gz_path_search *path, uint32_t slot) {
    const gz_collider *collider = &((clearance *)path)->mover->world->bodies.colliders[slot];
    if (gz_is_solid(collider) && collider->is_one_way) keep_if_nearer((clearance *)path, slot);
}

static clearance deepest_one_way(const gz_mover *mover) {
    return measure_clearance(mover, gz_splat(0), visit_one_way);
}

void gz_mover_mount_one_way(gz_mover *mover) {
    if (!mover->walker->has_moved || mover->walker->within_one_way) return;
    gz_contact contact = deepest_one_way(mover).contact;
    double rise = gz_dot(contact.normal, mover->up);
    if (contact.distance >= 0 || rise < mover->walker->least_cosine) return;
    gz_mover_slide(mover, gz_scale(mover->up, (mover->skin - contact.distance) / rise));
    mover->progress = 0;
}

bool gz_mover_is_within_one_way(const gz_mover *mover) {
    if (!mover->filter) return deepest_one_way(mover).contact.distance < 0;
    gz_mover unfiltered;
    gz_mover_begin(&unfiltered, mover->world, mover->walker, NULL);
    unfiltered.placed = mover->placed;
    return deepest_one_way(&unfiltered).contact.distance < 0;
}
