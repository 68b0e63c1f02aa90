// Brings records, and their userdata in every state, into line with a restored core.
#include "bind/codec/image.h"
#include "bind/movement.h"

#include <string.h>

typedef struct change {
    gz_lua_world *world;
    gz_lua_view *view;
    gz_lua_body **renewed, **doomed; // Those that get a new handle, and those that lose theirs.
    size_t renewed_count, doomed_count;
} change;

static void mark_survivors(const gz_snapshot *snapshot, bool mark) {
    for (size_t i = 0; i < snapshot->body_count; i++) {
        gz_lua_body *body = snapshot->bodies[i].user;
        if (body && snapshot->bodies[i].shape) body->survives = mark;
    }
}

// Copies what the core is about to forget, and counts the record meanwhile.
static void list_doomed(change *c, const gz_snapshot *snapshot) {
    mark_survivors(snapshot, true);
    for (size_t index = 1; index < c->world->records.count; index++) {
        gz_lua_body *body = c->world->records.items[index];
        if (!body) continue;
        if (body->handle.slot && !body->survives) {
            body->def = gz_lua_body_def(body);
            body->movement = gz_lua_body_movement(body);
            gz_shape_retain(body->def.shape);
            body->references++;
            c->doomed[c->doomed_count++] = body;
        }
        body->survives = false;
    }
}

static void settle_doomed(const change *c, bool restored) {
    for (size_t i = 0; i < c->doomed_count; i++) {
        gz_lua_body *body = c->doomed[i];
        if (restored) {
            body->handle = (gz_body){0};
            gz_lua_body_set_in_use(body, false);
        } else {
            gz_shape_release(body->def.shape);
            body->def.shape = NULL;
        }
        gz_lua_body_release(body);
    }
}

// The links of a removed body may lead nowhere by now, so none of them is counted again.
static void revive(gz_lua_body *body) {
    for (uint32_t i = body->field_count; i-- > 0;)
        if (body->fields[i].value.type == GZ_VALUE_BODY)
            gz_lua_body_store(body, (gz_lua_field){.key = body->fields[i].key});
    gz_shape_release(body->def.shape);
    body->def.shape = NULL;
    gz_lua_body_set_in_use(body, true);
}

static void settle_survivors(change *c, const gz_snapshot *snapshot, const gz_body *handles) {
    for (size_t i = 0; i < snapshot->body_count; i++) {
        gz_lua_body *body = snapshot->bodies[i].user;
        bool alive = snapshot->bodies[i].shape;
        if (!body) continue;
        if (alive && !body->in_use) revive(body);
        if (body->anchored && (!alive || !memcmp(&body->handle, &handles[i], sizeof *handles)))
            continue;
        if (alive) body->handle = handles[i];
        if (!body->anchored) body->references++;
        body->anchored = true;
        c->renewed[c->renewed_count++] = body;
    }
}

static int l_renew_proxies(lua_State *L) {
    const change *c = lua_touserdata(L, 1);
    for (size_t i = 0; i < c->renewed_count; i++, lua_pop(L, 1)) {
        const gz_lua_body *body = c->renewed[i];
        gz_lua_get_shelved(L, c->view, GZ_SHELF_PROXIES, body->link.index);
        gz_lua_proxy *proxy = gz_lua_test(L, -1, &gz_lua_body_type);
        if (!proxy) continue;
        proxy->handle = body->handle;
        gz_lua_set_shelved(L, c->view, GZ_SHELF_ANCHORS, body->link.index, -1);
    }
    return 0;
}

void gz_restore_bodies(lua_State *L, gz_lua_view *view, const gz_snapshot *snapshot) {
    change c = {.world = gz_lua_world_of(L, view)};
    size_t count = snapshot->body_count, room = gz_world_count(c.world->core, NULL);
    gz_body *handles = gz_lua_scratch(L, 2 * count + room, sizeof(gz_body));
    gz_lua_unlocked(L, view);
    if (c.world->stepping || gz_world_count(c.world->core, NULL) > room)
        luaL_error(L, "cannot restore a world from one of its own handlers");
    c.renewed = (gz_lua_body **)(handles + count);
    c.doomed = c.renewed + count;

    list_doomed(&c, snapshot);
    gz_status status = gz_world_restore(c.world->core, snapshot, handles);
    if (status == GZ_OK) settle_survivors(&c, snapshot, handles);
    settle_doomed(&c, status == GZ_OK);
    if (status != GZ_OK) {
        lua_pushfstring(L, "its world cannot be restored: %s", gz_status_text(status));
        lua_error(L);
    }
    for (c.view = c.world->views; c.view && c.renewed_count; c.view = c.view->next)
        gz_lua_call_in(L, c.view, l_renew_proxies, &c);
    lua_pop(L, 1);
}
