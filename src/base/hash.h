// A 64-bit hash that is the same on every platform. It finds accidents, not forgeries.
#ifndef GZ_BASE_HASH_H
#define GZ_BASE_HASH_H

#include <stdint.h>
#include <string.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Hashes and stored formats are little-endian."
#endif

/// For either argument fixed, no two values of the other give the same result.
static inline uint64_t gz_hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 29;
}

static inline uint64_t gz_hash_bytes(uint64_t hash, const void *data, size_t size) {
    const unsigned char *bytes = data;
    uint64_t lanes[] = {gz_hash_word(hash, size), 1, 2, 3},
             words[4]; // Four, so that they overlap in time.
    for (size_t at = 0; at < size; at += sizeof words) {
        if (size - at >= sizeof words)
            memcpy(words, bytes + at, sizeof words);
        else
            memcpy(memset(words, 0, sizeof words), bytes + at, size - at);
        for (int i = 0; i < 4; i++) lanes[i] = gz_hash_word(lanes[i], words[i]);
    }
    hash = 0;
    for (int i = 0; i < 4; i++) hash = gz_hash_word(gz_hash_word(hash, lanes[i]), 0);
    return hash;
}

#endif
