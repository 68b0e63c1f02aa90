// A query's results, copied out of the world so that scripts can run while they are in use.
#ifndef GZ_BIND_RESULTS_H
#define GZ_BIND_RESULTS_H

#include "bind/filter.h"

typedef struct gz_lua_query gz_lua_query;

/// A list that starts each item with a gz_body.
typedef struct gz_lua_results {
    const void *items;
    size_t count, item_size;
} gz_lua_results;

/// Asks the core for everything that fits. It may be called more than once.
typedef gz_status (*gz_lua_runner)(lua_State *L, const gz_lua_query *query, gz_lua_results *out);

struct gz_lua_query {
    gz_lua_view *view;
    gz_lua_filter filter;
    gz_lua_runner run;
    const void *subject; ///< What `run` asks about.
};

/// Takes the view's scratch, or new scratch if that is too small or in use, and pushes it.
void *gz_lua_borrow_scratch(lua_State *L, const gz_lua_view *view, size_t bytes);

/// Pops borrowed scratch for the next query to use.
void gz_lua_return_scratch(lua_State *L, const gz_lua_view *view);

/// Runs the query and its test, until `most` items have passed. Pushes the scratch that they are
/// in.
gz_lua_results gz_lua_gather(lua_State *L, const gz_lua_query *query, size_t most);

/// The nearest hit that passes the query's test. @return GZ_OK or GZ_MISS.
gz_status gz_lua_cast_tested(lua_State *L, gz_lua_query *query, const gz_ray *ray,
                             gz_body_hit *out);

/// Pushes the body of an item, or a hit on it; or pushes nothing, if it has been removed.
typedef bool (*gz_lua_item_pusher)(lua_State *L, gz_lua_view *view, const void *item);

/// Pushes an array of all the results: the one at `into`, refilled, or a new one if that is 0.
int gz_lua_push_results(lua_State *L, const gz_lua_query *query, gz_lua_item_pusher push, int into);

/// As gz_lua_push_results, for a query that lists bodies.
int gz_lua_push_bodies(lua_State *L, const gz_lua_query *query, int into);

/// Pushes the metatable that lets a list of bodies serve as its own iterator.
void gz_lua_push_list_metatable(lua_State *L);

#endif
