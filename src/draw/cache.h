// A map that forgets what is no longer asked for. It is empty when zeroed but for `destroy`.
#ifndef GZ_DRAW_CACHE_H
#define GZ_DRAW_CACHE_H

#include <graze/base.h>

enum { GZ_CACHE_MAX_IDLE_TICKS = 300 };

typedef struct gz_cache_key {
    uint64_t owner, part;
} gz_cache_key;

typedef struct gz_cache {
    const gz_allocator *allocator;
    void (*destroy)(void *value);
    struct gz_cache_slot *slots;
    size_t count, capacity;
    uint64_t now;
} gz_cache;

/// NULL if it is not there.
void *gz_cache_find(gz_cache *cache, gz_cache_key key);

/// Takes a value under a new key, and returns it. Returns NULL if `value` is NULL, or if there is
/// no memory, when it destroys the value.
void *gz_cache_add(gz_cache *cache, gz_cache_key key, void *value);

/// Destroys each value that has been idle for longer than it was in use, or for more than
/// GZ_CACHE_MAX_IDLE_TICKS. So what is made anew for every frame does not pile up.
void gz_cache_tick(gz_cache *cache);

/// Destroys every value and frees the map.
void gz_cache_clear(gz_cache *cache);

#endif
