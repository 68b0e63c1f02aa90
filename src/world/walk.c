// How a character moves: over ground without slipping, along walls without climbing, and up steps.
#include "world/mover.h"

enum { MAX_STRIDES = 256, MAX_STEPS_IN_A_STRIDE = 64 };

// A normal that rises less than this belongs to an upright wall.
static const double least_rise = 0.02;

typedef struct walk {
    gz_mover *mover;
    double step_height, snap;
    double sole;     // The height of its lowest point above its position, less its gap.
    gz_vec3 heading; // The level part of the move.
    bool is_character;
    bool standing;
    gz_obstacle ground; // While standing. Its `point` is measured from the mover's position.
    gz_planes floors, walls;
} walk;

typedef struct stance {
    gz_vec3 position;
    gz_obstacle ground;
} stance;

/// Where a mover would first touch down, and where it would then slip to and stand.
typedef struct landing {
    stance first, last;
} landing;

static double height_of(const walk *w, gz_vec3 v) { return gz_dot(v, w->mover->up); }

static gz_vec3 level(const walk *w, gz_vec3 v) {
    return gz_add_scaled(v, w->mover->up, -height_of(w, v));
}

static gz_vec3 level_direction(const walk *w, gz_vec3 v) {
    return gz_normalize_or(level(w, v), gz_splat(0));
}

static gz_vec3 here(const walk *w) { return w->mover->placed.pose.position; }

static bool is_gentle(const walk *w, gz_vec3 normal) {
    return height_of(w, normal) >= w->mover->walker->least_cosine;
}

// The highest that it can step, above its position.
static double highest_step(const walk *w) {
    double base = w->standing ? gz_max(w->sole, height_of(w, w->ground.point)) : w->sole;
    return base + w->step_height + w->mover->skin;
}

static bool is_within_a_step(const walk *w, gz_vec3 point) {
    return height_of(w, gz_sub(point, here(w))) <= highest_step(w);
}

// Where it would be, raised as far as a step and the ceiling allow.
static gz_vec3 top_of_step(const walk *w) {
    gz_vec3 lift = gz_scale(w->mover->up, highest_step(w) - w->sole);
    gz_obstacle ceiling;
    bool stooping = gz_mover_cast(w->mover, here(w), lift, &ceiling);
    return gz_add_scaled(here(w), lift, stooping ? ceiling.fraction : 1);
}

// Whether an obstacle is ground, or its edge, whose normal it then sets to the surface's. A round
// foot meets the edge of a stair at a steep angle, so there it looks just past the edge.
static bool is_ground_or_its_edge(const walk *w, gz_obstacle *obstacle) {
    if (is_gentle(w, obstacle->normal)) return true;
    if (!w->is_character || height_of(w, obstacle->normal) < least_rise ||
        !is_within_a_step(w, obstacle->point))
        return false;
    const gz_mover *mover = w->mover;
    gz_vec3 past =
        gz_add_scaled(obstacle->point, level_direction(w, obstacle->normal), -mover->skin);
    gz_ray ray = {gz_add_scaled(past, mover->up, 4 * mover->skin), gz_negate(mover->up),
                  8 * mover->skin};
    gz_placed target = gz_placed_at(&mover->world->bodies, obstacle->slot);
    gz_hit top;
    if (!gz_placed_raycast(&target, &ray, &top) || top.inside || !is_gentle(w, top.normal))
        return false;
    obstacle->normal = top.normal;
    return true;
}

// Whether a steep face that it is walking at ends in ground within a step, as the side of a log or
// a leaning kerb does. If so the face takes the normal of that ground.
static bool leads_up_to_ground(const walk *w, gz_obstacle *face) {
    if (!w->standing || w->step_height <= 0 || gz_dot(w->heading, face->normal) >= 0 ||
        height_of(w, face->normal) < 1e-3 || !is_within_a_step(w, face->point))
        return false;
    gz_vec3 inward = gz_negate(level_direction(w, face->normal)), top = top_of_step(w);
    gz_vec3 reach = gz_scale(inward, gz_dot(gz_sub(face->point, here(w)), inward));
    gz_obstacle met;
    if (gz_mover_cast(w->mover, top, reach, &met)) reach = gz_scale(reach, met.fraction);
    for (int i = 0; i < 2; i++, reach = gz_scale(reach, 0.25)) { // The first may overshoot.
        if (!gz_mover_cast(w->mover, gz_add(top, reach), gz_sub(here(w), top), &met)) continue;
        if (!is_within_a_step(w, met.point) || !is_ground_or_its_edge(w, &met)) continue;
        face->normal = met.normal;
        return true;
    }
    return false;
}

static bool offers_footing(const walk *w, gz_obstacle *obstacle) {
    return is_ground_or_its_edge(w, obstacle) || leads_up_to_ground(w, obstacle);
}

// Lets it slip down from `from`. Being wedged between steep faces counts as standing.
static bool find_landing(walk *w, gz_vec3 from, double depth, landing *out) {
    gz_planes slopes = {0};
    gz_vec3 fall = gz_scale(w->mover->up, -depth);
    stance *now = &out->last;
    now->position = from;
    for (int i = 0; i < 4; i++) {
        gz_vec3 leg = gz_slide_along(&slopes, fall);
        if (i > 0 && gz_length(leg) <= least_rise * gz_length(fall)) {
            now->ground.normal = w->mover->up;
            return true;
        }
        // Depth is measured straight down, and a slope is the longer way there.
        if (i > 0) leg = gz_scale(leg, gz_min(height_of(w, fall) / height_of(w, leg), 2));
        if (!gz_mover_cast(w->mover, now->position, leg, &now->ground)) return false;
        now->position = gz_add_scaled(now->position, leg, now->ground.fraction);
        if (i == 0) out->first = *now;
        fall = gz_scale(fall, 1 - now->ground.fraction);
        gz_add_plane(&slopes, now->ground.normal, 0);
        if (offers_footing(w, &now->ground)) return true;
        w->mover->may_pass_through = true; // It will cut the corner.
    }
    return false;
}

// A steep face that is no deeper than a snap is walked down, since slipping would be a lurch.
static stance without_lurching(const walk *w, const landing *l) {
    if (gz_length(level(w, gz_sub(l->last.position, l->first.position))) <= 2 * w->mover->skin)
        return l->last;
    stance held = l->first;
    held.ground.normal = l->last.ground.normal;
    return held;
}

static void stand_on(walk *w, gz_obstacle ground) {
    w->standing = true;
    w->ground = ground;
    w->ground.point = gz_sub(ground.point, here(w));
    // Over a seam, rounding can tilt a normal by a few hundredths of a degree.
    if (height_of(w, ground.normal) > 1 - 1e-7) w->ground.normal = w->mover->up;
}

// Where a level motion from `from` would end, with everything in its way taken as upright.
static gz_vec3 glide(walk *w, gz_vec3 from, gz_vec3 motion) {
    gz_planes sides = {0};
    for (int i = 0; i < 3; i++) {
        gz_vec3 leg = gz_slide_along(&sides, motion);
        gz_obstacle obstacle;
        if (!gz_mover_cast(w->mover, from, leg, &obstacle)) return gz_add(from, leg);
        from = gz_add_scaled(from, leg, obstacle.fraction);
        motion = gz_scale(motion, 1 - obstacle.fraction);
        gz_add_plane(&sides, level_direction(w, obstacle.normal), 0);
        w->mover->may_pass_through = true; // It will cut the corner.
    }
    return from;
}

// Rises to `top`, goes forward, and comes down on the obstacle; or else does nothing.
static bool try_step(walk *w, gz_vec3 top, gz_vec3 forward, double share, const gz_obstacle *riser,
                     bool *too_high) {
    gz_mover *mover = w->mover;
    gz_vec3 inward = gz_negate(level_direction(w, riser->normal));
    double least = gz_dot(forward, inward) / 100;
    if (height_of(w, riser->normal) <
        4 * least_rise) { // However slow, it must clear its gap to get a hold.
        forward =
            gz_add_scaled(forward, inward, gz_max(2.5 * mover->skin - gz_dot(forward, inward), 0));
        least = 1.5 * mover->skin;
    }
    gz_vec3 over = glide(w, top, forward);
    landing down;
    if (gz_dot(gz_sub(over, top), inward) <= least) return false;
    if (!find_landing(w, over, height_of(w, gz_sub(top, here(w))) + w->snap + mover->skin, &down))
        return false;
    bool slips_back = gz_dot(gz_sub(down.last.position, over), inward) < 0;
    stance end = slips_back ? down.last : without_lurching(w, &down);
    *too_high = !is_within_a_step(w, end.ground.point);
    if (*too_high || gz_dot(gz_sub(end.position, top), inward) <= least) return false;

    gz_mover_travel(mover, gz_sub(top, here(w)), 0);
    gz_mover_travel(mover, gz_sub(over, top), share);
    gz_mover_travel(mover, gz_sub(end.position, over), 0);
    stand_on(w, end.ground);
    gz_mover_touch(mover, &end.ground);
    return true;
}

// Returns the fraction that a step up has used of the level motion `ahead`, which is a `share` of
// the move; or 0.
static double step_up(walk *w, gz_vec3 ahead, double share, const gz_obstacle *riser) {
    gz_mover *mover = w->mover;
    if (!w->standing || w->step_height <= 0 || gz_dot(ahead, riser->normal) >= 0) return 0;
    if (fabs(height_of(w, riser->normal)) > least_rise && !is_within_a_step(w, riser->point))
        return 0;

    gz_vec3 top = top_of_step(w);

    // A long stride may land on the stair after next, which is too high; a short one cannot.
    gz_vec3 size = gz_sub(mover->bounds.max, mover->bounds.min);
    const double strides[] = {gz_min(gz_min(size.x, size.y), size.z) / 4, 8 * mover->skin};
    bool too_high = true;
    for (size_t i = 0; i < GZ_COUNT_OF(strides) && too_high; i++) {
        double used = gz_min(strides[i] / gz_length(ahead), 1);
        too_high = false;
        if (try_step(w, top, gz_scale(ahead, used), share * used, riser, &too_high)) return used;
    }
    return 0;
}

// The floor that a level motion must rise most to clear, and how far; or -1.
static int highest_floor(const walk *w, gz_vec3 ahead, double *rise) {
    int highest = -1;
    *rise = -INFINITY;
    for (int i = 0; i < w->floors.count; i++) {
        double needed = -gz_dot(w->floors.normals[i], ahead) / height_of(w, w->floors.normals[i]);
        if (needed > *rise) *rise = needed, highest = i;
    }
    return highest;
}

// On a floor, height follows from the level motion, so nothing slips and an overhang is just a
// wall.
static gz_vec3 along_floor(const walk *w, gz_planes *sides, gz_vec3 floor, gz_vec3 ahead,
                           double climb) {
    for (int i = 0; i < w->walls.count; i++) {
        gz_vec3 normal = w->walls.normals[i];
        gz_vec3 side = gz_add_scaled(normal, floor, -height_of(w, normal) / height_of(w, floor));
        if (height_of(w, normal) < 0 && gz_length(side) > 1e-6)
            gz_add_plane(sides, level_direction(w, side), 0);
    }
    double rise;
    ahead = gz_slide_along(sides, ahead);
    highest_floor(w, ahead, &rise);
    return gz_add_scaled(ahead, w->mover->up, gz_max(rise, climb));
}

// What the surfaces that it is against leave of a motion.
static gz_vec3 steer(const walk *w, gz_vec3 motion) {
    if (w->floors.count + w->walls.count == 0) return motion;
    gz_planes sides = {0}; // Steep faces stood upright, so that pushing at one gains no height.
    for (int i = 0; i < w->walls.count; i++)
        if (height_of(w, w->walls.normals[i]) >= 0)
            gz_add_plane(&sides, level_direction(w, w->walls.normals[i]), 0);
    gz_vec3 ahead = gz_slide_along(&sides, level(w, motion));
    double climb = height_of(w, motion), rise;
    int floor = highest_floor(w, ahead, &rise);
    if (floor >= 0 && (rise >= climb || climb <= 0))
        return along_floor(w, &sides, w->floors.normals[floor], level(w, motion), climb);

    gz_planes all = w->walls;
    for (int i = 0; i < w->floors.count; i++) gz_add_plane(&all, w->floors.normals[i], 0);
    gz_add_plane(&all, gz_negate(w->mover->up), -gz_max(climb, 0));
    return gz_slide_along(&all, gz_add_scaled(ahead, w->mover->up, climb));
}

static void lean_on(walk *w, const gz_obstacle *obstacle) {
    gz_obstacle ground = *obstacle;
    bool is_ground = offers_footing(w, &ground);
    if (!is_gentle(w, obstacle->normal)) gz_add_plane(&w->walls, obstacle->normal, 0);
    if (is_ground) {
        gz_add_plane(&w->floors, obstacle->normal, 0);
        stand_on(w, ground);
    }
    gz_mover_bump(w->mover, &ground, is_ground);
}

// `share` is the part of the whole move that this is. Returns whether it ended by rising freely.
static bool stride(walk *w, gz_vec3 motion, double share) {
    gz_mover *mover = w->mover;
    bool jumping = height_of(w, motion) > 1e-9 * gz_length(motion);
    w->floors.count = w->walls.count = 0;
    if (w->standing && !jumping &&
        gz_dot(motion, w->ground.normal) < 0) { // No cast need find it again.
        gz_obstacle ground = w->ground;
        ground.point = gz_add(here(w), ground.point);
        lean_on(w, &ground);
    }
    for (int slides = 0, steps = 0; slides < GZ_MAX_SLIDES && share > 0;) {
        gz_vec3 leg = steer(w, motion);
        gz_obstacle obstacle = {.fraction = 1};
        bool blocked = gz_mover_cast(mover, here(w), leg, &obstacle);
        double done = blocked ? obstacle.fraction : 1;
        gz_mover_travel(mover, gz_scale(leg, done), share * done);
        gz_leave_planes(&w->floors, gz_scale(leg, done), blocked ? mover->skin : 0);
        gz_leave_planes(&w->walls, gz_scale(leg, done), mover->skin);

        double stepped = 0;
        if (blocked && !jumping && !is_gentle(w, obstacle.normal) && steps < MAX_STEPS_IN_A_STRIDE)
            stepped = step_up(w, gz_scale(level(w, leg), 1 - done), share * (1 - done), &obstacle);
        done += (1 - done) * stepped;
        share *= 1 - done;
        motion = gz_scale(motion, 1 - done);
        if (stepped > 0) {
            w->floors.count = w->walls.count = 0;
            steps++;
        } else if (blocked) {
            lean_on(w, &obstacle);
            slides++;
        }
    }
    return jumping && w->floors.count == 0;
}

static void settle_down(walk *w, bool rising) {
    gz_mover *mover = w->mover;
    landing down;
    double depth = 1.5 * mover->skin + (w->standing ? w->snap : 0);
    w->standing = !rising && find_landing(w, here(w), depth, &down);
    if (!w->standing) return;
    stance end = without_lurching(w, &down);
    gz_vec3 drop = gz_sub(end.position, here(w));
    // Less would only make it shake.
    if (gz_length(drop) > mover->skin) gz_mover_travel(mover, drop, 0);
    stand_on(w, end.ground);
}

static walk begin_walk(gz_mover *mover) {
    const gz_walker *walker = mover->walker;
    walk w = {.mover = mover,
              .standing = walker->footing.grounded,
              .ground = {walker->footing.ground.slot, 0, walker->foot,
                         walker->footing.ground_normal, GZ_NO_INDEX}};
    w.is_character = mover->world->bodies.colliders[mover->slot].is_character;
    if (!w.is_character) return w;
    double sixth = gz_automatic_height(&mover->placed, mover->up);
    w.sole = -gz_placed_extent(&mover->placed, gz_negate(mover->up)) - mover->skin;
    w.step_height = walker->def.step_height < 0 ? sixth : walker->def.step_height;
    w.snap = walker->def.snap < 0 ? sixth : walker->def.snap;
    return w;
}

// Strides are short enough that no slope or stair falls away by more than a snap in one of them.
static int count_strides(const walk *w, gz_vec3 motion) {
    if (!w->standing || w->snap <= 0 || height_of(w, motion) > 1e-9 * gz_length(motion)) return 1;
    double longest = w->snap * gz_clamp(w->mover->walker->least_cosine, 0.1, 0.5);
    return (int)gz_clamp(ceil(gz_length(level(w, motion)) / longest), 1, MAX_STRIDES);
}

static void take_strides(walk *w, gz_vec3 motion) {
    int count = count_strides(w, motion);
    w->heading = level(w, motion);
    for (int i = 0; i < count; i++) {
        gz_vec3 start = here(w);
        settle_down(w, stride(w, gz_scale(motion, 1.0 / count), 1.0 / count));
        if (gz_length(gz_sub(here(w), start)) < w->mover->skin)
            return; // The rest would do no better.
    }
}

static void record_ground(const walk *w) {
    gz_mover *mover = w->mover;
    gz_walker *walker = mover->walker;
    const gz_bodies *bodies = &mover->world->bodies;
    walker->footing.grounded = w->standing;
    walker->footing.ground = gz_handle_or_null(bodies, w->standing ? w->ground.slot : 0);
    walker->footing.ground_normal = w->standing ? w->ground.normal : gz_splat(0);
    if (!w->standing) return;
    walker->foot = w->ground.point;
    walker->ground_pose = gz_placed_at(bodies, w->ground.slot).pose;
    gz_mover_touch(mover, &(gz_obstacle){w->ground.slot, 0, gz_add(here(w), walker->foot),
                                         w->ground.normal, w->ground.piece});
}

void gz_mover_walk(gz_mover *mover, gz_vec3 motion) {
    walk w = begin_walk(mover);
    if (w.is_character) {
        take_strides(&w, motion);
    } else {
        gz_mover_slide(mover, motion);
        settle_down(&w, false);
    }
    record_ground(&w);
}
