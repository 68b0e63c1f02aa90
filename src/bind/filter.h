// Tags and filters, from Lua's forms to the core's.
#ifndef GZ_BIND_FILTER_H
#define GZ_BIND_FILTER_H

#include "bind/view.h"

#include <graze/world_query.h>

/// It points into itself, so it cannot be copied.
typedef struct gz_lua_filter {
    gz_filter core;
    int test;          ///< Where its function is on the stack, or 0.
    gz_body spare[32]; ///< Lets a short `exclude` make no garbage.
} gz_lua_filter;

gz_tags gz_lua_compile_tags(lua_State *L, const gz_lua_view *view, const char *text,
                            const char *name);

/// A filter string, compiled once.
gz_tag_filter gz_lua_check_tag_filter(lua_State *L, const gz_lua_view *view, int index,
                                      const char *name);

/// Nil, a string or a table, at an absolute index. It may push values that the filter needs.
void gz_lua_check_filter(lua_State *L, const gz_lua_view *view, int index, gz_lua_filter *out);

/// If the value at `index` is a body of this world, has the filter leave it and its family out.
void gz_lua_exclude_asker(lua_State *L, const gz_lua_view *view, int index, gz_lua_filter *filter);

/// Whether the body passes the filter's test and is still alive afterwards.
bool gz_lua_passes(lua_State *L, gz_lua_view *view, const gz_lua_filter *filter, gz_body body);

#endif
