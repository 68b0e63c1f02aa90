#include "support.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_REPORTS = 20 };

static int failures;
static uint64_t random_state;
struct test_memory test_memory;

void run_checked(void **state) {
    const char *seed = getenv("GRAZE_TEST_SEED");
    random_state = seed ? strtoull(seed, NULL, 10) : 1;
    failures = 0;
    test_memory = (struct test_memory){0};
    (**(test_function *)*state)();
    EXPECT_EQ("leaked bytes", test_memory.bytes, 0);
    if (failures) fail_msg("%d checks failed", failures);
}

bool expect_at(const char *file, int line, const char *name, const char *text, bool holds) {
    if (!holds && ++failures <= MAX_REPORTS) printf("# %s:%d: %s: %s\n", file, line, name, text);
    return holds;
}

bool expect_near_at(const char *file, int line, const char *name, const char *text, double got,
                    double want, double within) {
    if (got == want || fabs(got - want) <= within) return true;
    char message[512];
    snprintf(message, sizeof message, "%s is %.17g, not %.17g", text, got, want);
    return expect_at(file, line, name, message, false);
}

bool expect_vec3_at(const char *file, int line, const char *name, const char *text, gz_vec3 got,
                    gz_vec3 want, double within) {
    if (gz_length(gz_sub(got, want)) <= within) return true;
    char message[512];
    snprintf(message, sizeof message, "%s is (%.12g, %.12g, %.12g), not (%.12g, %.12g, %.12g)",
             text, got.x, got.y, got.z, want.x, want.y, want.z);
    return expect_at(file, line, name, message, false);
}

// SplitMix64, by Steele, Lea and Flood.
static uint64_t random_bits(void) {
    uint64_t z = random_state += 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31);
}

void seed_random(uint64_t seed) { random_state = seed; }

uint32_t random_below(uint32_t limit) { return (uint32_t)(random_bits() % limit); }

double random_between(double lo, double hi) {
    return lo + (hi - lo) * (double)(random_bits() >> 11) * 0x1p-53;
}

gz_vec3 random_point(double reach) {
    double x = random_between(-reach, reach), y = random_between(-reach, reach);
    return gz_v3(x, y, random_between(-reach, reach));
}

gz_vec3 random_direction(void) {
    for (;;) {
        gz_vec3 v = random_point(1);
        if (gz_length(v) <= 1) return gz_normalize_or(v, gz_v3(1, 0, 0));
    }
}

gz_quat random_rotation(void) {
    gz_vec3 axis = random_direction();
    return gz_quat_axis_angle(axis, random_between(-GZ_PI, GZ_PI));
}

static void *counting_resize(void *user, void *block, size_t old_size, size_t new_size) {
    struct test_memory *memory = user;
    if (new_size > 0 && ++memory->requests == memory->failing_request) return NULL;
    memory->bytes += new_size - old_size;
    return gz_resize(NULL, block, old_size, new_size);
}

const gz_allocator test_allocator = {counting_resize, &test_memory};
