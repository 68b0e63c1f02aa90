#include "world/pool.h"

#include <string.h>

bool gz_pool_reserve(const gz_allocator *allocator, gz_pool *pool, size_t count, size_t slot_count,
                     size_t size) {
    return count == 0 || (GZ_RESERVE(allocator, pool->numbers, slot_count) &&
                          GZ_RESERVE(allocator, pool->bytes, count * size));
}

void *gz_pool_obtain(const gz_allocator *allocator, gz_pool *pool, uint32_t slot, size_t size) {
    void *item = gz_pool_find(pool, slot, size);
    if (item) return item;
    if (!gz_pool_reserve(allocator, pool, pool->count + 1, (size_t)slot + 1, size)) return NULL;
    while (pool->numbers.count <= slot) pool->numbers.items[pool->numbers.count++] = 0;

    item = memset(gz_pool_at(pool, pool->count++, size), 0, size);
    pool->numbers.items[slot] = (uint32_t)pool->count;
    return memcpy(item, &slot, sizeof slot);
}

void gz_pool_remove(gz_pool *pool, uint32_t slot, size_t size) {
    void *item = gz_pool_find(pool, slot, size);
    if (!item) return;
    uint32_t moved;
    memmove(item, gz_pool_at(pool, --pool->count, size), size);
    memcpy(&moved, item, sizeof moved);
    pool->numbers.items[moved] = pool->numbers.items[slot];
    pool->numbers.items[slot] = 0;
}

void gz_pool_release(const gz_allocator *allocator, gz_pool *pool) {
    GZ_RELEASE(allocator, pool->bytes);
    GZ_RELEASE(allocator, pool->numbers);
    pool->count = 0;
}
