#include "bind/assets.h"

#include "assets/assets.h"
#include "bind/shape.h"

#include <stdio.h>
#include <string.h>

// The upvalues of the module's functions. REPORTS maps each loaded shape to its report, weakly.
#define WRAPPER lua_upvalueindex(1)
#define REPORTS lua_upvalueindex(2)

/// What a load holds outside Lua, where the collector can free it after an error.
typedef struct job {
    gz_load load;
    gz_shape *shape;
} job;

static const gz_lua_type job_type;

static int l_end_job(lua_State *L) {
    job *work = gz_lua_check(L, 1, &job_type);
    gz_load_release(&work->load);
    gz_shape_release(work->shape);
    work->shape = NULL;
    return 0;
}

static const gz_lua_type job_type = {
    .name = "load",
    .size = sizeof(job),
    .metamethods = (const luaL_Reg[]){{"__gc", l_end_job}, {"__close", l_end_job}, {0}},
};

static job *begin_job(lua_State *L) {
    const char *path = gz_lua_check_text(L, 1, "path");
    if (!*path) gz_lua_bad(L, "path", "it is empty");
    if (*path != '/' && lua_getfield(L, LUA_REGISTRYINDEX, GZ_LUA_ASSET_FOLDER) == LUA_TSTRING)
        path = lua_pushfstring(L, "%s%s", lua_tostring(L, -1), path);
    job *work = gz_lua_new(L, &job_type);
    lua_toclose(L, -1);
    work->load.path = path;
    return work;
}

static void append(lua_State *L, const char *list, const char *text) {
    lua_getfield(L, -1, list);
    lua_pushstring(L, text);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    lua_pop(L, 1);
}

static void push_report(lua_State *L, const gz_load *load) {
    static const char *const lists[] = {"files", "missing", "warnings"};
    lua_newtable(L);
    for (size_t i = 0; i < GZ_COUNT_OF(lists); i++) {
        lua_newtable(L);
        lua_setfield(L, -2, lists[i]);
    }
    for (size_t i = 0; i < load->files.count; i++)
        append(L, load->files.items[i].error ? "missing" : "files", load->files.items[i].path);
    for (size_t i = 0; i < load->warnings.count; i++)
        append(L, "warnings", load->warnings.items[i].text);
}

static int finish_job(lua_State *L, const job *work) {
    const gz_load *load = &work->load;
    if (!work->shape) return luaL_error(L, "cannot load '%s': %s", load->path, load->error.text);
    for (size_t i = 0; i < load->warnings.count; i++)
        (void)fprintf(stderr, "graze: '%s': %s\n", load->path, load->warnings.items[i].text);
    lua_pushvalue(L, WRAPPER);
    lua_pushlightuserdata(L, work->shape);
    lua_call(L, 1, 1);
    lua_pushvalue(L, -1);
    push_report(L, load);
    lua_rawset(L, REPORTS);
    return 1;
}

static int l_mesh(lua_State *L) {
    job *work = begin_job(L);
    work->shape = gz_load_mesh(&work->load);
    return finish_job(L, work);
}

static int l_terrain(lua_State *L) {
    static const char *const names[] = {"spacing", "height", NULL};
    double spacing = 1, height = 50;
    if (!lua_isnoneornil(L, 2)) {
        gz_lua_check_options(L, 2, names);
        if (gz_lua_option(L, 2, "spacing")) spacing = gz_lua_check_size(L, -1, "spacing");
        if (gz_lua_option(L, 2, "height")) height = gz_lua_check_size(L, -1, "height");
    }
    if (spacing == 0) gz_lua_bad(L, "spacing", "it must be above zero");
    job *work = begin_job(L);
    work->shape = gz_load_terrain(&work->load, spacing, height);
    return finish_job(L, work);
}

static int l_report(lua_State *L) {
    if (!luaL_getmetafield(L, 1, "__name") || !lua_isstring(L, -1) ||
        strcmp(lua_tostring(L, -1), "graze.shape") != 0)
        gz_lua_expected(L, 1, "shape", "a shape");
    lua_settop(L, 1);
    lua_rawget(L, REPORTS);
    return 1;
}

static void push_wrapper(lua_State *L) {
    lua_getglobal(L, "require");
    lua_pushliteral(L, "graze");
    lua_call(L, 1, 0);
    lua_pushfstring(L, GZ_LUA_SHAPE_WRAPPER, gz_version());
    if (lua_rawget(L, LUA_REGISTRYINDEX) != LUA_TFUNCTION)
        luaL_error(L, "graze.assets %s needs the same version of graze", gz_version());
}

int luaopen_graze_assets(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"mesh", l_mesh}, {"terrain", l_terrain}, {"report", l_report}, {0}};
    luaL_newlibtable(L, functions);
    push_wrapper(L);
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushliteral(L, "k");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    luaL_setfuncs(L, functions, 2);
    return 1;
}
