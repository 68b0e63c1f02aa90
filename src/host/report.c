#include "host/report.h"

#include "host/source.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_MESSAGE = 2000, MOST_CALLS = 16, DEEPEST_LEVEL = 1000 };

void gz_report_add(gz_report *report, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it misses va_start in a batch of files.
    vsnprintf(report->text + report->length, sizeof report->text - report->length, format,
              arguments);
    va_end(arguments);
    report->length += strlen(report->text + report->length);
}

static bool is_built_in(const char *place) {
    return strncmp(place, GZ_BUILT_IN_MARK, strlen(GZ_BUILT_IN_MARK)) == 0;
}

// Finds the next call in the game's own scripts, from `*level` outwards.
static bool next_call(lua_State *thread, int *level, lua_Debug *call) {
    while (*level < DEEPEST_LEVEL && lua_getstack(thread, (*level)++, call)) {
        lua_getinfo(thread, "Sln", call);
        if (call->currentline > 0 && !is_built_in(call->short_src)) return true;
    }
    return false;
}

bool gz_is_in_script(lua_State *thread) { return next_call(thread, &(int){0}, &(lua_Debug){0}); }

// What follows "FILE:LINE: " at the start of a message, or NULL if it does not start so.
static const char *after_place(const char *message) {
    const char *colon = strstr(message, ": ");
    if (!colon) return NULL;
    const char *line = colon;
    while (line > message && line[-1] >= '0' && line[-1] <= '9') line--;
    return line < colon && line > message && line[-1] == ':' ? colon + 2 : NULL;
}

// A message with no place, or one inside graze, is laid at the game's innermost call.
static void add_message(gz_report *report, lua_State *thread, const char *message) {
    while (is_built_in(message) && after_place(message)) message = after_place(message);
    lua_Debug call;
    int level = 0;
    if (!after_place(message) && next_call(thread, &level, &call)) {
        gz_report_add(report, "%s:%d: ", call.short_src, call.currentline);
    }
    gz_report_add(report, "%.*s", LONGEST_MESSAGE, message);
}

static void add_call(gz_report *report, const lua_Debug *call) {
    gz_report_add(report, "\n    %s:%d: in ", call->short_src, call->currentline);
    if (strcmp(call->what, "main") == 0)
        gz_report_add(report, "the top level");
    else if (call->name)
        gz_report_add(report, "function '%s'", call->name);
    else
        gz_report_add(report, "the function at line %d", call->linedefined);
}

void gz_report_error(gz_report *report, lua_State *thread, const char *message) {
    report->length = 0;
    add_message(report, thread, message);
    lua_Debug call;
    for (int level = 0, count = 0; next_call(thread, &level, &call); count++) {
        if (count == 0) gz_report_add(report, "\nstack traceback:");
        if (count == MOST_CALLS) {
            gz_report_add(report, "\n    ...");
            break;
        }
        add_call(report, &call);
    }
}
