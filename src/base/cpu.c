#include "base/cpu.h"

#include <graze/base.h>

#include <stdlib.h>
#include <string.h>

bool gz_use_avx2;

#ifdef __x86_64__
__attribute__((constructor)) static void choose_cpu_path(void) {
    const char *forced = getenv("GRAZE_CPU");
    __builtin_cpu_init();
    gz_use_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                  !(forced && strcmp(forced, "baseline") == 0);
}
#endif

const char *gz_cpu_path(void) { return gz_use_avx2 ? "avx2" : "baseline"; }
