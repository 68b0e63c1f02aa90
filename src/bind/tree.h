// What the files of the tree userdata share.
#ifndef GZ_BIND_TREE_H
#define GZ_BIND_TREE_H

#include "bind/object.h"

#include <graze/tree.h>

/// The user values: each item's handle, and each slot's item. A free slot holds false.
enum { GZ_TREE_HANDLES = 1, GZ_TREE_ITEMS };

extern const gz_lua_type gz_lua_tree_type;

gz_tree *gz_lua_check_tree(lua_State *L, int index);

/// Pushes an empty tree, which is of no use unless this returns GZ_OK.
gz_status gz_lua_push_tree(lua_State *L, gz_tree_def def);

static inline lua_Integer gz_lua_pack_item(gz_item item) {
    return (lua_Integer)((uint64_t)item.generation << 32 | item.slot);
}

#endif
