#include "host/motion.h"

#include <string.h>

static double distance(gz_vec3 a, gz_vec3 b) { return gz_length(gz_sub(a, b)); }

static bool is_jump(double travel, double travel_before, double size) {
    return travel > 2 * travel_before + size;
}

static const gz_past_body *find(const gz_motion *motion, gz_body body) {
    if (body.slot == 0 || body.slot >= motion->bodies.count) return NULL;
    const gz_past_body *past = &motion->bodies.items[body.slot];
    return past->generation == body.generation && past->serial == motion->serial ? past : NULL;
}

static bool reach_slot(const gz_allocator *allocator, gz_motion *motion, size_t slot) {
    size_t count = motion->bodies.count;
    if (slot < count) return true;
    if (!GZ_RESERVE(allocator, motion->bodies, slot + 1)) return false;
    memset(motion->bodies.items + count, 0, (slot + 1 - count) * sizeof(gz_past_body));
    motion->bodies.count = slot + 1;
    return true;
}

static double camera_travel(const gz_camera *from, const gz_camera *to) {
    return gz_max(distance(from->position, to->position), distance(from->target, to->target));
}

gz_status gz_motion_record(const gz_allocator *allocator, gz_motion *motion, gz_world *world,
                           const gz_camera *camera) {
    gz_body_list moving;
    gz_status status = gz_world_moving_bodies(world, &moving);
    if (status != GZ_OK) return status;
    for (size_t i = 0; i < moving.count; i++) {
        gz_body body = moving.items[i];
        if (!reach_slot(allocator, motion, body.slot)) return GZ_NO_MEMORY;
        gz_placed now;
        gz_body_placed(world, body, &now);
        const gz_past_body *past = find(motion, body);
        double travel = past ? distance(past->pose.position, now.pose.position) : 0;
        motion->bodies.items[body.slot] =
            (gz_past_body){now.pose, travel, body.generation, motion->serial + 1};
    }
    motion->camera_travel = motion->serial ? camera_travel(&motion->camera, camera) : 0;
    motion->camera = *camera;
    motion->serial++;
    return GZ_OK;
}

gz_pose gz_motion_pose(const gz_motion *motion, gz_body body, const gz_placed *now, double blend) {
    const gz_past_body *past = blend < 1 ? find(motion, body) : NULL;
    if (!past) return now->pose;
    gz_aabb bounds = gz_shape_bounds(now->shape);
    double travel = distance(past->pose.position, now->pose.position);
    if (is_jump(travel, past->travel, gz_max_component(gz_sub(bounds.max, bounds.min)))) {
        return now->pose;
    }
    return (gz_pose){gz_lerp(past->pose.position, now->pose.position, blend),
                     gz_quat_nlerp(past->pose.rotation, now->pose.rotation, blend)};
}

gz_camera gz_motion_camera(const gz_motion *motion, const gz_camera *now, double blend) {
    const gz_camera *past = &motion->camera;
    double size = distance(now->position, now->target) / 4;
    bool is_cut = is_jump(camera_travel(past, now), motion->camera_travel, size);
    if (blend >= 1 || motion->serial == 0 || is_cut) return *now;
    gz_camera between = *now;
    between.position = gz_lerp(past->position, now->position, blend);
    between.target = gz_lerp(past->target, now->target, blend);
    between.up = gz_lerp(past->up, now->up, blend);
    between.fov = past->fov + (now->fov - past->fov) * blend;
    if (past->ortho_height > 0 && now->ortho_height > 0) {
        between.ortho_height += (past->ortho_height - now->ortho_height) * (1 - blend);
    }
    return gz_camera_check(&between, NULL) == GZ_OK ? between : *now;
}

void gz_motion_release(const gz_allocator *allocator, gz_motion *motion) {
    GZ_RELEASE(allocator, motion->bodies);
    *motion = (gz_motion){0};
}
