// Building small levels, and a walker to try them.
#ifndef GZ_TESTS_LEVEL_H
#define GZ_TESTS_LEVEL_H

#include "support.h"

/// The widest gap that a moved body may keep.
#define GAP 0.005

/// Everything is given and read back relative to `origin`.
typedef struct level {
    gz_world *world;
    gz_vec3 origin;
    bool as_meshes; ///< Blocks are made of triangles.
} level;

level open_level(gz_vec3 origin, bool as_meshes);

/// Each takes over the caller's reference to a shape.
gz_body add_body(const level *l, gz_shape *shape, gz_body_def def);
gz_body add_character(const level *l, gz_shape *shape, gz_vec3 position);

gz_shape *make_ball(double radius);
gz_shape *make_box(gz_vec3 size);

/// A capsule of radius 0.4 and height 1.8.
gz_shape *make_walker(void);

/// A grid of `columns` by `rows` quads with a corner at `corner` and sides `u` and `v`.
gz_shape *make_sheet(gz_vec3 corner, gz_vec3 u, gz_vec3 v, uint32_t columns, uint32_t rows);

/// Static bodies.
gz_body add_fixed(const level *l, gz_shape *shape);
gz_body add_turned_block(const level *l, gz_vec3 size, gz_pose pose);
gz_body add_block(const level *l, gz_vec3 min, gz_vec3 max);

/// A floor at y = 0.
gz_body add_floor(const level *l);

/// A slab whose top passes through the origin and rises along +X.
gz_body add_ramp(const level *l, double degrees);

gz_vec3 position_in(const level *l, gz_body body);
gz_vec3 velocity_of(const level *l, gz_body body);

/// Returns how far it went.
gz_vec3 move_by(const level *l, gz_body body, gz_vec3 motion);

/// A tick as a game would have it: gravity builds up in `*fall` until the body is grounded.
gz_vec3 tick(const level *l, gz_body body, gz_vec3 velocity, double *fall, double dt);

#endif
