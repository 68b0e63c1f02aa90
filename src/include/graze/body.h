/// @file
/// Bodies: shapes placed in a world. Queries see each change at once; events follow at the next
/// step.
///
/// Every function that takes a body returns GZ_STALE_HANDLE once it has been removed, and a setter
/// returns GZ_BAD_NUMBER for a value that is not finite.
#ifndef GRAZE_BODY_H
#define GRAZE_BODY_H

#include <graze/shape.h>
#include <graze/tags.h>

/// Zero is null. Slots are small and get reused, so they can index a caller's own arrays.
typedef struct gz_body {
    uint32_t slot, generation;
} gz_body;

/// All but `shape` may be left zero.
typedef struct gz_body_def {
    const gz_shape *shape; ///< The world takes a reference of its own.
    gz_pose pose;
    gz_vec3 velocity;
    gz_tags tags;
    bool is_static;  ///< Costs nothing in a step: it ignores its velocity and other static bodies.
    bool is_trigger; ///< Raises events like any other body, but blocks nothing.
    /// Blocks only what lands on it from above: against a character's `up`, or a swept body's
    /// acceleration, or else +Y.
    bool is_one_way;
    bool disabled; ///< Stays where it is, forms no pairs and is found by no spatial query.
    void *user;
} gz_body_def;

/// @return GZ_OK, GZ_BAD_ARGUMENT without a shape, GZ_BAD_NUMBER, GZ_TOO_MANY or GZ_NO_MEMORY.
GZ_API gz_status gz_world_add(gz_world *world, const gz_body_def *def, gz_body *out);

/// Its pairs get their exit events at the next step.
GZ_API gz_status gz_body_remove(gz_world *world, gz_body body);

GZ_API bool gz_body_alive(const gz_world *world, gz_body body);

/// Counts from 1 in the order of adding and is never reused. 0 for a stale handle.
GZ_API uint64_t gz_body_id(const gz_world *world, gz_body body);

/// NULL for a stale handle.
GZ_API void *gz_body_user(const gz_world *world, gz_body body);

/// The body as it is now.
GZ_API gz_status gz_body_get(const gz_world *world, gz_body body, gz_body_def *out);

/// Just its shape and pose, ready for the functions of query.h.
GZ_API gz_status gz_body_placed(const gz_world *world, gz_body body, gz_placed *out);

GZ_API gz_status gz_body_set_position(gz_world *world, gz_body body, gz_vec3 position);
GZ_API gz_status gz_body_set_rotation(gz_world *world, gz_body body, gz_quat rotation);
GZ_API gz_status gz_body_set_velocity(gz_world *world, gz_body body, gz_vec3 velocity);
GZ_API gz_status gz_body_set_shape(gz_world *world, gz_body body, const gz_shape *shape);
GZ_API gz_status gz_body_set_tags(gz_world *world, gz_body body, gz_tags tags);
GZ_API gz_status gz_body_set_static(gz_world *world, gz_body body, bool is_static);
GZ_API gz_status gz_body_set_trigger(gz_world *world, gz_body body, bool is_trigger);
GZ_API gz_status gz_body_set_one_way(gz_world *world, gz_body body, bool is_one_way);
GZ_API gz_status gz_body_set_enabled(gz_world *world, gz_body body, bool enabled);

#endif
