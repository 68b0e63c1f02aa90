#include "player/test/session.h"

#include <stdio.h>
#include <string.h>

void gz_tap_comment(const char *text, size_t length) {
    for (size_t start = 0, end; start < length; start = end + 1) {
        for (end = start; end < length && text[end] != '\n' && text[end] != '\r';) end++;
        fputs("# ", stdout);
        fwrite(text + start, 1, end - start, stdout);
        putchar('\n');
    }
    fflush(stdout);
}

// A name must not end its line, or read as a directive.
static void write_name(const char *name) {
    for (; *name; name++) {
        if (*name == '#' || *name == '\\') putchar('\\');
        putchar(*name == '\n' || *name == '\r' ? ' ' : *name);
    }
}

void gz_tap_result(gz_session *session, const char *name, const char *problem, const char *skip) {
    printf("%s %d - ", problem ? "not ok" : "ok", ++session->count);
    write_name(name);
    if (skip) {
        fputs(" # SKIP ", stdout);
        write_name(skip);
    }
    putchar('\n');
    session->failures += problem != NULL;
    gz_tap_comment(problem, problem ? strlen(problem) : 0);
}
