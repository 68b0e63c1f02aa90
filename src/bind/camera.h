// Cameras and frustums as Lua values.
#ifndef GZ_BIND_CAMERA_H
#define GZ_BIND_CAMERA_H

#include "bind/vector.h"

#include <graze/camera.h>

/// Holds a gz_camera that passes gz_camera_check, except that a script may leave its target at its
/// position between two writes.
extern const gz_lua_type gz_lua_camera_type;
extern const gz_lua_type gz_lua_frustum_type; ///< Holds a gz_frustum.

/// Pushes a copy of `camera`, and returns the value that the new userdata holds.
gz_camera *gz_lua_push_camera(lua_State *L, gz_camera camera);

/// A camera that passes gz_camera_check.
gz_camera gz_lua_check_camera(lua_State *L, int index, const char *name);

/// A frustum, or a camera's whole view.
gz_frustum gz_lua_check_frustum(lua_State *L, int index, const char *name);

#endif
