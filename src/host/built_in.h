// The modules under lua/, which the build turns into C with embed.py.
#ifndef GZ_HOST_BUILT_IN_H
#define GZ_HOST_BUILT_IN_H

#include <stddef.h>

typedef struct gz_built_in_module {
    const char *name; ///< As given to `require`.
    const unsigned char *code;
    size_t size;
} gz_built_in_module;

/// Ends with an entry that has no name.
extern const gz_built_in_module gz_built_in_modules[];

#endif
