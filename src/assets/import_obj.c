// Respells an OBJ file for assimp, which skips a vertex that it does not understand, and so shifts
// every index after it.
#include "assets/import.h"

#include <string.h>

#define SPACES " \t"
#define LINE_ENDS "\r\n"

enum { COLORED_POSITION = 6, MOST_SHOWN = 40 };

typedef struct respeller {
    gz_load *load;
    const char *at, *end;
    size_t line;
    uint64_t triangles;
    GZ_ARRAY(uint8_t) out;
} respeller;

static bool put(respeller *r, const char *text, size_t length) {
    if (length == 0) return true;
    if (!gz_load_check_memory(r->load,
                              GZ_RESERVE(r->load->allocator, r->out, r->out.count + length)))
        return false;
    memcpy(&r->out.items[r->out.count], text, length);
    r->out.count += length;
    return true;
}

static void next_line(respeller *r) {
    while (r->at < r->end && *r->at != '\r' && *r->at != '\n') r->at++;
    if (r->at < r->end) r->at += r->at[0] == '\r' && r->at[1] == '\n' ? 2 : 1;
    r->line++;
}

/// Moves to the statement's next word, and returns its length: 0 at its end, or at a comment.
static size_t next_word(respeller *r) {
    r->at += strspn(r->at, SPACES);
    while (r->at[0] == '\\' && strchr(LINE_ENDS, r->at[1])) {
        next_line(r);
        r->at += strspn(r->at, SPACES);
    }
    size_t length = strcspn(r->at, SPACES LINE_ENDS);
    if (length > 1 && r->at[length - 1] == '\\') length--;
    return *r->at == '#' ? 0 : length;
}

static bool is_number(const char *word, size_t length) {
    return strspn(word, "0123456789+-.,eE") >= length && strchr("0123456789+-.", *word);
}

static bool respell_numbers(respeller *r, int keyword) {
    const bool is_position = keyword == 'v';
    size_t count = 0;
    for (size_t length; (length = next_word(r)) > 0; r->at += length) {
        if (is_position && !is_number(r->at, length))
            return gz_load_fail(r->load, "in line %zu, '%.*s' is not a finite number", r->line,
                                length < MOST_SHOWN ? (int)length : MOST_SHOWN, r->at);
        if (++count > COLORED_POSITION && is_position) continue; // An alpha.
        if (keyword == 'f' && count > 2 && !gz_check_triangle_count(r->load, ++r->triangles))
            return false;
        if (!put(r, " 0", *r->at == '.' ? 2 : 1) || !put(r, r->at, length)) return false;
    }
    return !is_position || count == 3 || count == 4 || count == 6 || count == 7 ||
           gz_load_fail(r->load, "in line %zu, a vertex has %zu numbers", r->line, count);
}

static bool respell_statement(respeller *r) {
    size_t length = next_word(r);
    if (length == 0) return true;
    const char *keyword = r->at;
    bool has_numbers = length <= 2 && strchr("vflp", *keyword);
    if (!has_numbers) length = strcspn(keyword, LINE_ENDS); // A name may hold anything.
    r->at += length;
    return put(r, keyword, length) &&
           (!has_numbers || respell_numbers(r, length == 1 ? *keyword : 0)) && put(r, "\n", 1);
}

bool gz_import_respell_obj(gz_load *load, gz_file *file) {
    const char *text = (const char *)file->bytes.data;
    respeller r = {load, text + gz_byte_order_mark_size(file->bytes), text + file->bytes.size, 1, 0,
                   {0}};
    bool sound = true;
    for (; sound && r.at < r.end; next_line(&r)) sound = respell_statement(&r);
    sound = sound && put(&r, "", 1);
    if (sound) {
        gz_free(load->allocator, file->bytes.data, file->capacity);
        file->bytes = (gz_bytes){r.out.items, r.out.count - 1};
        file->capacity = r.out.capacity;
    } else {
        GZ_RELEASE(load->allocator, r.out);
    }
    return sound;
}
