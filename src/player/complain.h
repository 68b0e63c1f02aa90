// Diagnostics for whoever ran the program.
#ifndef GZ_PLAYER_COMPLAIN_H
#define GZ_PLAYER_COMPLAIN_H

#include <stdbool.h>

/// Writes a line to standard error. Returns false, for a function that fails to pass on.
__attribute__((format(printf, 1, 2))) bool gz_complain(const char *format, ...);

#endif
