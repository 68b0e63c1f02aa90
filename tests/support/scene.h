// A world that tests edit at random, and check by brute force.
#ifndef GZ_TESTS_SCENE_H
#define GZ_TESTS_SCENE_H

#include "support.h"

enum { SCENE_SIZE = 160, SCENE_TAG_LISTS = 4 };

typedef struct scene {
    gz_world *world;
    gz_body bodies[SCENE_SIZE]; ///< Null or stale where there is none.
    gz_tags tags[SCENE_TAG_LISTS];
    gz_vec3 centre;
    double scale;
} scene;

/// A convex shape of any kind, or a compound of two; sometimes thin, flat or of no size.
gz_shape *random_shape(double scale);

/// Often a quarter turn or none, so that faces and edges lie parallel.
gz_quat often_square_rotation(void);

gz_vec3 scene_point(const scene *s);

void scene_open(scene *s, gz_vec3 centre, double scale);

/// Adds, removes, moves, turns, reshapes, retags, disables or fixes one body. Any may find no
/// memory.
void scene_edit(scene *s);

gz_tag_filter filter_of(gz_world *world, const char *text);

/// A sphere that belongs to the world alone.
gz_body add_ball(gz_world *world, double radius, gz_vec3 position, const char *tags);

#endif
