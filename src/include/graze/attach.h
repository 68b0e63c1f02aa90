/// @file
/// Bodies attached to others, such as the hit zones of an animated character.
///
/// A child follows its parent at once, ignores its own velocity, and is removed with it. Its pose
/// is still read and set in the world's frame. A body, and all attached to it however indirectly,
/// are one family: they form no pairs with each other, and do not block each other.
#ifndef GRAZE_ATTACH_H
#define GRAZE_ATTACH_H

#include <graze/world_query.h>

/// The most ancestors that a body may have.
#define GZ_MAX_ATTACH_DEPTH 256

/// Attaches `child` where it stands, or detaches it if `parent` is null.
/// @return GZ_OK; GZ_STALE_HANDLE; GZ_BAD_ARGUMENT if it would be its own ancestor; GZ_TOO_MANY
/// past
///         GZ_MAX_ATTACH_DEPTH; or GZ_NO_MEMORY.
GZ_API gz_status gz_body_attach(gz_world *world, gz_body child, gz_body parent);

/// Null if it has none.
GZ_API gz_body gz_body_parent(const gz_world *world, gz_body body);

/// Lists those attached directly to it, as the queries of world_query.h do.
GZ_API gz_status gz_body_children(gz_world *world, gz_body body, gz_body_list *out);

/// The pose in the parent's frame, or in the world's if there is no parent.
GZ_API gz_status gz_body_local_pose(const gz_world *world, gz_body body, gz_pose *out);
GZ_API gz_status gz_body_set_local_pose(gz_world *world, gz_body body, gz_pose pose);

#endif
