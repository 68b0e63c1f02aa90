// Vectors and rotations, in all the forms that a script may give them.
#ifndef GZ_BIND_VECTOR_H
#define GZ_BIND_VECTOR_H

#include "bind/args.h"

extern const gz_lua_type gz_lua_vec3_type; ///< Holds a gz_vec3.
extern const gz_lua_type gz_lua_quat_type; ///< Holds a gz_quat of unit length.

/// These two return 1, the count of values pushed.
int gz_lua_push_vec3(lua_State *L, gz_vec3 v);
int gz_lua_push_quat(lua_State *L, gz_quat q);

/// Pushes three numbers, and returns 3.
int gz_lua_push_xyz(lua_State *L, gz_vec3 v);

/// One value: a vec3, {1, 2, 3} or {x = 1, y = 2, z = 3}. The result is in range.
gz_vec3 gz_lua_check_vec3(lua_State *L, int index, const char *name);

/// Reads such a value or three numbers at `*arg`, and steps past them.
gz_vec3 gz_lua_take_vec3(lua_State *L, int *arg, const char *name);

/// Reads an origin, a direction and an optional max_distance. The ray passes gz_ray_check.
gz_ray gz_lua_take_ray(lua_State *L, int *arg);

/// A quat, {x, y, z, w} or a table with those keys; normalised.
gz_quat gz_lua_check_quat(lua_State *L, int index, const char *name);

/// Reads a table's first `count` items, or else its x, y, z and w, as numbers in range.
void gz_lua_read_components(lua_State *L, int index, const char *name, int count, double *out);

#endif
