// The bytes of a snapshot: a header, then one array of records after another, with no padding.
// docs/formats.md describes them. A record names a body by its place among the bodies, and a list
// of tags or a filter by where its text starts.
#ifndef GZ_WORLD_SNAPSHOT_H
#define GZ_WORLD_SNAPSHOT_H

#include <graze/events.h>
#include <graze/movement.h>
#include <graze/snapshot.h>

#include <string.h>

#define GZ_SNAPSHOT_MAGIC "GZWS"
enum { GZ_SNAPSHOT_VERSION = 1 };

typedef enum gz_section {
    GZ_BODIES,
    GZ_PAIRS,
    GZ_ENCOUNTERS,
    GZ_LINKS,
    GZ_FLIGHTS,
    GZ_WALKERS,
    GZ_BUMPS, ///< Each walker's, in turn.
    GZ_TEXTS, ///< Bytes. Each text ends with a NUL.
    GZ_MOVES, ///< A byte a body: whether it has moved since the last step. No part of the hash.
    GZ_SECTION_COUNT
} gz_section;

typedef struct gz_saved_header {
    char magic[4];
    uint32_t version;
    uint64_t last_id;
    uint32_t counts[GZ_SECTION_COUNT], zero;
} gz_saved_header;

enum gz_saved_flag {
    GZ_SAVED_ENABLED = 1,
    GZ_SAVED_STATIC = 2,
    GZ_SAVED_TRIGGER = 4,
    GZ_SAVED_ONE_WAY = 8,
    GZ_SAVED_REMOVED = 16,
};

typedef struct gz_saved_body {
    uint64_t id;
    gz_pose pose;
    gz_vec3 velocity;
    uint32_t tags, flags;
} gz_saved_body;

/// Two bodies that those who watch believe to touch, and the tags that they believe them to have.
typedef struct gz_saved_pair {
    uint32_t bodies[2], tags[2];
} gz_saved_pair;

typedef struct gz_saved_encounter {
    uint32_t bodies[2];
    uint32_t state, counts;
    double reach;
    gz_impact impact;
} gz_saved_encounter;

typedef struct gz_saved_link {
    uint32_t body, parent;
    gz_pose local;
} gz_saved_link;

typedef struct gz_saved_flight {
    uint32_t body, response;
    double bounciness;
    gz_vec3 acceleration;
} gz_saved_flight;

typedef struct gz_saved_walker {
    uint32_t body, filter;
    uint32_t ground; ///< Or GZ_NO_INDEX.
    uint32_t bump_count;
    uint8_t is_character, excludes, has_moved, grounded, on_wall, on_ceiling, within_one_way, zero;
    gz_mover_def def;
    gz_pose ground_pose;
    gz_vec3 foot, ground_normal, wall_normal;
} gz_saved_walker;

typedef struct gz_saved_bump {
    uint32_t body, zero; ///< Or GZ_NO_INDEX.
    gz_vec3 point, normal;
} gz_saved_bump;

static inline size_t gz_record_size(gz_section section) {
    static const size_t sizes[GZ_SECTION_COUNT] = {sizeof(gz_saved_body),
                                                   sizeof(gz_saved_pair),
                                                   sizeof(gz_saved_encounter),
                                                   sizeof(gz_saved_link),
                                                   sizeof(gz_saved_flight),
                                                   sizeof(gz_saved_walker),
                                                   sizeof(gz_saved_bump),
                                                   1,
                                                   1};
    return sizes[section];
}

/// Where a section starts; for GZ_SECTION_COUNT, the size of the whole.
static inline uint64_t gz_section_start(const gz_saved_header *header, gz_section section) {
    uint64_t start = sizeof *header;
    for (gz_section before = 0; before < section; before++)
        start += (uint64_t)header->counts[before] * gz_record_size(before);
    return start;
}

/// A snapshot whose sections are known to lie within its bytes, which may have any alignment.
typedef struct gz_saved_world {
    gz_saved_header header;
    const char *sections[GZ_SECTION_COUNT];
    const gz_snapshot_body *bodies;
} gz_saved_world;

#define GZ_READ_RECORD(saved, section, index, record)                                              \
    memcpy(&(record), (saved)->sections[section] + (size_t)(index) * sizeof(record), sizeof(record))

/// Checks everything about a snapshot that does not depend on a world.
gz_status gz_open_snapshot(const gz_snapshot *snapshot, gz_saved_world *out);

#endif
