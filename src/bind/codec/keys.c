// An order for a table's keys that owes nothing to addresses or to the seed of Lua's hash.
//
// A key that is an object goes by its number, if it has been met elsewhere. If not, it goes by a
// fingerprint of what it holds, down to a fixed depth.
#include "base/hash.h"
#include "bind/codec/encoder.h"

#include <stdlib.h>

enum { PRINT_DEPTH = 8 };
enum { BOOLEANS, INTEGERS, FLOATS, STRINGS };

static int compare_keys(const void *left, const void *right) {
    const gz_key *a = left, *b = right;
    if (a->major != b->major) return a->major < b->major ? -1 : 1;
    if (a->minor != b->minor) return a->minor < b->minor ? -1 : 1;
    int order =
        a->text ? memcmp(a->text, b->text, a->length < b->length ? a->length : b->length) : 0;
    return order ? order : (a->length > b->length) - (a->length < b->length);
}

static void sort_keys(gz_encoder *encoder) {
    if (encoder->keys.count > 1)
        qsort(encoder->keys.items, encoder->keys.count, sizeof(gz_key), compare_keys);
}

// Lists the key that lies below its value on the stack.
static void add_key(gz_encoder *encoder, gz_key key) {
    lua_State *L = encoder->codec.L;
    key.place = (lua_Integer)encoder->keys.count + 1;
    if (!GZ_PUSH(encoder->codec.output->allocator, encoder->keys, key))
        gz_lua_fail(L, GZ_NO_MEMORY, NULL);
    lua_pushvalue(L, -2);
    lua_rawseti(L, GZ_CODEC_KEYS, key.place);
}

static bool describe_plain(lua_State *L, int index, gz_key *out) {
    *out = (gz_key){BOOLEANS, .minor = (uint64_t)lua_toboolean(L, index)};
    int type = lua_type(L, index);
    if (type == LUA_TSTRING) {
        out->major = STRINGS;
        out->text = lua_tolstring(L, index, &out->length);
    } else if (lua_isinteger(L, index)) {
        *out = (gz_key){INTEGERS, .minor = (uint64_t)lua_tointeger(L, index)};
    } else if (type == LUA_TNUMBER) {
        double number = lua_tonumber(L, index);
        out->major = FLOATS;
        if (!isnan(number)) memcpy(&out->minor, &number, sizeof number);
    }
    return type == LUA_TSTRING || type == LUA_TNUMBER || type == LUA_TBOOLEAN;
}

bool gz_list_plain_keys(gz_encoder *encoder, int table, lua_Integer length) {
    lua_State *L = encoder->codec.L;
    bool has_others = false;
    encoder->keys.count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        gz_key key;
        if (!describe_plain(L, -2, &key))
            has_others = true;
        else if (key.major != INTEGERS || key.minor - 1 >= (uint64_t)length)
            add_key(encoder, key);
    }
    sort_keys(encoder);
    return has_others;
}

static uint64_t fingerprint(gz_encoder *encoder, int index, int depth);

static uint64_t userdata_print(gz_encoder *encoder, int index) {
    lua_State *L = encoder->codec.L;
    size_t number;
    const gz_carrier *carrier = gz_carrier_of(L, index, &number);
    if (!carrier) return 0;
    if (!carrier->carry) return carrier->fingerprint ? carrier->fingerprint(L, index) : number;

    gz_encoding *out = encoder->codec.output;
    size_t start = out->bytes.count;
    carrier->carry(&encoder->codec, gz_lua_test(L, index, carrier->type));
    size_t size = out->bytes.count - start;
    out->bytes.count = start;
    return gz_hash_bytes(number, out->bytes.items + start, size);
}

// Each table is read once at each depth, however many others share it.
static uint64_t table_print(gz_encoder *encoder, int table, int depth) {
    lua_State *L = encoder->codec.L;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_rawgeti(L, GZ_CODEC_PRINTS, depth);
    int known = lua_gettop(L), key = known + 1, value = known + 2;
    lua_pushvalue(L, table);
    bool is_known = lua_rawget(L, known) != LUA_TNIL;
    uint64_t sum = (uint64_t)lua_tointeger(L, -1);
    if (!is_known) {
        for (; lua_next(L, table); lua_pop(L, 1)) {
            uint64_t of_key = gz_hash_word(1, fingerprint(encoder, key, depth - 1));
            sum += gz_hash_word(of_key, fingerprint(encoder, value, depth - 1));
        }
        lua_pushvalue(L, table);
        lua_pushinteger(L, (lua_Integer)sum);
        lua_rawset(L, known);
    }
    lua_settop(L, known - 1);
    return sum;
}

static uint64_t fingerprint(gz_encoder *encoder, int index, int depth) {
    lua_State *L = encoder->codec.L;
    gz_key plain;
    if (describe_plain(L, index, &plain))
        return gz_hash_bytes(gz_hash_word(plain.major, plain.minor), plain.text, plain.length);
    lua_Integer number = gz_number_of(L, index);
    if (number) return gz_hash_word(STRINGS + 1, (uint64_t)number);
    if (!lua_istable(L, index)) return userdata_print(encoder, index);
    lua_pushvalue(L, index);
    bool is_class = lua_rawget(L, GZ_CODEC_CLASSES) != LUA_TNIL;
    uint64_t print = is_class ? fingerprint(encoder, -1, 0) : 0;
    lua_pop(L, 1);
    return is_class || depth == 0 ? print : table_print(encoder, index, depth);
}

void gz_list_object_keys(gz_encoder *encoder, int table) {
    lua_State *L = encoder->codec.L;
    for (int depth = (int)lua_rawlen(L, GZ_CODEC_PRINTS) + 1; depth <= PRINT_DEPTH; depth++) {
        lua_newtable(L);
        lua_rawseti(L, GZ_CODEC_PRINTS, depth);
    }
    encoder->keys.count = 0;
    int key = lua_gettop(L) + 1;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (describe_plain(L, key, &(gz_key){0})) continue;
        uint64_t of_key = fingerprint(encoder, key, PRINT_DEPTH);
        add_key(encoder, (gz_key){of_key, .minor = fingerprint(encoder, key + 1, PRINT_DEPTH)});
    }
    sort_keys(encoder);
}
