// `shape:nodes`, for a mesh.
#include "bind/shape.h"

#include <graze/mesh.h>

typedef struct node_walk {
    lua_Integer depth;
    size_t count;
    gz_mesh_node pending[(GZ_MAX_MESH_CHILDREN - 1) * GZ_MAX_MESH_DEPTH + 1];
} node_walk;

static int push_node(lua_State *L, gz_mesh_node node) {
    lua_createtable(L, 0, 5);
    gz_lua_push_vec3(L, node.bounds.min);
    lua_setfield(L, -2, "min");
    gz_lua_push_vec3(L, node.bounds.max);
    lua_setfield(L, -2, "max");
    lua_pushinteger(L, node.depth);
    lua_setfield(L, -2, "depth");
    lua_pushboolean(L, node.triangle_count > 0);
    lua_setfield(L, -2, "leaf");
    lua_pushinteger(L, node.triangle_count);
    lua_setfield(L, -2, "triangle_count");
    return 1;
}

static int l_next_node(lua_State *L) {
    const gz_shape *mesh = gz_lua_check_shape(L, lua_upvalueindex(1), "self");
    node_walk *walk = lua_touserdata(L, lua_upvalueindex(2));
    if (walk->count == 0) return 0;
    gz_mesh_node node = walk->pending[--walk->count], children[GZ_MAX_MESH_CHILDREN];
    int count = node.depth < walk->depth ? gz_mesh_children(mesh, node, children) : 0;
    while (count > 0) walk->pending[walk->count++] = children[--count];
    return push_node(L, node);
}

int gz_lua_shape_nodes(lua_State *L) {
    const gz_shape *shape = gz_lua_check_shape(L, 1, "self");
    if (gz_shape_kind_of(shape) != GZ_MESH) return gz_lua_terrain_nodes(L);
    gz_mesh_node root = gz_mesh_root(shape);
    lua_Integer depth = GZ_MAX_MESH_DEPTH;
    if (!lua_isnoneornil(L, 2)) depth = gz_lua_check_integer(L, 2, "depth", 0, LUA_MAXINTEGER);
    lua_settop(L, 1);
    node_walk *walk = gz_lua_scratch(L, 1, sizeof *walk);
    *walk = (node_walk){.depth = depth, .count = 1, .pending = {root}};
    lua_pushcclosure(L, l_next_node, 2);
    return 1;
}
