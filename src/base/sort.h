// A stable sort that, unlike qsort, neither allocates nor calls back.
#ifndef GZ_BASE_SORT_H
#define GZ_BASE_SORT_H

#include "base/memory.h"

typedef struct gz_sort_entry {
    uint64_t key, value;
} gz_sort_entry;

typedef GZ_ARRAY(gz_sort_entry) gz_sort_list;

/// Sorts by key. False, with the list as it was, if its capacity could not grow to twice its count.
bool gz_sort(const gz_allocator *allocator, gz_sort_list *list);

/// The index past the last entry that has the key of the one at `first`.
static inline size_t gz_end_of_run(const gz_sort_list *list, size_t first) {
    size_t end = first;
    while (end < list->count && list->items[end].key == list->items[first].key) end++;
    return end;
}

/// A key that sorts as a number that is not negative does.
static inline uint64_t gz_sort_key(double number) {
    union {
        double number;
        uint64_t bits;
    } pun = {number + 0.0}; // Adding zero turns -0 into +0.
    return pun.bits;
}

#endif
