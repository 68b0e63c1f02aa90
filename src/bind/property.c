// The fields of a body that the core holds: its position, shape, tags and so on.
#include "bind/body.h"
#include "bind/family.h"
#include "bind/filter.h"
#include "bind/movement.h"
#include "bind/shape.h"

#include <graze/attach.h>

const char *const gz_lua_property_names[] = {
    "position", "rotation",      "local_position", "local_rotation", "velocity",
    "static",   "trigger",       "enabled",        "one_way",        "shape",
    "tags",     "mover",         "response",       "bounciness",     "acceleration",
    "id",       "alive",         "world",          "parent",         "grounded",
    "ground",   "ground_normal", "on_wall",        "wall_normal",    "on_ceiling",
    NULL,
};

void gz_lua_get_property(lua_State *L, const gz_lua_proxy *proxy, gz_lua_property property) {
    const gz_lua_body *body = gz_lua_body_of(L, proxy);
    switch (property) {
    case GZ_POSITION: gz_lua_push_vec3(L, gz_lua_body_placed(body).pose.position); break;
    case GZ_ROTATION: gz_lua_push_quat(L, gz_lua_body_placed(body).pose.rotation); break;
    case GZ_LOCAL_POSITION: gz_lua_push_vec3(L, gz_lua_local_pose(body).position); break;
    case GZ_LOCAL_ROTATION: gz_lua_push_quat(L, gz_lua_local_pose(body).rotation); break;
    case GZ_VELOCITY: gz_lua_push_vec3(L, gz_lua_body_def(body).velocity); break;
    case GZ_STATIC: lua_pushboolean(L, gz_lua_body_def(body).is_static); break;
    case GZ_TRIGGER: lua_pushboolean(L, gz_lua_body_def(body).is_trigger); break;
    case GZ_ENABLED: lua_pushboolean(L, !gz_lua_body_def(body).disabled); break;
    case GZ_ONE_WAY: lua_pushboolean(L, gz_lua_body_def(body).is_one_way); break;
    case GZ_MOVER:
    case GZ_RESPONSE:
    case GZ_BOUNCINESS:
    case GZ_ACCELERATION: gz_lua_get_movement(L, 1, body, property); break;
    case GZ_SHAPE: gz_lua_push_shape(L, gz_lua_body_placed(body).shape); break;
    case GZ_TAGS:
        lua_pushstring(L, gz_world_tags_text(body->world->core, gz_lua_body_def(body).tags));
        break;
    case GZ_ID: lua_pushinteger(L, (lua_Integer)body->link.id); break;
    case GZ_ALIVE: lua_pushboolean(L, body->in_use); break;
    case GZ_WORLD: gz_lua_push_shelved(L, proxy->view, GZ_SHELF_WORLD); break;
    case GZ_PARENT:
        if (!gz_lua_push_alive(L, proxy->view, gz_body_parent(body->world->core, body->handle)))
            lua_pushnil(L);
        break;
    default: gz_lua_get_footing(L, proxy, property);
    }
}

static gz_tags read_tags(lua_State *L, gz_lua_view *view, int index, uint32_t kind) {
    const char *text = gz_lua_check_text(L, index, "tags");
    const gz_interner *names = &gz_lua_world_of(L, view)->kind_names;
    if (kind) text = lua_pushfstring(L, "%s %s", gz_intern_text(names, kind, NULL), text);
    gz_tags tags = gz_lua_compile_tags(L, view, text, "tags");
    if (kind) lua_pop(L, 1);
    return tags;
}

void gz_lua_read_property(lua_State *L, gz_lua_view *view, int index, gz_lua_property property,
                          uint32_t kind, gz_lua_settings *out) {
    gz_body_def *def = &out->def;
    const char *name = gz_lua_property_names[property - 1];
    switch (property) {
    case GZ_LOCAL_POSITION:
    case GZ_POSITION: def->pose.position = gz_lua_check_vec3(L, index, name); break;
    case GZ_LOCAL_ROTATION:
    case GZ_ROTATION: def->pose.rotation = gz_lua_check_quat(L, index, name); break;
    case GZ_VELOCITY: def->velocity = gz_lua_check_vec3(L, index, name); break;
    case GZ_STATIC: def->is_static = gz_lua_check_boolean(L, index, name); break;
    case GZ_TRIGGER: def->is_trigger = gz_lua_check_boolean(L, index, name); break;
    case GZ_ENABLED: def->disabled = !gz_lua_check_boolean(L, index, name); break;
    case GZ_SHAPE: def->shape = gz_lua_check_shape(L, index, name); break;
    case GZ_ONE_WAY: def->is_one_way = gz_lua_check_boolean(L, index, name); break;
    case GZ_TAGS: def->tags = read_tags(L, view, index, kind); break;
    default: gz_lua_read_movement(L, index, property, &out->movement);
    }
}

gz_status gz_lua_apply_property(gz_world *core, gz_body handle, gz_lua_property property,
                                const gz_lua_settings *settings) {
    const gz_body_def *def = &settings->def;
    switch (property) {
    case GZ_POSITION: return gz_body_set_position(core, handle, def->pose.position);
    case GZ_ROTATION: return gz_body_set_rotation(core, handle, def->pose.rotation);
    case GZ_LOCAL_POSITION:
    case GZ_LOCAL_ROTATION: return gz_lua_apply_local(core, handle, property, def->pose);
    case GZ_VELOCITY: return gz_body_set_velocity(core, handle, def->velocity);
    case GZ_STATIC: return gz_body_set_static(core, handle, def->is_static);
    case GZ_TRIGGER: return gz_body_set_trigger(core, handle, def->is_trigger);
    case GZ_ENABLED: return gz_body_set_enabled(core, handle, !def->disabled);
    case GZ_SHAPE: return gz_body_set_shape(core, handle, def->shape);
    case GZ_ONE_WAY: return gz_body_set_one_way(core, handle, def->is_one_way);
    case GZ_TAGS: return gz_body_set_tags(core, handle, def->tags);
    default: return gz_lua_apply_movement(core, handle, property, &settings->movement);
    }
}
