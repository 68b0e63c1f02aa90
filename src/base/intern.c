#include "base/intern.h"

#include <string.h>

// FNV-1a, by Fowler, Noll and Vo.
static size_t hash(const char *text, size_t length) {
    uint32_t h = 2166136261U;
    for (size_t i = 0; i < length; i++) h = (h ^ (unsigned char)text[i]) * 16777619U;
    return h ^ (h >> 15);
}

const char *gz_intern_text(const gz_interner *interner, uint32_t number, size_t *length) {
    size_t start = number > 1 ? interner->ends.items[number - 2] : 0;
    if (length) *length = interner->ends.items[number - 1] - start - 1;
    return interner->bytes.items + start;
}

// The bucket that holds the string, or the empty one where it belongs.
static uint32_t *find_bucket(const gz_interner *interner, const char *text, size_t length) {
    for (size_t i = hash(text, length);; i++) {
        uint32_t *bucket = &interner->buckets[i & (interner->bucket_count - 1)];
        if (!*bucket) return bucket;
        size_t held_length;
        const char *held = gz_intern_text(interner, *bucket, &held_length);
        if (held_length == length && memcmp(held, text, length) == 0) return bucket;
    }
}

uint32_t gz_intern_find(const gz_interner *interner, const char *text, size_t length) {
    return interner->buckets ? *find_bucket(interner, text, length) : 0;
}

static bool grow_buckets(const gz_allocator *allocator, gz_interner *interner) {
    size_t count = interner->bucket_count ? 2 * interner->bucket_count : 16;
    uint32_t *buckets = gz_allocate(allocator, count * sizeof *buckets);
    if (!buckets) return false;
    gz_free(allocator, interner->buckets, interner->bucket_count * sizeof *buckets);
    interner->buckets = buckets;
    interner->bucket_count = count;
    for (uint32_t number = 1; number <= interner->ends.count; number++) {
        size_t length;
        const char *text = gz_intern_text(interner, number, &length);
        *find_bucket(interner, text, length) = number;
    }
    return true;
}

uint32_t gz_intern(const gz_allocator *allocator, gz_interner *interner, const char *text,
                   size_t length) {
    uint32_t known = gz_intern_find(interner, text, length);
    if (known) return known;

    size_t start = interner->bytes.count, end = start + length + 1;
    bool crowded = 2 * interner->ends.count >= interner->bucket_count;
    if (crowded && !grow_buckets(allocator, interner)) return 0;
    if (!GZ_RESERVE(allocator, interner->bytes, end)) return 0;
    if (!GZ_PUSH(allocator, interner->ends, end)) return 0;

    memcpy(interner->bytes.items + start, text, length);
    interner->bytes.items[end - 1] = '\0';
    interner->bytes.count = end;
    return *find_bucket(interner, text, length) = (uint32_t)interner->ends.count;
}

void gz_interner_release(const gz_allocator *allocator, gz_interner *interner) {
    GZ_RELEASE(allocator, interner->bytes);
    GZ_RELEASE(allocator, interner->ends);
    gz_free(allocator, interner->buckets, interner->bucket_count * sizeof *interner->buckets);
    *interner = (gz_interner){0};
}
