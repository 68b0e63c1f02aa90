// What saved games need of the operating system. Each is a lua_CFunction.
#ifndef GZ_HOST_DISK_H
#define GZ_HOST_DISK_H

#include <lua.h>

/// Returns the folder for the user's data, or nil if the environment names none.
int gz_disk_data_folder(lua_State *L);

/// Takes a path, and returns it in full, with no links or dots.
int gz_disk_real_path(lua_State *L);

/// Takes a path and bytes, and makes any missing folders. Whenever it stops, the file holds either
/// all of the bytes or what it held before. Returns true, or nil and the cause.
int gz_disk_replace(lua_State *L);

/// Takes a folder, and returns an array of the names in it; an empty one if it cannot be read.
int gz_disk_list(lua_State *L);

#endif
