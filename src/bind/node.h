// What the nodes of every kind of tree have in common.
#ifndef GZ_BIND_NODE_H
#define GZ_BIND_NODE_H

#include "bind/vector.h"

/// Pushes a table, with room for two more fields.
static inline void gz_lua_push_node(lua_State *L, gz_aabb bounds, uint32_t depth, bool leaf) {
    lua_createtable(L, 0, 6);
    gz_lua_push_vec3(L, bounds.min);
    lua_setfield(L, -2, "min");
    gz_lua_push_vec3(L, bounds.max);
    lua_setfield(L, -2, "max");
    lua_pushinteger(L, depth);
    lua_setfield(L, -2, "depth");
    lua_pushboolean(L, leaf);
    lua_setfield(L, -2, "leaf");
}

#endif
