#include "player/folder.h"

#include "player/complain.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OPEN_FOLDERS = 16 };

static int is_shown(const struct dirent *entry) { return entry->d_name[0] != '.'; }

// NOLINTNEXTLINE(misc-no-recursion): the length of a path limits the depth.
void gz_walk(const char *path, gz_visitor visit, void *context) {
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_shown, alphasort);
    for (int i = 0; i < count; i++) {
        char inner[PATH_MAX];
        struct stat info;
        int length = snprintf(inner, sizeof inner, "%s/%s", path, entries[i]->d_name);
        free(entries[i]);
        if (length >= (int)sizeof inner || lstat(inner, &info) != 0) continue;
        if (S_ISDIR(info.st_mode))
            gz_walk(inner, visit, context);
        else
            visit(context, inner, false);
    }
    free((void *)entries);
    visit(context, path, count >= 0);
}

bool gz_temporary_folder_create(char path[PATH_MAX]) {
    const char *parent = getenv("TMPDIR");
    snprintf(path, PATH_MAX, "%s/graze-XXXXXX", parent && *parent ? parent : "/tmp");
    if (mkdtemp(path)) return true;
    gz_complain("cannot make a temporary folder %s: %s", path, strerror(errno));
    *path = '\0';
    return false;
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *place) {
    (void)info, (void)type, (void)place;
    return remove(path);
}

void gz_temporary_folder_remove(char path[PATH_MAX]) {
    if (*path) nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    *path = '\0';
}
