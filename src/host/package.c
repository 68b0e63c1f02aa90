#include "host/package.h"

#include "bind/birth.h"
#include "host/asset_cache.h"
#include "host/ordered.h"
#include "host/stoppable.h"

#include <lualib.h>

static const char memory_message[] =
    "not enough memory: scripts reached game.config's 'memory' limit";

// A block that grows may be the stack, which cannot be read while it does. But Lua never asks twice
// for that, as it does for the rest after a collection.
static void refuse(gz_package *package, const void *block, size_t size) {
    if (package->thread && (!block || size == package->refused) && gz_is_in_script(package->thread))
        gz_report_error(&package->starved, package->thread, memory_message);
    package->refused = size;
}

static void *allocate(void *user, void *block, size_t old_size, size_t new_size) {
    gz_package *package = user;
    if (!block) old_size = 0; // Lua passes a type there.
    if (!block && new_size == 0) return NULL;
    size_t memory = package->memory - old_size + new_size;
    if (new_size > old_size && memory > package->stage->config.memory_limit &&
        !package->is_unlimited) {
        refuse(package, block, new_size);
        return NULL;
    }
    void *resized = gz_resize_stamped(package->stage->def.allocator, &package->births, block,
                                      old_size, new_size);
    if (resized || new_size == 0) package->memory = memory;
    return resized;
}

gz_package *gz_package_of(lua_State *L) {
    void *package;
    lua_getallocf(L, &package);
    return package;
}

static int print(lua_State *L) {
    int count = lua_gettop(L);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1) luaL_addchar(&line, '\t');
        luaL_tolstring(L, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_addchar(&line, '\n');
    const gz_host_def *def = &gz_package_of(L)->stage->def;
    def->print(def->context, luaL_buffaddr(&line), luaL_bufflen(&line));
    return 0;
}

static int describe_value(lua_State *L) {
    if (lua_type(L, 1) == LUA_TSTRING) return 1;
    bool speaks_for_itself = luaL_getmetafield(L, 1, "__tostring") != LUA_TNIL;
    const char *text = luaL_tolstring(L, 1, NULL);
    if (!speaks_for_itself) lua_pushfstring(L, "the error is not a string, but %s", text);
    return 1;
}

// Never raises.
static const char *push_error_text(lua_State *L, int index) {
    lua_pushcfunction(L, describe_value);
    lua_pushvalue(L, index);
    bool described = lua_pcall(L, 1, 1, 0) == LUA_OK;
    return described ? lua_tostring(L, -1) : "the error cannot be shown as text";
}

// Reports an error that a world's step will catch and raise again, while its calls can be seen.
static int trace(lua_State *L) {
    gz_package *package = gz_package_of(L);
    gz_report_error(&package->traced, L, push_error_text(L, 1));
    lua_settop(L, 1);
    lua_pushvalue(L, 1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &package->traced);
    return 1;
}

static int furnish(lua_State *L) {
    gz_package *package = gz_package_of(L);
    luaL_openlibs(L);
    lua_register(L, "print", print);
    gz_random_install(L);
    gz_ordered_keys_install(L, package->stage);
    gz_stable_sort_install(L, package->stage);
    gz_witness_install(L);
    gz_source_install(L, package->source);
    gz_asset_cache_install(L);
    lua_pushcfunction(L, trace);
    lua_setfield(L, LUA_REGISTRYINDEX, GZ_LUA_TRACER);
    if (package->stage->watchdog->is_on) gz_stoppable_install(L);
    return 0;
}

// The thread of a failed call is dropped, not reset: that would run its `__close` handlers.
static int make_thread(lua_State *L) {
    gz_package *package = gz_package_of(L);
    lua_State *thread = lua_newthread(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &package->thread);
    package->thread = thread;
    return 0;
}

static bool try_in_state(const gz_package *package, lua_CFunction function) {
    lua_pushcfunction(package->state, function);
    int status = lua_pcall(package->state, 0, 0, 0);
    lua_settop(package->state, 0);
    return status == LUA_OK;
}

gz_package *gz_package_create(gz_stage *stage, const gz_source *source) {
    gz_package *package = gz_allocate(stage->def.allocator, sizeof *package);
    if (!package) return NULL;
    *package = (gz_package){.stage = stage, .source = source};
    package->state = lua_newstate(allocate, package);
    if (package->state && try_in_state(package, furnish)) return package;
    gz_package_destroy(package);
    return NULL;
}

void gz_package_destroy(gz_package *package) {
    if (!package) return;
    const gz_allocator *allocator = package->stage->def.allocator;
    package->thread = NULL;
    gz_watchdog_begin(package->stage->watchdog, NULL); // Finalizers run.
    if (package->state) lua_close(package->state);
    gz_watchdog_end(package->stage->watchdog);
    GZ_RELEASE(allocator, package->updated);
    gz_free(allocator, package, sizeof *package);
}

static void report_error(gz_package *package, int status, gz_report *report) {
    lua_State *L = package->state;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &package->traced);
    lua_xmove(package->thread, L, 1);
    if (package->traced.length && lua_rawequal(L, 1, 2)) {
        *report = package->traced;
    } else if (status == LUA_ERRMEM && package->starved.length) {
        *report = package->starved;
    } else if (status == LUA_ERRMEM && package->refused) {
        gz_report_error(report, package->thread, memory_message);
    } else {
        gz_report_error(report, package->thread, push_error_text(L, 2));
    }
    lua_settop(L, 0);
}

typedef struct job {
    gz_task task;
    const void *argument;
} job;

static int run_job(lua_State *L) {
    const job *work = lua_touserdata(L, 1);
    lua_pop(L, 1);
    work->task(L, work->argument);
    return 0;
}

bool gz_package_run(gz_package *package, gz_task task, const void *argument, gz_report *report) {
    if (!package->thread && !try_in_state(package, make_thread)) {
        report->length = 0;
        gz_report_add(report, "cannot run a script: %s", gz_status_text(GZ_NO_MEMORY));
        return false;
    }
    gz_watchdog *dog = package->stage->watchdog;
    if (package->camera) *package->camera = package->stage->camera;
    package->refused = package->starved.length = package->traced.length = 0;
    job work = {task, argument};
    lua_pushcfunction(package->thread, run_job);
    lua_pushlightuserdata(package->thread, &work);
    int result_count;
    gz_watchdog_begin(dog, package->thread);
    int status = lua_resume(package->thread, NULL, 1, &result_count);
    gz_watchdog_end(dog);
    if (package->camera) package->stage->camera = *package->camera;
    if (dog->stopped.length)
        *report = dog->stopped;
    else if (status != LUA_OK)
        report_error(package, status, report);
    else
        return true;
    package->thread = NULL;
    return false;
}
