// Quadtrees and octrees in the codec. Their nodes go too, so that queries keep their order.
#include "bind/args.h"
#include "bind/codec/carrier.h"
#include "bind/tree.h"

static gz_tree_def carry_def(gz_codec *codec, gz_tree_def def) {
    def.kind = (gz_tree_kind)gz_carry_integer(codec, def.kind, GZ_OCTREE);
    def.bounds = gz_carry_box(codec, def.bounds);
    def.max_depth = (uint32_t)gz_carry_integer(codec, def.max_depth, GZ_MAX_TREE_DEPTH);
    def.min_size = gz_carry_number(codec, def.min_size);
    def.capacity = (uint32_t)gz_carry_integer(codec, def.capacity, GZ_MAX_TREE_ITEMS);
    return def;
}

static void write_tree(gz_codec *codec, int index) {
    carry_def(codec, gz_tree_def_of(gz_lua_check_tree(codec->L, index)));
}

static void read_tree(gz_codec *codec) {
    gz_codec_check(codec, gz_lua_push_tree(codec->L, carry_def(codec, (gz_tree_def){0})));
}

// The items are gathered first, since writing one may run a finalizer that changes the tree.
static void write_contents(gz_codec *codec, int index) {
    lua_State *L = codec->L;
    lua_getiuservalue(L, index, GZ_TREE_ITEMS);
    lua_newtable(L);
    int listed = lua_gettop(L), items = listed - 1;
    gz_tree *tree = gz_lua_check_tree(L, index);
    gz_tree_node_list nodes;
    gz_lua_check_status(L, gz_tree_nodes(tree, GZ_MAX_TREE_DEPTH, &nodes), NULL);
    gz_carry_count(codec, nodes.count, 2);
    for (size_t i = 0; i < nodes.count; i++) {
        gz_carry_boolean(codec, nodes.items[i].leaf);
        gz_carry_count(codec, nodes.items[i].items.count, sizeof(gz_aabb));
    }
    lua_Integer count = 0;
    for (const gz_tree_node *node = nodes.items; node < nodes.items + nodes.count; node++) {
        for (size_t i = 0; i < node->items.count; i++) {
            gz_aabb box;
            gz_tree_get(tree, node->items.items[i], &box);
            gz_carry_box(codec, box);
            lua_rawgeti(L, items, node->items.items[i].slot);
            lua_rawseti(L, listed, ++count);
        }
    }
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, listed, i);
        gz_write_top(codec);
    }
}

static void read_items(gz_codec *codec, int index, gz_item_list list) {
    lua_State *L = codec->L;
    lua_getiuservalue(L, index, GZ_TREE_HANDLES);
    lua_getiuservalue(L, index, GZ_TREE_ITEMS);
    int items = lua_gettop(L), handles = items - 1;
    for (size_t i = 0; i < list.count; i++) {
        gz_codec_require(codec, gz_read_value(codec) != LUA_TNIL && lua_rawequal(L, -1, -1));
        lua_pushvalue(L, -1);
        lua_rawseti(L, items, list.items[i].slot);
        lua_pushinteger(L, gz_lua_pack_item(list.items[i]));
        lua_rawset(L, handles);
    }
}

static void read_contents(gz_codec *codec, int index) {
    lua_State *L = codec->L;
    size_t node_count = gz_carry_count(codec, 0, 2), total = 0;
    gz_tree_node *nodes = gz_lua_scratch(L, node_count, sizeof *nodes);
    for (size_t i = 0; i < node_count; i++) {
        nodes[i] = (gz_tree_node){.leaf = gz_carry_boolean(codec, false)};
        total += nodes[i].items.count = gz_carry_count(codec, 0, sizeof(gz_aabb));
    }
    gz_codec_require(codec, total <= (size_t)(codec->end - codec->next) / sizeof(gz_aabb));
    gz_aabb *boxes = gz_lua_scratch(L, total, sizeof *boxes);
    gz_item *handles = gz_lua_scratch(L, total, sizeof *handles);
    for (size_t i = 0; i < total; i++) boxes[i] = gz_carry_box(codec, (gz_aabb){.min.x = 0});
    gz_codec_check(codec, gz_tree_refill(gz_lua_check_tree(L, index),
                                         (gz_tree_node_list){nodes, node_count}, boxes, handles));
    read_items(codec, index, (gz_item_list){handles, total});
}

const gz_carrier gz_tree_carrier = {&gz_lua_tree_type, .write = write_tree, .read = read_tree,
                                    .write_contents = write_contents,
                                    .read_contents = read_contents};
