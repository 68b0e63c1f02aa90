// Chooses between the builds of a kernel. A file named *_kernel.c is compiled once for each CPU
// path:
//
//     GZ_DECLARE_KERNEL(int, gz_sum, (const int *values));  // in a header
//     int GZ_KERNEL(gz_sum)(const int *values) { ... }      // in sum_kernel.c
//     GZ_DISPATCH(gz_sum)(values);                          // anywhere
#ifndef GZ_BASE_CPU_H
#define GZ_BASE_CPU_H

#include <stdbool.h>

/// Set once, before main.
extern bool gz_use_avx2;

#define GZ_DECLARE_KERNEL(result, name, parameters)                                                \
    result name##_baseline parameters;                                                             \
    result name##_avx2 parameters

#if defined(__AVX2__)
#define GZ_KERNEL(name) name##_avx2
#define GZ_DISPATCH(name) name##_avx2
#elif defined(__x86_64__)
#define GZ_KERNEL(name) name##_baseline
#define GZ_DISPATCH(name) (gz_use_avx2 ? name##_avx2 : name##_baseline)
#else
#define GZ_KERNEL(name) name##_baseline
#define GZ_DISPATCH(name) name##_baseline
#endif

/// For helpers that must melt into their caller, so that wide values stay in registers.
#define GZ_INLINE static inline __attribute__((always_inline))

#endif
