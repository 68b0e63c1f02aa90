// Runs the fuzzer's seed whole, cut at every length, and with each byte changed.
#include "decode_fuzzer.h"

#include <stdio.h>

static bool report(int number, bool passed, const char *name) {
    printf("%s %d - %s\n", passed ? "ok" : "not ok", number, name);
    return passed;
}

int main(int argc, char **argv) {
    static uint8_t save[1 << 16];
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file) return 1;
    size_t size = fread(save, 1, sizeof save, file) - SAVE_HEAD - SAVE_TAIL;
    fclose(file);
    uint8_t *seed = save + SAVE_HEAD;

    size_t cuts_accepted = 0, changes_refused = 0;
    for (size_t at = 0; at < size; at++) {
        cuts_accepted += decodes(seed, at);
        seed[at] ^= 1U << at % 8;
        changes_refused += !decodes(seed, size);
        seed[at] ^= 1U << at % 8;
    }
    puts("1..3");
    bool passed = report(1, decodes(seed, size), "the seed loads");
    passed &= report(2, cuts_accepted == 0, "no part of it loads");
    passed &= report(3, changes_refused > 0, "changed bytes are refused, or do no harm");
    return !passed;
}
