// Where things were before the last update, so that a frame can show them part of the way.
//
// A move that is much longer than both the thing itself and its move before is a jump, and is shown
// at once.
#ifndef GZ_HOST_MOTION_H
#define GZ_HOST_MOTION_H

#include "base/memory.h"

#include <graze/world_query.h>

typedef struct gz_past_body {
    gz_pose pose;
    double travel; ///< How far it had moved in the update before.
    uint32_t generation;
    uint32_t serial; ///< That of the record that it belongs to.
} gz_past_body;

/// Empty when zeroed.
typedef struct gz_motion {
    GZ_ARRAY(gz_past_body) bodies; ///< By slot.
    uint32_t serial;               ///< Counts the records.
    gz_camera camera;
    double camera_travel;
} gz_motion;

/// Records the moving bodies and the camera. @return GZ_OK or GZ_NO_MEMORY.
gz_status gz_motion_record(const gz_allocator *allocator, gz_motion *motion, gz_world *world,
                           const gz_camera *camera);

/// The pose of a body `blend` of the way from the record to `now`.
gz_pose gz_motion_pose(const gz_motion *motion, gz_body body, const gz_placed *now, double blend);

gz_camera gz_motion_camera(const gz_motion *motion, const gz_camera *now, double blend);

void gz_motion_release(const gz_allocator *allocator, gz_motion *motion);

#endif
