#include "draw/cache.h"

#include "base/memory.h"

/// Open addressing with linear probing; a free slot has no value.
typedef struct gz_cache_slot {
    gz_cache_key key;
    void *value;
    uint64_t first_used, last_used;
} gz_cache_slot;

static size_t next_index(const gz_cache *cache, size_t index) {
    return (index + 1) & (cache->capacity - 1);
}

/// The slot that holds `key`, or the free one where it belongs.
static gz_cache_slot *probe(const gz_cache *cache, gz_cache_key key) {
    const uint64_t golden = 0x9e3779b97f4a7c15U;
    size_t index = next_index(cache, ((key.owner * golden) ^ key.part) * golden >> 32);
    for (;; index = next_index(cache, index)) {
        gz_cache_slot *slot = &cache->slots[index];
        if (!slot->value || (slot->key.owner == key.owner && slot->key.part == key.part))
            return slot;
    }
}

static bool grow(gz_cache *cache) {
    gz_cache grown = *cache;
    grown.capacity = cache->capacity ? 2 * cache->capacity : 32;
    grown.slots = gz_allocate(cache->allocator, grown.capacity * sizeof *grown.slots);
    if (!grown.slots) return false;
    for (size_t i = 0; i < cache->capacity; i++)
        if (cache->slots[i].value) *probe(&grown, cache->slots[i].key) = cache->slots[i];
    gz_free(cache->allocator, cache->slots, cache->capacity * sizeof *cache->slots);
    *cache = grown;
    return true;
}

static void remove_at(gz_cache *cache, size_t index) {
    cache->destroy(cache->slots[index].value);
    cache->slots[index].value = NULL;
    cache->count--;
    // The rest of the run may have probed past this slot.
    for (size_t i = next_index(cache, index); cache->slots[i].value; i = next_index(cache, i)) {
        gz_cache_slot moved = cache->slots[i];
        cache->slots[i].value = NULL;
        *probe(cache, moved.key) = moved;
    }
}

static bool has_expired(const gz_cache *cache, const gz_cache_slot *slot) {
    uint64_t idle = cache->now - slot->last_used;
    return idle > slot->last_used - slot->first_used + 1 || idle > GZ_CACHE_MAX_IDLE_TICKS;
}

void *gz_cache_find(gz_cache *cache, gz_cache_key key) {
    if (cache->count == 0) return NULL;
    gz_cache_slot *slot = probe(cache, key);
    slot->last_used = cache->now;
    return slot->value;
}

void *gz_cache_add(gz_cache *cache, gz_cache_key key, void *value) {
    if (!value) return NULL;
    if (2 * cache->count >= cache->capacity && !grow(cache)) {
        cache->destroy(value);
        return NULL;
    }
    *probe(cache, key) = (gz_cache_slot){key, value, cache->now, cache->now};
    cache->count++;
    return value;
}

void gz_cache_tick(gz_cache *cache) {
    cache->now++;
    for (size_t i = 0; i < cache->capacity; i++)
        while (cache->slots[i].value && has_expired(cache, &cache->slots[i])) remove_at(cache, i);
}

void gz_cache_clear(gz_cache *cache) {
    for (size_t i = 0; i < cache->capacity; i++)
        if (cache->slots[i].value) cache->destroy(cache->slots[i].value);
    gz_free(cache->allocator, cache->slots, cache->capacity * sizeof *cache->slots);
    *cache = (gz_cache){.allocator = cache->allocator, .destroy = cache->destroy};
}
