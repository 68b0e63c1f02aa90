// Data that only some bodies have, packed so that a pass over it skips the rest.
#ifndef GZ_WORLD_POOL_H
#define GZ_WORLD_POOL_H

#include "base/memory.h"

/// Empty when zeroed. Every item is `size` bytes, and starts with its body's slot as a uint32_t.
typedef struct gz_pool {
    GZ_ARRAY(char) bytes;
    GZ_ARRAY(uint32_t) numbers; ///< By slot: its item's index plus 1, or 0.
    size_t count;
} gz_pool;

static inline void *gz_pool_at(const gz_pool *pool, size_t index, size_t size) {
    return pool->bytes.items + index * size;
}

/// The slot's item, or NULL.
static inline void *gz_pool_find(const gz_pool *pool, uint32_t slot, size_t size) {
    uint32_t number = slot < pool->numbers.count ? pool->numbers.items[slot] : 0;
    return number ? gz_pool_at(pool, number - 1, size) : NULL;
}

/// Makes room for `count` items in all, of slots below `slot_count`. False when out of memory.
bool gz_pool_reserve(const gz_allocator *allocator, gz_pool *pool, size_t count, size_t slot_count,
                     size_t size);

static inline void gz_pool_clear(gz_pool *pool) { pool->count = pool->numbers.count = 0; }

/// The slot's item, zeroed if it is new; NULL when out of memory. Other items may move.
void *gz_pool_obtain(const gz_allocator *allocator, gz_pool *pool, uint32_t slot, size_t size);

/// Does nothing if the slot has no item. The last item takes its place.
void gz_pool_remove(gz_pool *pool, uint32_t slot, size_t size);

void gz_pool_release(const gz_allocator *allocator, gz_pool *pool);

#endif
