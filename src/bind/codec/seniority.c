// Keeps the order in which objects were made, which a deterministic `pairs` goes by. The decoder
// makes them in another order, so it deals their stamps out again.
#include "bind/birth.h"
#include "bind/body.h"
#include "bind/codec/format.h"

#include <stdlib.h>

typedef struct elder {
    uint64_t birth;
    lua_Integer number;
} elder;

static int compare_births(const void *first, const void *second) {
    const elder *a = first, *b = second;
    return (a->birth > b->birth) - (a->birth < b->birth);
}

// Bodies go by their ids.
static bool push_if_ranked(lua_State *L, lua_Integer number) {
    int type = lua_rawgeti(L, GZ_CODEC_OBJECTS, number);
    return type == LUA_TTABLE || (type == LUA_TUSERDATA && !gz_lua_test(L, -1, &gz_lua_body_type));
}

// Pushes a list of the objects, oldest first.
static elder *push_elders(lua_State *L, size_t *count) {
    lua_Integer total = (lua_Integer)lua_rawlen(L, GZ_CODEC_OBJECTS);
    elder *elders = gz_lua_scratch(L, (size_t)total, sizeof *elders);
    *count = 0;
    for (lua_Integer number = 1; number <= total; number++, lua_pop(L, 1)) {
        if (push_if_ranked(L, number)) elders[(*count)++] = (elder){gz_lua_birth(L, -1), number};
    }
    qsort(elders, *count, sizeof *elders, compare_births);
    return elders;
}

void gz_write_seniority(gz_codec *codec) {
    if (codec->mode == GZ_CODEC_HASH) return;
    if (!gz_lua_is_stamped(codec->L)) {
        gz_carry_count(codec, 0, 1);
        return;
    }
    size_t count;
    const elder *elders = push_elders(codec->L, &count);
    gz_carry_count(codec, count, 1);
    for (size_t i = 0; i < count; i++)
        gz_carry_integer(codec, (uint64_t)elders[i].number, UINT32_MAX);
    lua_pop(codec->L, 1);
}

void gz_read_seniority(gz_codec *codec) {
    lua_State *L = codec->L;
    int top = lua_gettop(L);
    size_t stamp_count = 0, count = gz_carry_count(codec, 0, 1);
    const elder *stamps = gz_lua_is_stamped(L) ? push_elders(L, &stamp_count) : NULL;
    for (size_t i = 0, dealt = 0; i < count; i++, lua_pop(L, 1)) {
        lua_Integer number = (lua_Integer)gz_carry_integer(codec, 0, UINT32_MAX);
        if (push_if_ranked(L, number) && dealt < stamp_count)
            gz_lua_set_birth(L, -1, stamps[dealt++].birth);
    }
    lua_settop(L, top);
}
