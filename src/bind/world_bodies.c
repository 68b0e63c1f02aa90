// Queries that list bodies. In each, `into` is the index of the array to refill, or 0.
#include "bind/body.h"
#include "bind/camera.h"
#include "bind/results.h"
#include "bind/world_query.h"

#include <graze/attach.h>

static int first_argument(int into) { return into ? into + 1 : 2; }

static gz_status listed(gz_status status, const gz_body_list *list, gz_lua_results *out) {
    if (status == GZ_OK) *out = (gz_lua_results){list->items, list->count, sizeof *list->items};
    return status;
}

static gz_world *core_of(lua_State *L, const gz_lua_query *query) {
    return gz_lua_world_of(L, query->view)->core;
}

static gz_status run_bodies(lua_State *L, const gz_lua_query *query, gz_lua_results *out) {
    gz_body_list list;
    return listed(gz_world_bodies(core_of(L, query), &query->filter.core, &list), &list, out);
}

static gz_status run_overlap(lua_State *L, const gz_lua_query *query, gz_lua_results *out) {
    gz_placed placed = gz_lua_check_placed(L, *(const int *)query->subject, "shape");
    gz_body_list list;
    return listed(gz_world_overlap(core_of(L, query), &placed, &query->filter.core, &list), &list,
                  out);
}

static gz_status run_visible(lua_State *L, const gz_lua_query *query, gz_lua_results *out) {
    gz_body_list list;
    gz_status status =
        gz_world_visible(core_of(L, query), query->subject, &query->filter.core, &list);
    return listed(status, &list, out);
}

// A removed body touches nothing.
static gz_status run_touching(lua_State *L, const gz_lua_query *query, gz_lua_results *out) {
    gz_body body = *(const gz_body *)query->subject;
    gz_world *core = core_of(L, query);
    gz_body_list list = {0};
    if (!gz_body_alive(core, body)) return listed(GZ_OK, &list, out);
    return listed(gz_body_touching(core, body, &query->filter.core, &list), &list, out);
}

static gz_status run_children(lua_State *L, const gz_lua_query *query, gz_lua_results *out) {
    gz_body_list list;
    gz_status status = gz_body_children(core_of(L, query), *(const gz_body *)query->subject, &list);
    return listed(status == GZ_STALE_HANDLE ? GZ_OK : status, &list, out);
}

static gz_lua_view *self(lua_State *L) { return gz_lua_check(L, 1, &gz_lua_world_type); }

static int answer(lua_State *L, gz_lua_query *query, int filter, int into) {
    lua_settop(L, filter);
    gz_lua_check_filter(L, query->view, filter, &query->filter);
    return gz_lua_push_bodies(L, query, into);
}

static int bodies(lua_State *L, int into) {
    return answer(L, &(gz_lua_query){self(L), .run = run_bodies}, first_argument(into), into);
}

static int overlap(lua_State *L, int into) {
    int shape = first_argument(into);
    gz_lua_query query = {self(L), .run = run_overlap, .subject = &shape};
    gz_lua_check_placed(L, shape, "shape");
    gz_lua_check_filter(L, query.view, shape + 1, &query.filter);
    gz_lua_exclude_asker(L, query.view, shape, &query.filter);
    return gz_lua_push_bodies(L, &query, into);
}

static int visible(lua_State *L, int into) {
    int view = first_argument(into);
    gz_lua_query query = {self(L), .run = run_visible};
    gz_frustum frustum = gz_lua_check_frustum(L, view, "view");
    query.subject = &frustum;
    return answer(L, &query, view + 1, into);
}

static int touching(lua_State *L, int into) {
    const gz_lua_proxy *proxy = gz_lua_check(L, 1, &gz_lua_body_type);
    gz_lua_query query = {proxy->view, .run = run_touching, .subject = &proxy->handle};
    return answer(L, &query, first_argument(into), into);
}

static int children(lua_State *L, int into) {
    const gz_lua_proxy *proxy = gz_lua_check(L, 1, &gz_lua_body_type);
    gz_lua_query query = {proxy->view, .run = run_children, .subject = &proxy->handle};
    return gz_lua_push_bodies(L, &query, into);
}

int gz_lua_children(lua_State *L) { return children(L, 0); }
int gz_lua_children_into(lua_State *L) { return children(L, 2); }
int gz_lua_bodies(lua_State *L) { return bodies(L, 0); }
int gz_lua_bodies_into(lua_State *L) { return bodies(L, 2); }
int gz_lua_overlap(lua_State *L) { return overlap(L, 0); }
int gz_lua_overlap_into(lua_State *L) { return overlap(L, 2); }
int gz_lua_visible(lua_State *L) { return visible(L, 0); }
int gz_lua_visible_into(lua_State *L) { return visible(L, 2); }
int gz_lua_touching(lua_State *L) { return touching(L, 0); }
int gz_lua_touching_into(lua_State *L) { return touching(L, 2); }

int gz_lua_count(lua_State *L) {
    gz_lua_query query = {self(L), .run = run_bodies};
    gz_lua_check_filter(L, query.view, 2, &query.filter);
    size_t count;
    if (query.filter.test) {
        count = gz_lua_gather(L, &query, SIZE_MAX).count;
        gz_lua_return_scratch(L, query.view);
    } else {
        count = gz_world_count(core_of(L, &query), &query.filter.core);
    }
    lua_pushinteger(L, (lua_Integer)count);
    return 1;
}
