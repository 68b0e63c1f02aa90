/// @file
/// Saving a world's state and going back to it, as rollback and saved games do.
///
/// The state is every body with its settings and footing, and which pairs touch. After a restore,
/// the same calls give the same events, ids and hashes as they did the first time. Watches and
/// ignores are not state, and stay as they are. Nor are events that are yet to be read.
#ifndef GRAZE_SNAPSHOT_H
#define GRAZE_SNAPSHOT_H

#include <graze/body.h>

typedef struct gz_snapshot_body {
    const gz_shape *shape; ///< NULL for a removed body whose exits are still to come.
    void *user;
    gz_body handle; ///< As it was. Left null, the body gets a new one when it is restored.
} gz_snapshot_body;

/// To store one, keep its bytes and its bodies' shapes. To bring it back, fill in one of these with
/// null handles.
typedef struct gz_snapshot {
    const void *bytes; ///< Versioned, and the same on every platform.
    size_t size;
    gz_snapshot_body *bodies; ///< In the order of their ids.
    size_t body_count;
    const gz_allocator *allocator;
} gz_snapshot;

/// It holds references to the shapes, but does nothing to keep a `user`. It may outlive the world.
/// @return GZ_OK or GZ_NO_MEMORY.
GZ_API gz_status gz_world_snapshot(gz_world *world, gz_snapshot *out);

/// Frees one that gz_world_snapshot made, or one that is all zeros.
GZ_API void gz_snapshot_release(gz_snapshot *snapshot);

/// Puts the world back, with no events for the change. A body whose handle and `user` the world
/// still has is kept. Every other that it has goes at once to `release_body`, and its handle stays
/// stale. Handles must be all null, or all from this world.
/// @param handles if not NULL, gets the handle of each of the snapshot's bodies.
/// @return GZ_OK; GZ_DAMAGED or GZ_TOO_NEW for the bytes; GZ_STALE_HANDLE; GZ_UNKNOWN_TAG; or
///         GZ_NO_MEMORY.
GZ_API gz_status gz_world_restore(gz_world *world, const gz_snapshot *snapshot, gz_body *handles);

/// Equal for equal states, however they came about and on every platform. It tells shapes apart by
/// their kinds, bounds and counts of triangles, and does not see `user`.
/// @return GZ_OK or GZ_NO_MEMORY.
GZ_API gz_status gz_world_hash(gz_world *world, uint64_t *out);

#endif
