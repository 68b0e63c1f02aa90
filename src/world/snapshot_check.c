// Snapshots may come from files, so nothing in one is believed until it has been checked here.
#include "geometry/placed.h"
#include "world/bodies.h"
#include "world/encounters.h"
#include "world/flight.h"
#include "world/snapshot.h"
#include "world/walker.h"

#include <graze/attach.h>

static uint32_t count_of(const gz_saved_world *saved, gz_section section) {
    return saved->header.counts[section];
}

static bool is_text(const gz_saved_world *saved, uint32_t start) {
    return start < count_of(saved, GZ_TEXTS);
}

static bool is_alive(const gz_saved_world *saved, uint32_t place) {
    return place < count_of(saved, GZ_BODIES) && saved->bodies[place].shape;
}

static bool is_alive_or_none(const gz_saved_world *saved, uint32_t place) {
    return place == GZ_NO_INDEX || is_alive(saved, place);
}

static bool is_pose(gz_pose pose) {
    gz_pose checked = pose;
    return gz_pose_check(&checked) == GZ_OK && gz_same_rotation(checked.rotation, pose.rotation);
}

static bool is_normal_or_zero(gz_vec3 v) { return gz_length_squared(v) <= 1.001; }

static bool is_finite(gz_vec3 v) { return gz_length_squared(v) < INFINITY; }

// Records that each belong to one body come in the order of their bodies, so none can have two.
static bool follows(const gz_saved_world *saved, uint32_t place, int64_t *last) {
    bool in_order = place > *last;
    *last = place;
    return in_order && is_alive(saved, place);
}

static bool check_bodies(const gz_saved_world *saved) {
    uint64_t last_id = 0;
    for (uint32_t i = 0; i < count_of(saved, GZ_BODIES); i++) {
        gz_saved_body body;
        GZ_READ_RECORD(saved, GZ_BODIES, i, body);
        bool removed = body.flags & GZ_SAVED_REMOVED;
        if (body.id <= last_id || !is_pose(body.pose) || !gz_in_range(body.velocity) ||
            !is_text(saved, body.tags) || removed == is_alive(saved, i) ||
            (removed && body.flags & GZ_SAVED_ENABLED))
            return false;
        last_id = body.id;
    }
    return last_id <= saved->header.last_id && saved->header.last_id < INT64_MAX;
}

static bool check_pairs(const gz_saved_world *saved) {
    for (uint32_t i = 0; i < count_of(saved, GZ_PAIRS); i++) {
        gz_saved_pair pair;
        GZ_READ_RECORD(saved, GZ_PAIRS, i, pair);
        if (pair.bodies[0] >= pair.bodies[1] || pair.bodies[1] >= count_of(saved, GZ_BODIES) ||
            !is_text(saved, pair.tags[0]) || !is_text(saved, pair.tags[1]))
            return false;
    }
    return true;
}

static bool check_encounters(const gz_saved_world *saved) {
    for (uint32_t i = 0; i < count_of(saved, GZ_ENCOUNTERS); i++) {
        gz_saved_encounter e;
        GZ_READ_RECORD(saved, GZ_ENCOUNTERS, i, e);
        if (!is_alive(saved, e.bodies[0]) || !is_alive(saved, e.bodies[1]) ||
            e.bodies[0] == e.bodies[1] || e.state > GZ_MET || !(e.reach >= 0 && e.reach <= 1) ||
            !is_finite(e.impact.point) || !is_normal_or_zero(e.impact.normal) ||
            !isfinite(e.impact.fraction))
            return false;
    }
    return true;
}

static uint32_t parent_of(const gz_saved_world *saved, uint32_t place) {
    for (uint32_t low = 0, high = count_of(saved, GZ_LINKS); low < high;) {
        uint32_t middle = low + (high - low) / 2;
        gz_saved_link link;
        GZ_READ_RECORD(saved, GZ_LINKS, middle, link);
        if (link.body == place) return link.parent;
        if (link.body < place)
            low = middle + 1;
        else
            high = middle;
    }
    return GZ_NO_INDEX;
}

static bool check_links(const gz_saved_world *saved) {
    int64_t last = -1;
    for (uint32_t i = 0; i < count_of(saved, GZ_LINKS); i++) {
        gz_saved_link link;
        GZ_READ_RECORD(saved, GZ_LINKS, i, link);
        gz_pose turn = {.rotation = link.local.rotation};
        if (!follows(saved, link.body, &last) || !is_alive(saved, link.parent) ||
            !is_finite(link.local.position) || gz_pose_check(&turn) != GZ_OK)
            return false;
        int depth = 0;
        for (uint32_t above = link.parent; above != GZ_NO_INDEX; above = parent_of(saved, above))
            if (++depth > GZ_MAX_ATTACH_DEPTH) return false;
    }
    return true;
}

static bool check_flights(const gz_saved_world *saved) {
    int64_t last = -1;
    for (uint32_t i = 0; i < count_of(saved, GZ_FLIGHTS); i++) {
        gz_saved_flight flight;
        GZ_READ_RECORD(saved, GZ_FLIGHTS, i, flight);
        gz_flight_def def = {(gz_response)flight.response, flight.bounciness, flight.acceleration};
        if (!follows(saved, flight.body, &last) ||
            gz_check_flight(&def, saved->bodies[flight.body].shape) != GZ_OK)
            return false;
    }
    return true;
}

static bool check_walkers(const gz_saved_world *saved) {
    int64_t last = -1;
    uint64_t bump_count = 0;
    for (uint32_t i = 0; i < count_of(saved, GZ_WALKERS); i++) {
        gz_saved_walker w;
        GZ_READ_RECORD(saved, GZ_WALKERS, i, w);
        gz_vec3 up = w.def.up;
        if (!follows(saved, w.body, &last) || !is_text(saved, w.filter) ||
            !is_alive_or_none(saved, w.ground) || w.bump_count > GZ_MAX_BUMPS ||
            gz_check_mover(&w.def) != GZ_OK || !gz_equal(up, w.def.up) ||
            (w.grounded && !is_pose(w.ground_pose)) || !gz_in_range(w.foot) ||
            !is_normal_or_zero(w.ground_normal) || !is_normal_or_zero(w.wall_normal) ||
            ((w.is_character || w.has_moved) && !gz_can_be_swept(saved->bodies[w.body].shape)))
            return false;
        bump_count += w.bump_count;
    }
    for (uint32_t i = 0; i < count_of(saved, GZ_BUMPS); i++) {
        gz_saved_bump bump;
        GZ_READ_RECORD(saved, GZ_BUMPS, i, bump);
        if (!is_alive_or_none(saved, bump.body) || !is_finite(bump.point) ||
            !is_normal_or_zero(bump.normal))
            return false;
    }
    return bump_count == count_of(saved, GZ_BUMPS);
}

gz_status gz_open_snapshot(const gz_snapshot *snapshot, gz_saved_world *out) {
    gz_saved_header *header = &out->header;
    if (snapshot->size < sizeof *header) return GZ_DAMAGED;
    memcpy(header, snapshot->bytes, sizeof *header);
    if (memcmp(header->magic, GZ_SNAPSHOT_MAGIC, sizeof header->magic) != 0 || header->version == 0)
        return GZ_DAMAGED;
    if (header->version > GZ_SNAPSHOT_VERSION) return GZ_TOO_NEW;
    if (gz_section_start(header, GZ_SECTION_COUNT) != snapshot->size ||
        header->counts[GZ_BODIES] != snapshot->body_count ||
        header->counts[GZ_MOVES] != snapshot->body_count ||
        snapshot->body_count > 2 * (size_t)GZ_MAX_BODIES)
        return GZ_DAMAGED;

    for (gz_section s = 0; s < GZ_SECTION_COUNT; s++)
        out->sections[s] = (const char *)snapshot->bytes + gz_section_start(header, s);
    out->bodies = snapshot->bodies;
    bool sound = header->counts[GZ_TEXTS] > 0 &&
                 out->sections[GZ_TEXTS][header->counts[GZ_TEXTS] - 1] == '\0' &&
                 check_bodies(out) && check_pairs(out) && check_encounters(out) &&
                 check_links(out) && check_flights(out) && check_walkers(out);
    return sound ? GZ_OK : GZ_DAMAGED;
}
