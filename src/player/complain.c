#include "player/complain.h"

#include <stdarg.h>
#include <stdio.h>

bool gz_complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("graze: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}
