/// @file
/// Enter, stay and exit events. Watch for the pairs that matter, step, then read:
///
///     gz_event event;
///     while (gz_world_next_event(world, &event)) handle(&event);
///
/// Nothing is called back, so the loop may add, move or remove anything. A step gives exits, then
/// enters, then stays; each in the order of body ids, and one pair's in the order of the watches.
/// But enters that came about on the paths of movement.h are in the order in which they did.
///
/// A pair enters a watch when it starts to touch, or when a change of tags makes it match, and gets
/// one exit when that ends for any reason. If the loop removes or disables a body, its pairs that
/// have not yet been reached get no enter or stay, and those that never entered get no exit.
#ifndef GRAZE_EVENTS_H
#define GRAZE_EVENTS_H

#include <graze/body.h>

typedef enum gz_event_kind { GZ_EXIT, GZ_ENTER, GZ_STAY } gz_event_kind;

/// Zero is null, and none is reused.
typedef struct gz_watch {
    uint64_t id;
} gz_watch;

typedef struct gz_watch_def {
    gz_event_kind kind;
    gz_tag_filter a, b;
    void *user;
} gz_watch_def;

/// Where a moved or swept body met another.
typedef struct gz_impact {
    gz_vec3 point;
    gz_vec3 normal;     ///< The way `a` must move to leave `b`.
    double fraction;    ///< Of the step or the move.
    uint32_t pieces[2]; ///< Of `a` and `b`, as in gz_hit. Only that of the one run into is known.
} gz_impact;

typedef struct gz_event {
    gz_event_kind kind;
    gz_watch watch;
    void *watch_user;
    /// `a` matches the watch's `a`; if both ways round fit, it has the lower id. Either may have
    /// been removed, and its `user` is good all the same.
    gz_body a, b;
    void *user_a, *user_b;
    bool
        has_impact; ///< It is an enter that came about on a path, and they may be far apart by now.
    gz_impact impact;
} gz_event;

/// Asks for one kind of event between bodies that match two filters, from the next step on.
/// Pairs that touch already do not enter again. @return GZ_OK, GZ_STALE_HANDLE or GZ_NO_MEMORY.
GZ_API gz_status gz_world_watch(gz_world *world, const gz_watch_def *def, gz_watch *out);

/// Takes effect at once, even on queued events. @return GZ_OK or GZ_STALE_HANDLE.
GZ_API gz_status gz_world_unwatch(gz_world *world, gz_watch watch);

/// @return false when the last step has no more.
GZ_API bool gz_world_next_event(gz_world *world, gz_event *out);

#endif
