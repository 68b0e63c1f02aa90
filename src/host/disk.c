#define _XOPEN_SOURCE 700 // For realpath.

#include "host/disk.h"

#include "bind/args.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int gz_disk_data_folder(lua_State *L) {
    const char *chosen = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (chosen && *chosen == '/')
        lua_pushstring(L, chosen);
    else if (home && *home)
        lua_pushfstring(L, "%s/.local/share", home);
    else
        lua_pushnil(L);
    return 1;
}

int gz_disk_real_path(lua_State *L) {
    char real[PATH_MAX];
    const char *path = gz_lua_check_text(L, 1, "path");
    lua_pushstring(L, realpath(path, real) ? real : path);
    return 1;
}

// Cuts `path` down to its folder. A folder that cannot be made shows when the file is opened.
static void make_folders(char *path) {
    char *last = path;
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
        last = slash;
    }
    *last = '\0';
}

static bool write_whole(const char *path, const char *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file) return false;
    bool written = fwrite(bytes, 1, size, file) == size && !fflush(file) && !fsync(fileno(file));
    return !fclose(file) && written;
}

// Makes a rename outlast a power cut.
static void sync_folder(const char *path) {
    int folder = open(path, O_RDONLY | O_CLOEXEC);
    if (folder < 0) return;
    fsync(folder);
    close(folder);
}

int gz_disk_replace(lua_State *L) {
    size_t size;
    const char *path = gz_lua_check_text(L, 1, "path"), *bytes = luaL_checklstring(L, 2, &size);
    const char *draft = lua_pushfstring(L, "%s.part", path);
    size_t room = strlen(draft) + 1;
    char *folder = memcpy(gz_lua_scratch(L, room, 1), draft, room);
    make_folders(folder);
    bool replaced = write_whole(draft, bytes, size) && !rename(draft, path);
    int cause = errno;
    if (replaced)
        sync_folder(folder);
    else
        unlink(draft);
    errno = cause;
    return luaL_fileresult(L, replaced, NULL);
}

static int l_read_names(lua_State *L) {
    DIR *folder = lua_touserdata(L, 1);
    lua_newtable(L);
    lua_Integer count = 0;
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        lua_pushstring(L, entry->d_name);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

int gz_disk_list(lua_State *L) {
    DIR *folder = opendir(gz_lua_check_text(L, 1, "folder"));
    lua_pushcfunction(L, l_read_names);
    lua_pushlightuserdata(L, folder);
    int status = lua_pcall(L, 1, 1, 0);
    if (folder) closedir(folder);
    return status == LUA_OK ? 1 : lua_error(L);
}
