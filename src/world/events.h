// The events of the last step, and how far they have been read.
#ifndef GZ_WORLD_EVENTS_H
#define GZ_WORLD_EVENTS_H

#include "world/rules.h"

#include <graze/events.h>

enum { GZ_BEFORE, GZ_AFTER };
enum { GZ_EVENT_KIND_COUNT = GZ_STAY + 1 };

/// What a step did to a pair that some watch cares about.
typedef struct gz_transition {
    uint32_t slots[2];  ///< The lower id first.
    gz_tags tags[2][2]; ///< Before the step, then after it; by body.
    bool touching[2];   ///< Before the step, then after it.
    bool withheld;      ///< It began to touch, but lost a body before its enter was read.
    uint32_t impact;    ///< If it began on a path: an index into `impacts`, plus 1.
} gz_transition;

typedef struct gz_event_cursor {
    int kind;
    size_t transition, next_word;
    uint64_t due; ///< The watches, of the word before `next_word`, that have yet to hear of it.
} gz_event_cursor;

/// Empty when zeroed.
typedef struct gz_events {
    gz_rules watches[GZ_EVENT_KIND_COUNT];
    uint64_t last_watch_id;
    GZ_ARRAY(gz_transition) queue; ///< In the order of ids. Each kind of event is one pass over it.
    GZ_ARRAY(gz_impact) impacts;   ///< Each with the normal for the lower id.
    size_t withheld_count;
    gz_event_cursor cursor;
} gz_events;

/// Leaves the rest unread.
static inline void gz_events_discard(gz_events *events) {
    events->cursor.kind = GZ_EVENT_KIND_COUNT;
}

/// Turns the pairs' changes into events. False when out of memory, with the changes kept.
bool gz_queue_events(gz_world *world);

void gz_events_release(const gz_allocator *allocator, gz_events *events);

#endif
