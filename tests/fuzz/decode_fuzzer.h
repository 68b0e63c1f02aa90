#ifndef GZ_TESTS_DECODE_FUZZER_H
#define GZ_TESTS_DECODE_FUZZER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// The bytes before and after the encoding in a saved game with one section.
enum { SAVE_HEAD = 28, SAVE_TAIL = 8 };

/// Loads an encoding into a new world, uses it, and returns whether all of that worked.
bool decodes(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
