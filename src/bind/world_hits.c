// Queries that find hits. Without a test the core finds the best; with one, it lists them all.
#include "bind/body.h"
#include "bind/camera.h"
#include "bind/results.h"
#include "bind/shape.h"
#include "bind/world_query.h"

#include <graze/bounds.h>

enum { RAY_NUMBERS = 7, RAYS_AT_ONCE = 2048, MOST_RAYS = 1 << 24 };

typedef int (*hit_pusher)(lua_State *L, gz_lua_hit hit);

typedef struct window_point {
    gz_camera camera;
    double x, y;
} window_point;

static gz_status listed(gz_status status, const gz_hit_list *list, gz_lua_results *out) {
    *out = (gz_lua_results){.item_size = sizeof *list->items};
    if (status == GZ_OK) out->items = list->items, out->count = list->count;
    return status;
}

static gz_status run_ray(lua_State *L, const gz_lua_query *query, gz_lua_results *out) {
    gz_world *core = gz_lua_world_of(L, query->view)->core;
    gz_hit_list list;
    return listed(gz_world_raycast_all(core, query->subject, &query->filter.core, &list), &list,
                  out);
}

static gz_status run_pick(lua_State *L, const gz_lua_query *query, gz_lua_results *out) {
    const window_point *at = query->subject;
    gz_hit_list list;
    gz_status status = gz_world_pick_all(gz_lua_world_of(L, query->view)->core, &at->camera, at->x,
                                         at->y, &query->filter.core, &list);
    return listed(status, &list, out);
}

static gz_status run_nearest(lua_State *L, const gz_lua_query *query, gz_lua_results *out) {
    const gz_sphere *reach = query->subject;
    gz_hit_list list;
    gz_status status = gz_world_nearest_all(gz_lua_world_of(L, query->view)->core, reach->center,
                                            reach->radius, &query->filter.core, &list);
    return listed(status, &list, out);
}

static gz_status first_passing(lua_State *L, const gz_lua_query *query, gz_body_hit *out) {
    gz_lua_results found = gz_lua_gather(L, query, 1);
    if (found.count > 0) *out = *(const gz_body_hit *)found.items;
    gz_lua_return_scratch(L, query->view);
    return found.count > 0 ? GZ_OK : GZ_MISS;
}

// Returns how many values it pushed: none if the body has been removed.
static int push_found(lua_State *L, gz_lua_view *view, const gz_body_hit *found, hit_pusher push) {
    gz_placed placed = {0};
    if (found->hit.tile != GZ_NO_INDEX)
        gz_body_placed(gz_lua_world_of(L, view)->core, found->body, &placed);
    gz_lua_hit hit = gz_lua_hit_on(placed.shape, &found->hit);
    return gz_lua_push_alive(L, view, found->body) ? push(L, hit) : 0;
}

static int answer(lua_State *L, gz_lua_view *view, gz_status status, const gz_body_hit *found,
                  hit_pusher push) {
    if (gz_lua_check_status(L, status, NULL)) return push_found(L, view, found, push);
    lua_pushnil(L);
    return 1;
}

// Leaves the filter unset, since clearing it would be a good part of the cost of a short ray.
static void start(lua_State *L, gz_lua_query *query, const void *subject,
                  gz_status (*run)(lua_State *, const gz_lua_query *, gz_lua_results *)) {
    query->view = gz_lua_check(L, 1, &gz_lua_world_type);
    query->subject = subject;
    query->run = run;
}

// Reads the filter, and returns the world to ask directly; or NULL if there is a test to run.
static gz_world *read_filter(lua_State *L, gz_lua_query *query, int index) {
    gz_lua_check_filter(L, query->view, index, &query->filter);
    return query->filter.test ? NULL : gz_lua_world_of(L, query->view)->core;
}

static int raycast(lua_State *L, hit_pusher push) {
    gz_lua_query query;
    gz_ray ray;
    start(L, &query, &ray, run_ray);
    int arg = 2;
    ray = gz_lua_take_ray(L, &arg);
    gz_world *core = read_filter(L, &query, arg);
    gz_body_hit found;
    gz_status status = core ? gz_world_raycast(core, &ray, &query.filter.core, &found)
                            : first_passing(L, &query, &found);
    return answer(L, query.view, status, &found, push);
}

static int pick(lua_State *L, hit_pusher push) {
    gz_lua_query query;
    window_point at;
    start(L, &query, &at, run_pick);
    at.camera = gz_lua_check_camera(L, 2, "camera");
    at.x = gz_lua_check_number(L, 3, "x");
    at.y = gz_lua_check_number(L, 4, "y");
    gz_world *core = read_filter(L, &query, 5);
    gz_body_hit found;
    gz_status status = core
                           ? gz_world_pick(core, &at.camera, at.x, at.y, &query.filter.core, &found)
                           : first_passing(L, &query, &found);
    return answer(L, query.view, status, &found, push);
}

static int push_body_and_distance(lua_State *L, gz_lua_hit hit) {
    lua_pushnumber(L, hit.hit.distance);
    return 2;
}

int gz_lua_nearest(lua_State *L) {
    gz_lua_query query;
    gz_sphere reach;
    start(L, &query, &reach, run_nearest);
    int arg = 2;
    reach.center = gz_lua_take_vec3(L, &arg, "point");
    reach.radius = gz_lua_take_max_distance(L, &arg);
    gz_world *core = read_filter(L, &query, arg);
    gz_body_hit found;
    gz_status status =
        core ? gz_world_nearest(core, reach.center, reach.radius, &query.filter.core, &found)
             : first_passing(L, &query, &found);
    return answer(L, query.view, status, &found, push_body_and_distance);
}

static bool push_listed_hit(lua_State *L, gz_lua_view *view, const void *item) {
    return push_found(L, view, item, gz_lua_push_hit) > 0;
}

static int raycast_all(lua_State *L, int into) {
    gz_lua_query query;
    gz_ray ray;
    start(L, &query, &ray, run_ray);
    int arg = into ? into + 1 : 2;
    ray = gz_lua_take_ray(L, &arg);
    read_filter(L, &query, arg);
    return gz_lua_push_results(L, &query, push_listed_hit, into);
}

// Scratch for a batch: the answers to every ray, and room for one run of rays.
typedef struct batch {
    size_t count;
    gz_ray *rays;
    double *distances;
    gz_body *bodies;
} batch;

static gz_ray read_ray(lua_State *L, int rays, size_t index) {
    double n[RAY_NUMBERS];
    for (int i = 0; i < RAY_NUMBERS; i++) {
        lua_Integer at = (lua_Integer)index * RAY_NUMBERS + i + 1;
        if (lua_rawgeti(L, rays, at) != LUA_TNUMBER)
            gz_lua_bad(L, "rays", "item %I is not a number", at);
        n[i] = lua_tonumber(L, -1);
    }
    lua_pop(L, RAY_NUMBERS);
    return (gz_ray){{n[0], n[1], n[2]}, {n[3], n[4], n[5]}, n[6]};
}

// Raises for the first bad ray of a run. The core checks them too, but cannot say which it was.
static void check_rays(lua_State *L, gz_ray *rays, size_t first, size_t count) {
    for (size_t i = 0; i < count; i++) {
        gz_status status = gz_ray_check(&rays[i]);
        if (status != GZ_OK)
            gz_lua_bad(L, "rays", "in ray %I, %s", (lua_Integer)(first + i + 1),
                       gz_status_text(status));
    }
}

static void cast_run(lua_State *L, gz_lua_query *query, const batch *work, size_t first,
                     size_t count) {
    if (!query->filter.test) {
        gz_status status = gz_world_raycast_batch(gz_lua_world_of(L, query->view)->core, work->rays,
                                                  count, &query->filter.core, work->bodies + first,
                                                  work->distances + first);
        if (status != GZ_OK) check_rays(L, work->rays, first, count);
        gz_lua_check_status(L, status, "rays");
        return;
    }
    check_rays(L, work->rays, first, count);
    for (size_t i = 0; i < count; i++) {
        gz_body_hit found = {.hit.distance = INFINITY};
        query->subject = &work->rays[i];
        first_passing(L, query, &found);
        work->bodies[first + i] = found.body;
        work->distances[first + i] = found.hit.distance;
    }
}

// Fills the two arrays on top of the stack.
static void write_batch(lua_State *L, gz_lua_view *view, const batch *work) {
    int bodies = lua_gettop(L), distances = bodies - 1;
    for (size_t i = 0; i < work->count; i++) {
        if (work->distances[i] < INFINITY && gz_lua_push_alive(L, view, work->bodies[i])) {
            lua_pushnumber(L, work->distances[i]);
        } else {
            lua_pushboolean(L, false);
            lua_pushboolean(L, false);
        }
        lua_rawseti(L, distances, (lua_Integer)i + 1);
        lua_rawseti(L, bodies, (lua_Integer)i + 1);
    }
    gz_lua_truncate(L, distances, (lua_Integer)work->count);
    gz_lua_truncate(L, bodies, (lua_Integer)work->count);
}

static size_t count_rays(lua_State *L, int rays) {
    gz_lua_check_table(L, rays, "rays");
    size_t length = lua_rawlen(L, rays);
    if (length / RAY_NUMBERS > MOST_RAYS) gz_lua_check_status(L, GZ_TOO_MANY, "rays");
    if (length % RAY_NUMBERS != 0)
        gz_lua_bad(L, "rays", "it has %I numbers, but a ray takes 7", (lua_Integer)length);
    return length / RAY_NUMBERS;
}

static int raycast_batch(lua_State *L, bool refill) {
    gz_lua_query query;
    start(L, &query, NULL, run_ray);
    int rays = refill ? 4 : 2;
    batch work = {.count = count_rays(L, rays)};
    read_filter(L, &query, rays + 1);
    size_t run = work.count < RAYS_AT_ONCE ? work.count : RAYS_AT_ONCE;
    size_t bytes = run * sizeof(gz_ray) + work.count * (sizeof(double) + sizeof(gz_body));
    work.rays = gz_lua_borrow_scratch(L, query.view, bytes);
    work.distances = (double *)(work.rays + run);
    work.bodies = (gz_body *)(work.distances + work.count);

    for (size_t first = 0; first < work.count; first += run) {
        size_t count = work.count - first < run ? work.count - first : run;
        for (size_t i = 0; i < count; i++) work.rays[i] = read_ray(L, rays, first + i);
        cast_run(L, &query, &work, first, count);
    }
    for (int array = 2; array <= 3; array++) {
        if (refill)
            lua_pushvalue(L, array);
        else
            lua_createtable(L, (int)work.count, 0);
    }
    write_batch(L, query.view, &work);
    lua_rotate(L, -3, -1);
    gz_lua_return_scratch(L, query.view);
    return 2;
}

int gz_lua_world_raycast(lua_State *L) { return raycast(L, gz_lua_push_hit); }
int gz_lua_world_raycast_xyz(lua_State *L) { return raycast(L, gz_lua_push_hit_xyz); }
int gz_lua_pick(lua_State *L) { return pick(L, gz_lua_push_hit); }
int gz_lua_pick_xyz(lua_State *L) { return pick(L, gz_lua_push_hit_xyz); }
int gz_lua_raycast_all(lua_State *L) { return raycast_all(L, 0); }
int gz_lua_raycast_all_into(lua_State *L) { return raycast_all(L, 2); }
int gz_lua_raycast_batch(lua_State *L) { return raycast_batch(L, false); }

int gz_lua_raycast_batch_into(lua_State *L) {
    gz_lua_check_table(L, 2, "distances");
    gz_lua_check_table(L, 3, "bodies");
    return raycast_batch(L, true);
}
