#include "bind/value.h"

#include "bind/body.h"
#include "bind/shape.h"

static bool read_userdata(lua_State *L, const gz_lua_view *view, int index, gz_lua_value *out) {
    const gz_vec3 *vec3 = gz_lua_test(L, index, &gz_lua_vec3_type);
    const gz_quat *quat = gz_lua_test(L, index, &gz_lua_quat_type);
    const gz_shape *shape = gz_lua_test_shape(L, index);
    const gz_lua_proxy *proxy = gz_lua_test(L, index, &gz_lua_body_type);
    if (vec3)
        *out = (gz_lua_value){GZ_VALUE_VEC3, .vec3 = *vec3};
    else if (quat)
        *out = (gz_lua_value){GZ_VALUE_QUAT, .quat = *quat};
    else if (shape)
        *out = (gz_lua_value){GZ_VALUE_SHAPE, .shape = shape};
    else if (proxy && proxy->view == view)
        *out = (gz_lua_value){GZ_VALUE_BODY, .body = gz_lua_body_of(L, proxy)->link};
    else
        return false;
    return true;
}

gz_lua_value gz_lua_to_value(lua_State *L, gz_lua_view *view, int index) {
    gz_lua_value value = {.type = GZ_VALUE_NIL};
    switch (lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return value;
    case LUA_TBOOLEAN: return (gz_lua_value){GZ_VALUE_BOOLEAN, .boolean = lua_toboolean(L, index)};
    case LUA_TNUMBER:
        if (lua_isinteger(L, index))
            return (gz_lua_value){GZ_VALUE_INTEGER, .integer = lua_tointeger(L, index)};
        return (gz_lua_value){GZ_VALUE_NUMBER, .number = lua_tonumber(L, index)};
    case LUA_TSTRING:
        value.type = GZ_VALUE_STRING;
        value.string.bytes = lua_tolstring(L, index, &value.string.length);
        return value;
    default:
        if (read_userdata(L, view, index, &value)) return value;
        return (gz_lua_value){GZ_VALUE_OWNED, .owned = {view, lua_topointer(L, index)}};
    }
}

void gz_lua_push_value(lua_State *L, gz_lua_view *view, const gz_lua_value *value) {
    switch (value->type) {
    case GZ_VALUE_BOOLEAN: lua_pushboolean(L, value->boolean); break;
    case GZ_VALUE_INTEGER: lua_pushinteger(L, value->integer); break;
    case GZ_VALUE_NUMBER: lua_pushnumber(L, value->number); break;
    case GZ_VALUE_STRING: lua_pushlstring(L, value->string.bytes, value->string.length); break;
    case GZ_VALUE_VEC3: gz_lua_push_vec3(L, value->vec3); break;
    case GZ_VALUE_QUAT: gz_lua_push_quat(L, value->quat); break;
    case GZ_VALUE_SHAPE: gz_lua_push_shape(L, value->shape); break;
    case GZ_VALUE_BODY: gz_lua_push_linked(L, view, value->body); break;
    default: lua_pushnil(L); break;
    }
}

void gz_lua_push_owned(lua_State *L, const gz_lua_view *owner, gz_lua_link holder, uint32_t key) {
    if (gz_lua_get_shelved(L, owner, GZ_SHELF_PROXIES, holder.index) == LUA_TNIL) return;
    if (lua_getiuservalue(L, -1, GZ_PROXY_VALUES) == LUA_TTABLE) {
        lua_rawgeti(L, -1, key);
        lua_remove(L, -2);
    }
    lua_remove(L, -2);
}
