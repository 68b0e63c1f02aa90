// Compiled tags and filters.
#ifndef GZ_WORLD_TAGS_H
#define GZ_WORLD_TAGS_H

#include "base/intern.h"

#include <graze/tags.h>

/// Texts of one sort, each compiled into a run of terms.
typedef struct gz_phrase_book {
    gz_interner texts;
    GZ_ARRAY(uint32_t) terms;
    GZ_ARRAY(uint32_t) ends; ///< Where each text's terms end.
} gz_phrase_book;

typedef GZ_ARRAY(char) gz_text_buffer;

/// Empty when zeroed.
typedef struct gz_tag_table {
    gz_interner names;
    gz_phrase_book lists, filters;
    gz_text_buffer tidy_text; ///< Scratch.
    bool closed;              ///< No new name is accepted.
} gz_tag_table;

/// Learns the names in `text`, and refuses all others from then on.
gz_status gz_declare_tags(const gz_allocator *allocator, gz_tag_table *table, const char *text);

gz_status gz_compile_tags(const gz_allocator *allocator, gz_tag_table *table, const char *text,
                          gz_tags *out, gz_text_span *fault);

gz_status gz_compile_filter(const gz_allocator *allocator, gz_tag_table *table, const char *text,
                            gz_tag_filter *out, gz_text_span *fault);

/// Both must come from this table.
bool gz_tags_match(const gz_tag_table *table, gz_tags tags, gz_tag_filter filter);

static inline bool gz_tags_known(const gz_tag_table *table, gz_tags tags) {
    return tags.index <= table->lists.ends.count;
}

static inline bool gz_filter_known(const gz_tag_table *table, gz_tag_filter filter) {
    return filter.index <= table->filters.ends.count;
}

void gz_tag_table_release(const gz_allocator *allocator, gz_tag_table *table);

#endif
