// The loop that calls each body's `update`.
#ifndef GZ_HOST_KIND_UPDATES_H
#define GZ_HOST_KIND_UPDATES_H

#include <lua.h>

/// A lua_CFunction of (filter, dt), for a package's state. Goes through the bodies of any kind that
/// match the filter, oldest first, and makes no garbage.
int gz_update_bodies(lua_State *L);

#endif
