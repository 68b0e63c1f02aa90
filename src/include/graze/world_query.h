/// @file
/// Questions about a world as it is now, with no step needed since the last change.
///
/// `filter` may be NULL. Bodies come in the order of their ids, and hits nearest first with ties
/// going to the lower id. A list belongs to the world, and lasts until its next query or step.
/// Each function may fail with GZ_NO_MEMORY, or as gz_ray_check and gz_pose_check do.
#ifndef GRAZE_WORLD_QUERY_H
#define GRAZE_WORLD_QUERY_H

#include <graze/body.h>
#include <graze/camera.h>
#include <graze/query.h>

typedef struct gz_filter {
    gz_tag_filter tags;
    const gz_body *exclude;
    size_t exclude_count;
    gz_body asker; ///< Left out too, with all of its family (see attach.h). May be null.
} gz_filter;

typedef struct gz_body_hit {
    gz_body body;
    gz_hit hit;
} gz_body_hit;

typedef struct gz_body_list {
    const gz_body *items;
    size_t count;
} gz_body_list;

typedef struct gz_hit_list {
    const gz_body_hit *items;
    size_t count;
} gz_hit_list;

/// Counts bodies, disabled ones too.
GZ_API size_t gz_world_count(const gz_world *world, const gz_filter *filter);

/// Lists bodies, disabled ones too.
GZ_API gz_status gz_world_bodies(gz_world *world, const gz_filter *filter, gz_body_list *out);

/// Lists the bodies that are enabled and not static, in no set order, at no cost for the rest.
GZ_API gz_status gz_world_moving_bodies(gz_world *world, gz_body_list *out);

/// @return GZ_OK with the nearest hit, or GZ_MISS.
GZ_API gz_status gz_world_raycast(gz_world *world, const gz_ray *ray, const gz_filter *filter,
                                  gz_body_hit *out);

/// The first hit on each body along the ray.
GZ_API gz_status gz_world_raycast_all(gz_world *world, const gz_ray *ray, const gz_filter *filter,
                                      gz_hit_list *out);

/// Writes each ray's nearest body and its distance; a miss has a null body and INFINITY.
GZ_API gz_status gz_world_raycast_batch(gz_world *world, const gz_ray *rays, size_t count,
                                        const gz_filter *filter, gz_body *bodies,
                                        double *distances);

/// The nearest body under a window point, between the near and far planes.
/// @return GZ_OK, GZ_MISS outside the viewport, or a status of gz_camera_check.
GZ_API gz_status gz_world_pick(gz_world *world, const gz_camera *camera, double x, double y,
                               const gz_filter *filter, gz_body_hit *out);

/// Every body under a window point. Distances, as for gz_world_pick, run from the eye.
GZ_API gz_status gz_world_pick_all(gz_world *world, const gz_camera *camera, double x, double y,
                                   const gz_filter *filter, gz_hit_list *out);

/// The first body that a shape meets as it moves; see gz_sweep_against.
GZ_API gz_status gz_world_sweep(gz_world *world, const gz_placed *shape, gz_vec3 motion,
                                const gz_filter *filter, gz_body_hit *out);

/// The first hit on each body along the way.
GZ_API gz_status gz_world_sweep_all(gz_world *world, const gz_placed *shape, gz_vec3 motion,
                                    const gz_filter *filter, gz_hit_list *out);

GZ_API gz_status gz_world_overlap(gz_world *world, const gz_placed *shape, const gz_filter *filter,
                                  gz_body_list *out);

/// The bodies that would pair with `body` if the world stepped without moving anything.
GZ_API gz_status gz_body_touching(gz_world *world, gz_body body, const gz_filter *filter,
                                  gz_body_list *out);

/// The body whose surface is nearest. The hit has its closest point, at distance 0 from inside.
/// @return GZ_OK, or GZ_MISS if there is none within `max_distance`.
GZ_API gz_status gz_world_nearest(gz_world *world, gz_vec3 point, double max_distance,
                                  const gz_filter *filter, gz_body_hit *out);

/// Every body within `max_distance`.
GZ_API gz_status gz_world_nearest_all(gz_world *world, gz_vec3 point, double max_distance,
                                      const gz_filter *filter, gz_hit_list *out);

/// The bodies whose shapes, not just their bounds, reach into the frustum.
GZ_API gz_status gz_world_visible(gz_world *world, const gz_frustum *frustum,
                                  const gz_filter *filter, gz_body_list *out);

#endif
