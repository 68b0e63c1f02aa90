// Userdata types. Each object starts with the address of its type, so telling one from another
// takes no table lookup and works in any state.
//
// Any Lua call that allocates can run a script's finalizer, and so can do anything that a script
// can. Read the arguments first, and only then fetch pointers to what a script could free.
#ifndef GZ_BIND_OBJECT_H
#define GZ_BIND_OBJECT_H

#include <lauxlib.h>
#include <lua.h>

#include <stddef.h>

/// Give one static storage. Its metatable is built when a state first needs it.
typedef struct gz_lua_type {
    const char *name; ///< Such as "vec3".
    size_t size;      ///< Of the C value, which is aligned to 8 bytes.
    int user_values;
    const luaL_Reg *methods, *metamethods; ///< Either may be NULL.
    const char *const *fields;             ///< Ends with NULL; or is NULL.
    /// Pushes field number `field` of `self`, which is at index 1.
    void (*get)(lua_State *L, void *self, int field);
    /// Stores the value at index 3. NULL makes the fields read-only.
    void (*set)(lua_State *L, void *self, int field);
} gz_lua_type;

/// Pushes a zeroed object, and returns its C value.
void *gz_lua_new(lua_State *L, const gz_lua_type *type);

/// As gz_lua_new, but the caller supplies the metatable.
void *gz_lua_new_bare(lua_State *L, const gz_lua_type *type);

/// Pushes a new metatable for `type`, which scripts cannot get at.
void gz_lua_new_metatable(lua_State *L, const gz_lua_type *type);

/// The C value of the object at `index`, or NULL if it is anything else.
static inline void *gz_lua_test(lua_State *L, int index, const gz_lua_type *type) {
    const gz_lua_type **block = lua_touserdata(L, index);
    if (!block || lua_rawlen(L, index) != sizeof(void *) + type->size) return NULL;
    return *block == type ? block + 1 : NULL;
}

_Noreturn void gz_lua_wrong_object(lua_State *L, int index, const gz_lua_type *type);

static inline void *gz_lua_check(lua_State *L, int index, const gz_lua_type *type) {
    void *object = gz_lua_test(L, index, type);
    if (!object) gz_lua_wrong_object(L, index, type);
    return object;
}

/// Pushes uninitialised room for `count` items, which the collector frees even after an error.
void *gz_lua_scratch(lua_State *L, size_t count, size_t item_size);

/// Tells the collector of memory that an object holds outside Lua. It may run finalizers.
void gz_lua_charge(lua_State *L, size_t bytes);

/// Lua's `next`, for a `__pairs` that copies into a table.
int gz_lua_next(lua_State *L);

/// Pushes a new table whose keys ("k") or values ("v") are weak.
void gz_lua_new_weak_table(lua_State *L, const char *mode);

/// Clears the array at `index` from `count + 1` on, once an `_into` query has refilled it.
void gz_lua_truncate(lua_State *L, int index, lua_Integer count);

#endif
