#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void *gz_resize(const gz_allocator *allocator, void *block, size_t old_size, size_t new_size) {
    if (allocator) return allocator->resize(allocator->user, block, old_size, new_size);
    if (new_size > 0) return realloc(block, new_size);
    free(block);
    return NULL;
}

void *gz_allocate(const gz_allocator *allocator, size_t size) {
    void *block = gz_resize(allocator, NULL, 0, size);
    return block ? memset(block, 0, size) : NULL;
}

void gz_free(const gz_allocator *allocator, void *block, size_t size) {
    if (block) gz_resize(allocator, block, size, 0);
}

// The byte before an aligned block says how far into its allocation it lies.
void *gz_resize_aligned(const gz_allocator *allocator, void *block, size_t old_size,
                        size_t new_size) {
    enum { CACHE_LINE = 64 };
    unsigned char *start = block;
    size_t old_offset = block ? start[-1] : 0, old_total = block ? old_size + CACHE_LINE : 0;
    if (block) start -= old_offset;
    if (new_size == 0) {
        gz_free(allocator, start, old_total);
        return NULL;
    }
    start = gz_resize(allocator, start, old_total, new_size + CACHE_LINE);
    if (!start) return NULL;

    size_t offset = CACHE_LINE - (uintptr_t)start % CACHE_LINE;
    if (offset != old_offset)
        memmove(start + offset, start + old_offset, old_size < new_size ? old_size : new_size);
    start[offset - 1] = (unsigned char)offset;
    return start + offset;
}

bool gz_grow(const gz_allocator *allocator, void *items, size_t *capacity, size_t total,
             size_t item_size) {
    size_t grown = *capacity + *capacity / 4 + 16, bytes;
    if (grown < total) grown = total;
    if (__builtin_mul_overflow(grown, item_size, &bytes)) return false;

    void *block;
    memcpy(&block, items, sizeof block);
    block = gz_resize(allocator, block, *capacity * item_size, bytes);
    if (!block) return false;
    memcpy(items, &block, sizeof block);
    *capacity = grown;
    return true;
}
