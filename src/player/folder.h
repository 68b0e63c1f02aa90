// Walking folders, and temporary ones.
#ifndef GZ_PLAYER_FOLDER_H
#define GZ_PLAYER_FOLDER_H

#include <limits.h>
#include <stdbool.h>

typedef void (*gz_visitor)(void *context, const char *path, bool is_folder);

/// Visits all that `path` holds in the order of its names' bytes, and then `path` itself. It leaves
/// out hidden names, and follows no link that it finds.
void gz_walk(const char *path, gz_visitor visit, void *context);

/// Makes an empty folder that only this user can read. @return false after saying why not.
bool gz_temporary_folder_create(char path[PATH_MAX]);

/// Removes one with all that it holds, and empties `path`. Accepts an empty one.
void gz_temporary_folder_remove(char path[PATH_MAX]);

#endif
