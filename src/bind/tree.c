// Quadtrees and octrees whose items are Lua values.
#include "bind/tree.h"

#include "bind/camera.h"
#include "bind/module.h"
#include "bind/node.h"

#include <string.h>

typedef struct tree_object {
    gz_tree *tree;          ///< NULL once collected.
    gz_allocator allocator; ///< The state's own, so that a limit on its memory covers the tree.
} tree_object;

// What an iteration has yet to visit: `count` nodes, whose items follow them.
typedef struct node_snapshot {
    size_t next, count;
    gz_tree_node nodes[];
} node_snapshot;

gz_tree *gz_lua_check_tree(lua_State *L, int index) {
    gz_tree *tree = ((tree_object *)gz_lua_check(L, index, &gz_lua_tree_type))->tree;
    if (!tree) luaL_error(L, "the tree has been collected");
    return tree;
}

static gz_aabb ordered_box(lua_State *L, gz_vec3 min, gz_vec3 max) {
    if (gz_max_component(gz_sub(min, max)) > 0) gz_lua_bad(L, "max", "it is less than min");
    return (gz_aabb){min, max};
}

static gz_aabb check_box(lua_State *L, int arg) {
    gz_vec3 min = gz_lua_take_vec3(L, &arg, "min");
    return ordered_box(L, min, gz_lua_take_vec3(L, &arg, "max"));
}

static gz_vec3 corner_option(lua_State *L, const char *name) {
    lua_getfield(L, 1, name);
    return gz_lua_check_vec3(L, lua_gettop(L), name);
}

static gz_tree_def check_def(lua_State *L, gz_tree_kind kind) {
    static const char *const options[] = {"min", "max", "max_depth", "min_size", "capacity", NULL};
    gz_lua_check_options(L, 1, options);
    gz_vec3 min = corner_option(L, "min");
    gz_tree_def def = gz_tree_default(kind, ordered_box(L, min, corner_option(L, "max")));
    if (gz_lua_option(L, 1, "max_depth"))
        def.max_depth = (uint32_t)gz_lua_check_integer(L, -1, "max_depth", 0, GZ_MAX_TREE_DEPTH);
    if (gz_lua_option(L, 1, "min_size")) def.min_size = gz_lua_check_size(L, -1, "min_size");
    if (gz_lua_option(L, 1, "capacity"))
        def.capacity = (uint32_t)gz_lua_check_integer(L, -1, "capacity", 1, GZ_MAX_TREE_ITEMS);
    return def;
}

gz_status gz_lua_push_tree(lua_State *L, gz_tree_def def) {
    tree_object *object = gz_lua_new(L, &gz_lua_tree_type);
    for (int value = GZ_TREE_HANDLES; value <= GZ_TREE_ITEMS; value++) {
        lua_newtable(L);
        lua_setiuservalue(L, -2, value);
    }
    object->allocator.resize = lua_getallocf(L, &object->allocator.user);
    def.allocator = &object->allocator;
    return gz_tree_create(&def, &object->tree);
}

static int new_tree(lua_State *L, gz_tree_kind kind) {
    gz_status status = gz_lua_push_tree(L, check_def(L, kind));
    if (status == GZ_BAD_SIZE)
        gz_lua_bad(L, "max", "it must exceed min in %s",
                   kind == GZ_OCTREE ? "x, y and z" : "x and z");
    gz_lua_check_status(L, status, "options");
    return 1;
}

int gz_lua_quadtree(lua_State *L) { return new_tree(L, GZ_QUADTREE); }
int gz_lua_octree(lua_State *L) { return new_tree(L, GZ_OCTREE); }

static int l_gc(lua_State *L) {
    tree_object *object = gz_lua_check(L, 1, &gz_lua_tree_type);
    gz_tree_destroy(object->tree);
    object->tree = NULL;
    return 0;
}

static int l_length(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)gz_tree_count(gz_lua_check_tree(L, 1)));
    return 1;
}

// The handle of the item at index 2, which is null if the tree at index 1 does not hold it.
static gz_item handle_of_item(lua_State *L) {
    if (lua_isnoneornil(L, 2)) gz_lua_expected(L, 2, "item", "a value");
    lua_getiuservalue(L, 1, GZ_TREE_HANDLES);
    lua_pushvalue(L, 2);
    lua_rawget(L, -2);
    uint64_t bits = (uint64_t)lua_tointeger(L, -1);
    lua_pop(L, 2);
    return (gz_item){(uint32_t)bits, (uint32_t)(bits >> 32)};
}

static void set_handle(lua_State *L, int handles, gz_item handle) {
    lua_pushvalue(L, 2);
    lua_pushinteger(L, gz_lua_pack_item(handle));
    lua_rawset(L, handles);
}

static int l_insert(lua_State *L) {
    gz_aabb box = check_box(L, 3);
    gz_tree *tree = gz_lua_check_tree(L, 1);
    if (handle_of_item(L).slot) gz_lua_bad(L, "item", "it is in the tree already; use update");
    if (!lua_rawequal(L, 2, 2)) gz_lua_bad(L, "item", "it is NaN");
    lua_getiuservalue(L, 1, GZ_TREE_HANDLES);
    lua_getiuservalue(L, 1, GZ_TREE_ITEMS);
    int items = lua_gettop(L), handles = items - 1;

    // Both tables make room first, since they may raise an error and the tree cannot undo.
    lua_Integer newest_slot = (lua_Integer)gz_tree_count(tree) + 1;
    if (lua_rawgeti(L, items, newest_slot) == LUA_TNIL) {
        lua_pushboolean(L, false);
        lua_rawseti(L, items, newest_slot);
    }
    gz_item handle = {0};
    set_handle(L, handles, handle);

    gz_lua_check_status(L, gz_tree_insert(tree, box, &handle), "item");
    set_handle(L, handles, handle);
    lua_pushvalue(L, 2);
    lua_rawseti(L, items, handle.slot);
    return 0;
}

static int l_update(lua_State *L) {
    gz_aabb box = check_box(L, 3);
    gz_tree *tree = gz_lua_check_tree(L, 1);
    gz_item handle = handle_of_item(L);
    if (!handle.slot) gz_lua_bad(L, "item", "it is not in the tree; use insert");
    gz_lua_check_status(L, gz_tree_update(tree, handle, box), "item");
    return 0;
}

static int l_remove(lua_State *L) {
    gz_tree *tree = gz_lua_check_tree(L, 1);
    gz_item handle = handle_of_item(L);
    bool removed = gz_tree_remove(tree, handle) == GZ_OK;
    if (removed) {
        lua_getiuservalue(L, 1, GZ_TREE_HANDLES);
        lua_pushvalue(L, 2);
        lua_pushnil(L);
        lua_rawset(L, -3);
        lua_getiuservalue(L, 1, GZ_TREE_ITEMS);
        lua_pushboolean(L, false);
        lua_rawseti(L, -2, handle.slot);
    }
    lua_pushboolean(L, removed);
    return 1;
}

static int l_bounds(lua_State *L) {
    gz_tree *tree = gz_lua_check_tree(L, 1);
    gz_aabb box;
    if (gz_tree_get(tree, handle_of_item(L), &box) != GZ_OK) {
        lua_pushnil(L);
        return 1;
    }
    gz_lua_push_vec3(L, box.min);
    gz_lua_push_vec3(L, box.max);
    return 2;
}

// Each of these reads its arguments from `arg` on, and asks the tree at index 1.
typedef gz_status (*question)(lua_State *L, int arg, gz_item_list *found);

static gz_status ask_box(lua_State *L, int arg, gz_item_list *found) {
    gz_aabb box = check_box(L, arg);
    return gz_tree_query(gz_lua_check_tree(L, 1), box, found);
}

static gz_status ask_frustum(lua_State *L, int arg, gz_item_list *found) {
    gz_frustum frustum = gz_lua_check_frustum(L, arg, "view");
    return gz_tree_visible(gz_lua_check_tree(L, 1), &frustum, found);
}

static gz_status ask_ray(lua_State *L, int arg, gz_item_list *found) {
    gz_ray ray = gz_lua_take_ray(L, &arg);
    if (!lua_isnoneornil(L, arg)) gz_lua_expected(L, arg, "max_distance", "a number");
    return gz_tree_query_ray(gz_lua_check_tree(L, 1), &ray, found);
}

// No finalizer can run between asking and filling the array, so the list stays good.
static int answer_into(lua_State *L, question ask) {
    gz_lua_check(L, 1, &gz_lua_tree_type);
    gz_lua_check_table(L, 2, "array");
    gz_item_list found;
    gz_lua_check_status(L, ask(L, 3, &found), NULL);
    lua_getiuservalue(L, 1, GZ_TREE_ITEMS);
    for (size_t i = 0; i < found.count; i++) {
        lua_rawgeti(L, -1, found.items[i].slot);
        lua_rawseti(L, 2, (lua_Integer)i + 1);
    }
    gz_lua_truncate(L, 2, (lua_Integer)found.count);
    lua_settop(L, 2);
    return 1;
}

static int answer(lua_State *L, question ask) {
    gz_lua_check(L, 1, &gz_lua_tree_type);
    lua_createtable(L, 4, 0);
    lua_insert(L, 2);
    return answer_into(L, ask);
}

static int l_query(lua_State *L) { return answer(L, ask_box); }
static int l_query_into(lua_State *L) { return answer_into(L, ask_box); }
static int l_visible(lua_State *L) { return answer(L, ask_frustum); }
static int l_visible_into(lua_State *L) { return answer_into(L, ask_frustum); }
static int l_query_ray(lua_State *L) { return answer(L, ask_ray); }
static int l_query_ray_into(lua_State *L) { return answer_into(L, ask_ray); }

// Pushes an array of those among `list` that the tree at index 1 still holds.
static void push_remaining_items(lua_State *L, gz_item_list list) {
    lua_createtable(L, (int)list.count, 0);
    gz_tree *tree = gz_lua_check_tree(L, 1);
    lua_getiuservalue(L, 1, GZ_TREE_ITEMS);
    lua_Integer count = 0;
    for (size_t i = 0; i < list.count; i++) {
        gz_aabb box;
        if (gz_tree_get(tree, list.items[i], &box) != GZ_OK) continue;
        lua_rawgeti(L, -1, list.items[i].slot);
        lua_rawseti(L, -3, ++count);
    }
    lua_pop(L, 1);
}

static int l_next_node(lua_State *L) {
    node_snapshot *snapshot = lua_touserdata(L, lua_upvalueindex(2));
    if (snapshot->next == snapshot->count) return 0;
    gz_tree_node node = snapshot->nodes[snapshot->next++];
    lua_settop(L, 0);
    lua_pushvalue(L, lua_upvalueindex(1));
    gz_lua_push_node(L, node.bounds, node.depth, node.leaf);
    lua_pushinteger(L, node.total);
    lua_setfield(L, -2, "total");
    push_remaining_items(L, node.items);
    lua_setfield(L, -2, "items");
    return 1;
}

static void copy_nodes(node_snapshot *snapshot, gz_tree_node_list nodes) {
    *snapshot = (node_snapshot){.count = nodes.count};
    gz_item *items = (gz_item *)(snapshot->nodes + nodes.count);
    for (size_t i = 0; i < nodes.count; i++) {
        gz_item_list own = nodes.items[i].items;
        snapshot->nodes[i] = nodes.items[i];
        snapshot->nodes[i].items.items = memcpy(items, own.items, own.count * sizeof *items);
        items += own.count;
    }
}

static int l_nodes(lua_State *L) {
    uint32_t depth = GZ_MAX_TREE_DEPTH;
    if (!lua_isnoneornil(L, 2)) depth = (uint32_t)gz_lua_check_integer(L, 2, "depth", 0, INT32_MAX);
    // Making room may run a finalizer that changes the tree, so ask again afterwards.
    for (size_t room = 0;;) {
        gz_tree *tree = gz_lua_check_tree(L, 1);
        gz_tree_node_list nodes;
        gz_lua_check_status(L, gz_tree_nodes(tree, depth, &nodes), NULL);
        size_t needed = sizeof(node_snapshot) + nodes.count * sizeof(gz_tree_node);
        for (size_t i = 0; i < nodes.count; i++)
            needed += nodes.items[i].items.count * sizeof(gz_item);
        if (needed <= room) {
            copy_nodes(lua_touserdata(L, 2), nodes);
            break;
        }
        lua_settop(L, 1);
        room = needed;
        gz_lua_scratch(L, room, 1);
    }
    lua_pushcclosure(L, l_next_node, 2);
    return 1;
}

static const luaL_Reg methods[] = {
    {"insert", l_insert},       {"update", l_update},
    {"remove", l_remove},       {"bounds", l_bounds},
    {"query", l_query},         {"query_into", l_query_into},
    {"visible", l_visible},     {"visible_into", l_visible_into},
    {"query_ray", l_query_ray}, {"query_ray_into", l_query_ray_into},
    {"nodes", l_nodes},         {0},
};

const gz_lua_type gz_lua_tree_type = {
    .name = "tree",
    .size = sizeof(tree_object),
    .user_values = GZ_TREE_ITEMS,
    .methods = methods,
    .metamethods = (const luaL_Reg[]){{"__len", l_length}, {"__gc", l_gc}, {0}},
};
