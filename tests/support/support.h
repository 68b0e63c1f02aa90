// What the C tests share: cmocka, checks that name their row, seeded numbers and a strict
// allocator.
#ifndef GZ_TESTS_SUPPORT_H
#define GZ_TESTS_SUPPORT_H

#include "base/memory.h"

#include <graze/graze.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/// The EXPECT checks let a test go on, so that every failing row of a table reports.
#define EXPECT(name, condition) expect_at(__FILE__, __LINE__, name, #condition, condition)
#define EXPECT_NEAR(name, got, want, within)                                                       \
    expect_near_at(__FILE__, __LINE__, name, #got, got, want, within)
#define EXPECT_EQ(name, got, want) EXPECT_NEAR(name, (double)(got), (double)(want), 0)
#define EXPECT_VEC3(name, got, want, within)                                                       \
    expect_vec3_at(__FILE__, __LINE__, name, #got, got, want, within)
#define ASSERT_OK(call) assert_string_equal(gz_status_text(call), "ok")

/// An entry in a list of tests, for a `static void function(void)`.
#define TEST(function)                                                                             \
    {                                                                                              \
#function, run_checked, NULL, NULL, &(test_function) { function }                          \
    }
#define RUN_TESTS(tests)                                                                           \
    (cmocka_set_message_output(CM_OUTPUT_TAP), cmocka_run_group_tests(tests, NULL, NULL))

typedef void (*test_function)(void);

/// Seeds the numbers, runs the test, and fails it if a check failed or `test_allocator` leaked.
void run_checked(void **state);
bool expect_at(const char *file, int line, const char *name, const char *text, bool holds);
bool expect_near_at(const char *file, int line, const char *name, const char *text, double got,
                    double want, double within);
bool expect_vec3_at(const char *file, int line, const char *name, const char *text, gz_vec3 got,
                    gz_vec3 want, double within);

/// Every test starts from the same seed: 1, or GRAZE_TEST_SEED.
void seed_random(uint64_t seed);
uint32_t random_below(uint32_t limit);
double random_between(double lo, double hi);
gz_vec3 random_point(double reach);
gz_vec3 random_direction(void);
gz_quat random_rotation(void);

extern const gz_allocator test_allocator;

/// What `test_allocator` has seen in this test.
extern struct test_memory {
    size_t bytes, requests;
    size_t failing_request; ///< Counted from 1; 0 for none.
} test_memory;

#endif
