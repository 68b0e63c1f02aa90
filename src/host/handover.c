#include "host/handover.h"

#include "bind/events.h"
#include "host/asset_cache.h"
#include "host/stand_ins.h"
#include "host/tasks.h"

static const char commit_key;

void gz_task_pack(lua_State *L, const void *handover) {
    gz_push_hook(L, "pack");
    lua_call(L, 0, 1);
    gz_lua_encode(L, lua_gettop(L), ((const gz_handover *)handover)->data);
}

static void replace_held_shapes(gz_encoding *data, const gz_asset_cache *assets) {
    for (size_t i = 0; i < data->holds.count; i++) {
        gz_codec_hold *hold = &data->holds.items[i];
        const gz_shape *successor = gz_asset_successor(assets, hold->object);
        if (!successor) continue;
        hold->release(hold->object);
        hold->object = gz_shape_retain(successor);
    }
}

void gz_task_unpack(lua_State *L, const void *handover) {
    gz_encoding *data = ((const gz_handover *)handover)->data;
    gz_asset_cache_refresh(L);
    replace_held_shapes(data, gz_package_of(L)->stage->assets);
    gz_push_hook(L, "unpack");
    gz_push_hook(L, "fixtures");
    gz_decode_with_stand_ins(L, data, lua_gettop(L));
    lua_rawsetp(L, LUA_REGISTRYINDEX, &commit_key);
    lua_remove(L, -2);
    lua_call(L, 1, 0);
}

static void replace_field_shapes(gz_lua_body *body, const gz_asset_cache *assets) {
    for (uint32_t i = 0; i < body->field_count; i++) {
        gz_lua_value *value = &body->fields[i].value;
        if (value->type != GZ_VALUE_SHAPE) continue;
        const gz_shape *successor = gz_asset_successor(assets, value->shape);
        if (!successor) continue;
        gz_shape_release(value->shape);
        value->shape = gz_shape_retain(successor);
    }
}

static void replace_shapes(lua_State *L, gz_lua_world *world, const gz_asset_cache *assets) {
    for (size_t index = 1; index < world->records.count; index++) {
        gz_lua_body *body = world->records.items[index];
        if (!body) continue;
        replace_field_shapes(body, assets);
        const gz_shape *successor = gz_asset_successor(assets, gz_lua_body_placed(body).shape);
        if (successor && gz_body_alive(world->core, body->handle)) {
            gz_lua_check_status(L, gz_body_set_shape(world->core, body->handle, successor), NULL);
        } else if (successor) {
            gz_shape_release(body->def.shape);
            body->def.shape = gz_shape_retain(successor);
        }
    }
}

void gz_task_take_over(lua_State *L, const void *handover) {
    const gz_package *old = ((const gz_handover *)handover)->old;
    gz_stage *stage = old->stage;
    gz_check_no_stand_ins(L);
    gz_lua_inherit_ignores(L, stage->world, old->state, old->declared_ignores);
    gz_push_hook(L, "take_over");
    lua_call(L, 0, 0);
    replace_shapes(L, stage->world, stage->assets);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &commit_key);
    lua_pushnil(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &commit_key);
    lua_call(L, 0, 0);
}

void gz_task_take_back(lua_State *L, const void *handover) {
    (void)handover;
    gz_push_hook(L, "define_kinds");
    lua_call(L, 0, 0);
}
