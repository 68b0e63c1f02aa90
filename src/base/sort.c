#include "base/sort.h"

#include <string.h>

enum { FEW = 48, DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

static void insertion_sort(gz_sort_entry *entries, size_t count) {
    for (size_t i = 1; i < count; i++) {
        gz_sort_entry entry = entries[i];
        size_t at = i;
        for (; at > 0 && entries[at - 1].key > entry.key; at--) entries[at] = entries[at - 1];
        entries[at] = entry;
    }
}

static void sort_by_digit(const gz_sort_entry *from, gz_sort_entry *to, size_t count, int shift) {
    size_t starts[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++) starts[(from[i].key >> shift) % DIGITS + 1]++;
    for (int digit = 1; digit < DIGITS; digit++) starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < count; i++) to[starts[(from[i].key >> shift) % DIGITS]++] = from[i];
}

bool gz_sort(const gz_allocator *allocator, gz_sort_list *list) {
    size_t count = list->count;
    if (count <= FEW) {
        insertion_sort(list->items, count);
        return true;
    }
    uint64_t varying = 0;
    bool sorted = true;
    for (size_t i = 1; i < count; i++) {
        varying |= list->items[i].key ^ list->items[0].key;
        sorted &= list->items[i - 1].key <= list->items[i].key;
    }
    if (sorted) return true;
    if (!GZ_RESERVE(allocator, *list, 2 * count)) return false;

    gz_sort_entry *from = list->items, *to = from + count;
    for (int shift = 0; shift < 64; shift += DIGIT_BITS) {
        if ((varying >> shift) % DIGITS == 0) continue;
        sort_by_digit(from, to, count, shift);
        gz_sort_entry *emptied = from;
        from = to;
        to = emptied;
    }
    if (from != list->items) memcpy(list->items, from, count * sizeof *from);
    return true;
}
