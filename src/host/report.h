// Describes a script's error: where, what, and the calls that led to it.
#ifndef GZ_HOST_REPORT_H
#define GZ_HOST_REPORT_H

#include <lua.h>

#include <stdbool.h>

/// Of a fixed size, so that it can be written when memory has run out. Empty when zeroed.
typedef struct gz_report {
    char text[8192];
    size_t length;
} gz_report;

/// Adds to the text, as much as fits.
__attribute__((format(printf, 2, 3))) void gz_report_add(gz_report *report, const char *format,
                                                         ...);

/// Whether any of the game's own functions is among the thread's calls.
bool gz_is_in_script(lua_State *thread);

/// Replaces the text with an account of an error in `thread`, whose stack still stands.
/// @param message what it raised, as text.
void gz_report_error(gz_report *report, lua_State *thread, const char *message);

#endif
