#include "host/asset_cache.h"

#include "geometry/shape.h"
#include "host/clock.h"
#include "host/package.h"

#include <string.h>

// Shapes that nothing uses are kept in case they are wanted again, up to this many triangles.
enum { MOST_IDLE_TRIANGLES = 2000000 };

static gz_asset_cache *cache_of(lua_State *L) { return gz_package_of(L)->stage->assets; }

static char *copy_text(const gz_allocator *allocator, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = gz_allocate(allocator, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

// Copies the shape, and the names of its files and its warnings. False when out of memory.
static bool copy_result(gz_asset *to, const gz_asset *from) {
    gz_load *load = &to->load;
    to->shape = gz_shape_retain(from->shape);
    if (!GZ_RESERVE(load->allocator, load->files, from->load.files.count)) return false;
    for (size_t i = 0; i < from->load.files.count; i++) {
        const gz_file *file = &from->load.files.items[i];
        char *path = copy_text(load->allocator, file->path);
        if (!path) return false;
        load->files.items[load->files.count++] = (gz_file){.path = path, .error = file->error};
    }
    for (size_t i = 0; i < from->load.warnings.count; i++)
        if (!GZ_PUSH(load->allocator, load->warnings, from->load.warnings.items[i])) return false;
    return true;
}

static void release_entry(const gz_allocator *allocator, gz_cached_asset *entry) {
    gz_load *load = &entry->asset.load;
    gz_free(allocator, entry->stamps, load->files.count * sizeof *entry->stamps);
    if (load->path) gz_free(allocator, (char *)load->path, strlen(load->path) + 1);
    gz_load_release(load);
    gz_shape_release(entry->asset.shape);
    gz_shape_release(entry->successor);
}

void gz_asset_cache_release(gz_asset_cache *cache) {
    for (size_t i = 0; i < cache->entries.count; i++)
        release_entry(cache->allocator, &cache->entries.items[i]);
    GZ_RELEASE(cache->allocator, cache->entries);
}

static bool is_current(const gz_cached_asset *entry) {
    const gz_load *load = &entry->asset.load;
    for (size_t i = 0; i < load->files.count; i++)
        if (!gz_is_same_stamp(entry->stamps[i], gz_file_stamp_of(load->files.items[i].path)))
            return false;
    return true;
}

static bool is_idle(const gz_cached_asset *entry) { return entry->asset.shape->references == 1; }

// The newest are the last to go.
static void drop_idle(gz_asset_cache *cache) {
    size_t triangles = 0;
    for (size_t i = cache->entries.count; i-- > 0;) {
        gz_cached_asset *entry = &cache->entries.items[i];
        if (!is_idle(entry)) continue;
        triangles += gz_shape_triangle_count(entry->asset.shape);
        if (triangles <= MOST_IDLE_TRIANGLES && is_current(entry)) continue;
        release_entry(cache->allocator, entry);
        memmove(entry, entry + 1, (--cache->entries.count - i) * sizeof *entry);
    }
}

// A file that changed while it was being read gets a stamp that no file has.
static void remember(gz_asset_cache *cache, const gz_asset *asset, double load_start) {
    gz_cached_asset entry = {.asset = {.options = asset->options}};
    gz_load *load = &entry.asset.load;
    *load = (gz_load){.allocator = cache->allocator,
                      .path = copy_text(cache->allocator, asset->load.path)};
    if (load->path && copy_result(&entry.asset, asset))
        entry.stamps = gz_allocate(cache->allocator, load->files.count * sizeof *entry.stamps);
    for (size_t i = 0; entry.stamps && i < load->files.count; i++) {
        entry.stamps[i] = gz_file_stamp_of(load->files.items[i].path);
        if (gz_file_age(entry.stamps[i]) < gz_seconds() - load_start) entry.stamps[i].changed = -1;
    }
    if (!entry.stamps || !GZ_PUSH(cache->allocator, cache->entries, entry))
        release_entry(cache->allocator, &entry);
}

static bool is_same_request(const gz_asset *a, const gz_asset *b) {
    return strcmp(a->load.path, b->load.path) == 0 &&
           a->options.is_terrain == b->options.is_terrain &&
           a->options.spacing == b->options.spacing && a->options.height == b->options.height;
}

// Fills in an asset as gz_asset_read would. False when out of memory.
static bool fetch(gz_asset_cache *cache, gz_watcher *watcher, gz_asset *asset) {
    if (watcher && !gz_watcher_add(watcher, asset->load.path)) return false;
    for (size_t i = 0; i < cache->entries.count; i++) {
        const gz_cached_asset *entry = &cache->entries.items[i];
        if (is_same_request(&entry->asset, asset) && is_current(entry))
            return copy_result(asset, &entry->asset);
    }
    double start = gz_seconds();
    gz_asset_read(asset);
    if (asset->shape) remember(cache, asset, start);
    for (size_t i = 0; watcher && i < asset->load.files.count; i++)
        if (!gz_watcher_add(watcher, asset->load.files.items[i].path)) return false;
    return true;
}

static int load_for_script(lua_State *L) {
    gz_asset_cache *cache = cache_of(L);
    size_t count = cache->entries.count;
    if (!fetch(cache, gz_package_of(L)->source->watcher, lua_touserdata(L, 1)))
        gz_lua_check_status(L, GZ_NO_MEMORY, NULL);
    if (cache->entries.count > count) drop_idle(cache);
    return 0;
}

void gz_asset_cache_install(lua_State *L) {
    lua_pushcfunction(L, load_for_script);
    lua_setfield(L, LUA_REGISTRYINDEX, GZ_LUA_ASSET_LOADER);
}

// A shape whose file has been taken away stays as it is.
static void find_successor(lua_State *L, gz_asset_cache *cache, size_t index) {
    const gz_asset *old = &cache->entries.items[index].asset;
    if (gz_file_stamp_of(old->load.path).size == 0) return;
    gz_asset new = {.load = {.path = old->load.path}, .options = old->options};
    if (!fetch(cache, gz_package_of(L)->source->watcher, &new))
        gz_load_check(&new.load, GZ_NO_MEMORY);
    gz_load_release(&new.load);
    cache->entries.items[index].successor = new.shape;
    if (!new.shape) gz_lua_fail_to_load(L, &new.load);
}

void gz_asset_cache_refresh(lua_State *L) {
    gz_asset_cache *cache = cache_of(L);
    for (size_t i = 0; i < cache->entries.count; i++) {
        gz_shape_release(cache->entries.items[i].successor);
        cache->entries.items[i].successor = NULL;
    }
    drop_idle(cache);
    for (size_t i = 0, count = cache->entries.count; i < count; i++)
        if (!is_current(&cache->entries.items[i])) find_successor(L, cache, i);
}

gz_shape *gz_asset_successor(const gz_asset_cache *cache, const void *object) {
    for (size_t i = 0; i < cache->entries.count; i++)
        if (cache->entries.items[i].asset.shape == object) return cache->entries.items[i].successor;
    return NULL;
}
