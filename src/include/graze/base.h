/// @file
/// Statuses, allocators and the version.
#ifndef GRAZE_BASE_H
#define GRAZE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define GZ_API extern "C" __attribute__((visibility("default")))
#else
#define GZ_API __attribute__((visibility("default")))
#endif

/// No coordinate, size or speed may be larger than this, so that no product of them overflows.
#define GZ_MAX_COORDINATE 1e15

/// What became of a call. One that fails changes nothing.
typedef enum gz_status {
    GZ_OK,
    GZ_MISS,           ///< Not a failure: a query found nothing.
    GZ_NO_MEMORY,      ///< The allocator refused.
    GZ_BAD_ARGUMENT,   ///< A value is outside the range that the function states.
    GZ_BAD_NUMBER,     ///< NaN, infinite, or beyond GZ_MAX_COORDINATE.
    GZ_BAD_SIZE,       ///< A size is negative, or does not fit another.
    GZ_ZERO_DIRECTION, ///< A direction, axis or rotation has no length.
    GZ_BAD_INDEX,      ///< An index names no element.
    GZ_EMPTY,          ///< There are no points or triangles.
    GZ_TOO_MANY,       ///< A count is past its stated limit.
    GZ_NO_MEANING,     ///< The question has no answer for these kinds of shape.
    GZ_STALE_HANDLE,   ///< The handle is null, or what it named has been removed.
    GZ_BAD_TAGS,       ///< The text is not a list of tags, or not a filter.
    GZ_UNKNOWN_TAG,    ///< The world declared its tags, and this is not one of them.
    GZ_DAMAGED,        ///< Stored data is cut short or makes no sense.
    GZ_TOO_NEW,        ///< Stored data is of a later version than this library reads.
} gz_status;

/// Where memory comes from. Functions take a pointer to one, or NULL for `realloc` and `free`;
/// it must outlive whatever was made with it.
typedef struct gz_allocator {
    /// As `realloc`, but told the old size too. A `new_size` of 0 frees the block.
    void *(*resize)(void *user, void *block, size_t old_size, size_t new_size);
    void *user;
} gz_allocator;

/// A short phrase in lower case, to follow the name of what failed.
GZ_API const char *gz_status_text(gz_status status);

/// The library's version, such as "1.2.3".
GZ_API const char *gz_version(void);

/// The kernels in use: "avx2" or "baseline". Both give the same bits. Starting the process with
/// GRAZE_CPU=baseline in its environment forces the second.
GZ_API const char *gz_cpu_path(void);

#endif
