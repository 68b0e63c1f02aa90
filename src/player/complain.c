#include "player/complain.h"

#include <stdarg.h>
#include <stdio.h>

bool gz_complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("graze: ", stderr);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it misses va_start in a batch of files.
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}
