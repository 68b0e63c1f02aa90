#include "host/watcher.h"

#include <string.h>

// Seconds. A file must rest for longer than a tick of the clock that stamps it, or a second save in
// that tick would look like the first. One that stays missing, empty or open is taken to be meant.
static const double REST = 0.012, PATIENCE = 2, LEAST_PERIOD = 0.002, PERIOD_PER_FILE = 30e-6;

bool gz_watcher_add(gz_watcher *watcher, const char *path) {
    for (size_t i = 0; i < watcher->files.count; i++)
        if (strcmp(watcher->files.items[i].path, path) == 0) return true;
    if (!GZ_RESERVE(watcher->allocator, watcher->files, watcher->files.count + 1)) return false;
    size_t size = strlen(path) + 1;
    char *copy = gz_allocate(watcher->allocator, size);
    if (!copy) return false;
    gz_file_stamp stamp = gz_file_stamp_of(path);
    watcher->files.items[watcher->files.count++] =
        (gz_watched_file){.path = memcpy(copy, path, size), .known = stamp, .seen = stamp};
    return true;
}

typedef enum progress { UNSAVED, SAVED, SAVING } progress;

static progress look_at(gz_watched_file *file, double now) {
    gz_file_stamp stamp = gz_file_stamp_of(file->path);
    if (!gz_is_same_stamp(stamp, file->seen)) {
        file->seen = stamp;
        file->seen_since = now;
    }
    if (gz_is_same_stamp(stamp, file->known)) return UNSAVED;
    double rested = now - file->seen_since;
    if (rested >= PATIENCE) return stamp.size ? SAVED : UNSAVED;
    if (stamp.size == 0 || (rested < REST && gz_file_age(stamp) < REST)) return SAVING;
    return gz_file_has_writer(file->path) ? SAVING : SAVED;
}

bool gz_watcher_poll(gz_watcher *watcher, double now) {
    if (now < watcher->next_poll) return false;
    watcher->next_poll = now + LEAST_PERIOD + PERIOD_PER_FILE * (double)watcher->files.count;
    progress all = UNSAVED; // Files saved together take effect together.
    for (size_t i = 0; i < watcher->files.count; i++) {
        progress one = look_at(&watcher->files.items[i], now);
        if (one > all) all = one;
    }
    if (all != SAVED) return false;
    for (size_t i = 0; i < watcher->files.count; i++)
        watcher->files.items[i].known = watcher->files.items[i].seen;
    return true;
}

bool gz_watcher_is_behind(const gz_watcher *watcher) {
    for (size_t i = 0; i < watcher->files.count; i++) {
        const gz_watched_file *file = &watcher->files.items[i];
        if (!gz_is_same_stamp(gz_file_stamp_of(file->path), file->known)) return true;
    }
    return false;
}

void gz_watcher_clear(gz_watcher *watcher) {
    for (size_t i = 0; i < watcher->files.count; i++) {
        char *path = watcher->files.items[i].path;
        gz_free(watcher->allocator, path, strlen(path) + 1);
    }
    GZ_RELEASE(watcher->allocator, watcher->files);
}
