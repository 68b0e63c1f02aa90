// Body userdata, and the fields that scripts keep on bodies.
#ifndef GZ_BIND_BODY_H
#define GZ_BIND_BODY_H

#include "bind/view.h"

/// Stands for a record in one state.
typedef struct gz_lua_proxy {
    gz_lua_view *view;
    gz_lua_body *body; ///< NULL once collected.
    gz_body handle;    ///< A copy, which saves hot methods a visit to the record.
} gz_lua_proxy;

/// A proxy's user values: its world, and a table of the Lua values in its fields, by key.
enum { GZ_PROXY_WORLD = 1, GZ_PROXY_VALUES };

typedef enum gz_lua_property {
    GZ_POSITION = 1,
    GZ_ROTATION,
    GZ_LOCAL_POSITION,
    GZ_LOCAL_ROTATION,
    GZ_VELOCITY,
    GZ_STATIC,
    GZ_TRIGGER,
    GZ_ENABLED,
    GZ_ONE_WAY,
    GZ_SHAPE,
    GZ_TAGS,
    GZ_MOVER,
    GZ_RESPONSE,
    GZ_BOUNCINESS,
    GZ_ACCELERATION,
    GZ_ID, ///< This and the rest are read-only.
    GZ_ALIVE,
    GZ_WORLD,
    GZ_PARENT,
    GZ_GROUNDED,
    GZ_GROUND,
    GZ_GROUND_NORMAL,
    GZ_ON_WALL,
    GZ_WALL_NORMAL,
    GZ_ON_CEILING,
} gz_lua_property;

/// Values for all that can be written.
typedef struct gz_lua_settings {
    gz_body_def def;
    gz_lua_movement movement;
} gz_lua_settings;

extern const gz_lua_type gz_lua_body_type;

/// Good until the next Lua call that allocates.
static inline gz_lua_body *gz_lua_body_of(lua_State *L, const gz_lua_proxy *proxy) {
    if (!proxy->body || !proxy->view->world) gz_lua_collected(L, "body");
    return proxy->body;
}

/// Pushes the metatable for one view's bodies, and fills the table at `members`.
void gz_lua_new_body_metatable(lua_State *L, int members);

/// Pushes a proxy with no record yet.
gz_lua_proxy *gz_lua_new_proxy(lua_State *L, gz_lua_view *view);

/// Gives the proxy on top of the stack its record.
void gz_lua_bind_proxy(lua_State *L, gz_lua_proxy *proxy, gz_lua_body *body);

/// Pushes a record's proxy, made if need be; or nil, if the record has gone.
void gz_lua_push_linked(lua_State *L, gz_lua_view *view, gz_lua_link link);

/// Pushes the proxy of a live body; or pushes nothing and returns false.
bool gz_lua_push_alive(lua_State *L, gz_lua_view *view, gz_body handle);

/// The names of the properties from GZ_POSITION on, and NULL.
extern const char *const gz_lua_property_names[];

/// Pushes a property of the body at index 1.
void gz_lua_get_property(lua_State *L, const gz_lua_proxy *proxy, gz_lua_property property);

/// Reads the value at `index` into its place in `out`, which borrows a shape. `kind` is the number
/// of the name that tags must start with, or 0.
void gz_lua_read_property(lua_State *L, gz_lua_view *view, int index, gz_lua_property property,
                          uint32_t kind, gz_lua_settings *out);

/// Gives a live body one of the settings.
gz_status gz_lua_apply_property(gz_world *core, gz_body handle, gz_lua_property property,
                                const gz_lua_settings *settings);

/// The key for the string at `index`, made if need be, or minus the number of a property. Raises
/// for a name that cannot be written.
lua_Integer gz_lua_writable_member(lua_State *L, gz_lua_view *view, int index);

/// Pushes a field of the body at index 1, named by the string at index 2. `key` is 0 if this state
/// has yet to learn it.
void gz_lua_get_field(lua_State *L, const gz_lua_proxy *proxy, uint32_t key);

/// Stores the value at `index` in a field of the body at `self`. Both indices are absolute.
void gz_lua_set_field(lua_State *L, int self, const gz_lua_proxy *proxy, uint32_t key, int index);

/// Raises if gz_lua_set_field would refuse the value, and takes the Lua memory that it will need.
void gz_lua_prepare_field(lua_State *L, int self, const gz_lua_proxy *proxy, uint32_t key,
                          int index);

/// The `__pairs` of a body.
int gz_lua_body_pairs(lua_State *L);

/// `world:add`.
int gz_lua_add(lua_State *L);

/// Pushes the proxy of a new record, which is in no world yet.
gz_lua_proxy *gz_lua_push_draft(lua_State *L, gz_lua_view *view, uint32_t kind);

/// The number of a kind's name, made if need be. The kind need not have been defined.
uint32_t gz_lua_number_kind(lua_State *L, gz_lua_world *world, const char *name);

/// Gives a live body those of its kind's properties that it has not set itself.
gz_status gz_lua_follow_kind(const gz_lua_body *body);

#endif
