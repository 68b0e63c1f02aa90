#include "world/tags.h"

#include <string.h>

// A term is a name's number, or in a filter also one of these.
enum { OR = 0, NOT = 1 << 30 };

#define SPACE " \t\r\n\v\f"

typedef struct parser {
    const gz_allocator *allocator;
    gz_tag_table *table;
    gz_phrase_book *book;
    size_t first_term;
    const char *text;
    gz_text_span word;
} parser;

static bool holds(const uint32_t *terms, size_t count, uint32_t term) {
    for (size_t i = 0; i < count; i++)
        if (terms[i] == term) return true;
    return false;
}

static gz_status read_name(parser *p, const char *name, size_t length, uint32_t *number) {
    gz_interner *names = &p->table->names;
    *number = gz_intern_find(names, name, length);
    if (*number) return GZ_OK;
    if (p->table->closed) return GZ_UNKNOWN_TAG;
    if (names->ends.count == GZ_MAX_TAGS) return GZ_TOO_MANY;
    *number = gz_intern(p->allocator, names, name, length);
    return *number ? GZ_OK : GZ_NO_MEMORY;
}

// Moves on to the start of the next word, if there is one.
static bool find_word(parser *p) {
    size_t at = p->word.start + p->word.length;
    at += strspn(p->text + at, SPACE);
    if (p->text[at]) p->word.start = at;
    return p->text[at];
}

// Reads the term that starts at `word.start`, and sets the word's length.
static gz_status read_term(parser *p, bool is_filter, uint32_t *term) {
    const char *word = p->text + p->word.start;
    p->word.length = 1;
    *term = OR;
    if (*word == '|') return is_filter ? GZ_OK : GZ_BAD_TAGS;

    size_t sign = is_filter && *word == '~';
    size_t length = strcspn(word + sign, SPACE "|~,");
    p->word.length = strcspn(word, SPACE "|");
    if (length == 0 || sign + length != p->word.length) return GZ_BAD_TAGS;
    gz_status status = read_name(p, word + sign, length, term);
    if (sign) *term |= NOT;
    return status;
}

// Appends the term to the book, and its word to the tidy text.
static gz_status keep_term(parser *p, uint32_t term) {
    gz_text_buffer *tidy = &p->table->tidy_text;
    if (p->book->terms.count - p->first_term == GZ_MAX_TAGS_IN_TEXT) return GZ_TOO_MANY;
    if (!GZ_PUSH(p->allocator, p->book->terms, term) ||
        !GZ_RESERVE(p->allocator, *tidy, tidy->count + p->word.length + 1))
        return GZ_NO_MEMORY;
    if (tidy->count > 0) tidy->items[tidy->count++] = ' ';
    memcpy(tidy->items + tidy->count, p->text + p->word.start, p->word.length);
    tidy->count += p->word.length;
    return GZ_OK;
}

static gz_status read_terms(parser *p, bool is_filter) {
    uint32_t previous = OR;
    while (find_word(p)) {
        uint32_t term;
        gz_status status = read_term(p, is_filter, &term);
        if (status != GZ_OK) return status;
        if (term == OR && previous == OR) return GZ_BAD_TAGS;

        size_t kept = p->book->terms.count - p->first_term;
        bool repeated =
            !is_filter && kept && holds(p->book->terms.items + p->first_term, kept, term);
        if (!repeated && (status = keep_term(p, term)) != GZ_OK) return status;
        previous = term;
    }
    return previous == OR && p->word.length > 0 ? GZ_BAD_TAGS : GZ_OK;
}

// Gives the tidy text its number. If it is new, the terms just read become its own.
static gz_status file_phrase(parser *p, uint32_t *index) {
    gz_phrase_book *book = p->book;
    const char *text = p->table->tidy_text.items;
    size_t length = p->table->tidy_text.count;
    if (length == 0 || (*index = gz_intern_find(&book->texts, text, length))) return GZ_OK;
    if (book->ends.count == GZ_MAX_TAGS) return GZ_TOO_MANY;
    if (!GZ_RESERVE(p->allocator, book->ends, book->ends.count + 1)) return GZ_NO_MEMORY;
    if (!(*index = gz_intern(p->allocator, &book->texts, text, length))) return GZ_NO_MEMORY;
    p->first_term = book->ends.items[book->ends.count++] = (uint32_t)book->terms.count;
    return GZ_OK;
}

static gz_status compile(const gz_allocator *allocator, gz_tag_table *table, gz_phrase_book *book,
                         const char *text, uint32_t *index, gz_text_span *fault) {
    *index = gz_intern_find(&book->texts, text, strlen(text));
    if (*index) return GZ_OK;

    parser p = {allocator, table, book, book->terms.count, text, {0, 0}};
    table->tidy_text.count = 0;
    gz_status status = read_terms(&p, book == &table->filters);
    if (status == GZ_OK) status = file_phrase(&p, index);
    if (status != GZ_OK && fault) *fault = p.word;
    book->terms.count = p.first_term;
    return status;
}

gz_status gz_declare_tags(const gz_allocator *allocator, gz_tag_table *table, const char *text) {
    parser p = {.allocator = allocator, .table = table, .text = text};
    gz_status status = GZ_OK;
    for (uint32_t term; status == GZ_OK && find_word(&p);) status = read_term(&p, false, &term);
    table->closed = true;
    return status;
}

gz_status gz_compile_tags(const gz_allocator *allocator, gz_tag_table *table, const char *text,
                          gz_tags *out, gz_text_span *fault) {
    return compile(allocator, table, &table->lists, text, &out->index, fault);
}

gz_status gz_compile_filter(const gz_allocator *allocator, gz_tag_table *table, const char *text,
                            gz_tag_filter *out, gz_text_span *fault) {
    return compile(allocator, table, &table->filters, text, &out->index, fault);
}

static const uint32_t *terms_of(const gz_phrase_book *book, uint32_t index, size_t *count) {
    *count = 0;
    if (index == 0) return NULL;
    uint32_t start = index > 1 ? book->ends.items[index - 2] : 0;
    *count = book->ends.items[index - 1] - start;
    return book->terms.items + start;
}

bool gz_tags_match(const gz_tag_table *table, gz_tags tags, gz_tag_filter filter) {
    size_t name_count, term_count;
    const uint32_t *names = terms_of(&table->lists, tags.index, &name_count);
    const uint32_t *terms = terms_of(&table->filters, filter.index, &term_count);
    bool all_so_far = true;
    for (size_t i = 0; i < term_count; i++) {
        if (terms[i] == OR && all_so_far) return true;
        if (terms[i] == OR)
            all_so_far = true;
        else if (all_so_far)
            all_so_far = holds(names, name_count, terms[i] & (NOT - 1)) != (terms[i] >= NOT);
    }
    return all_so_far;
}

static void release_book(const gz_allocator *allocator, gz_phrase_book *book) {
    gz_interner_release(allocator, &book->texts);
    GZ_RELEASE(allocator, book->terms);
    GZ_RELEASE(allocator, book->ends);
}

void gz_tag_table_release(const gz_allocator *allocator, gz_tag_table *table) {
    gz_interner_release(allocator, &table->names);
    release_book(allocator, &table->lists);
    release_book(allocator, &table->filters);
    GZ_RELEASE(allocator, table->tidy_text);
}
