// What the encoder's files share.
#ifndef GZ_BIND_CODEC_ENCODER_H
#define GZ_BIND_CODEC_ENCODER_H

#include "bind/codec/format.h"

/// The encoder's own places on the stack.
enum {
    GZ_CODEC_NUMBERS = GZ_CODEC_SHARED_SLOTS + 1, ///< Each object to its number.
    GZ_CODEC_KEYS,                                ///< Those of the table being written.
    GZ_CODEC_PRINTS, ///< For each depth, a table of the fingerprints worked out so far.
    GZ_ENCODER_SLOTS = GZ_CODEC_PRINTS,
};

/// Sorts by each member in turn.
typedef struct gz_key {
    uint64_t major, minor;
    const char *text; ///< Of a string, whose length is `length`.
    size_t length;
    lua_Integer place; ///< In GZ_CODEC_KEYS.
} gz_key;

typedef struct gz_encoder {
    gz_codec codec;
    uint32_t writing;             ///< The number of the object whose contents are being written.
    GZ_ARRAY(uint32_t) parents;   ///< For each object, the one in which it was first met.
    GZ_ARRAY(uint32_t) postponed; ///< Tables that have objects for keys.
    GZ_ARRAY(gz_key) keys;
} gz_encoder;

/// Lists, in their fixed order, a table's keys that are booleans, numbers or strings, but for 1 to
/// `length`. @return whether it has keys of other types.
bool gz_list_plain_keys(gz_encoder *encoder, int table, lua_Integer length);

/// Lists those other keys.
void gz_list_object_keys(gz_encoder *encoder, int table);

/// The number of the object at `index`, or 0 if it has none yet.
static inline lua_Integer gz_number_of(lua_State *L, int index) {
    lua_pushvalue(L, index);
    lua_rawget(L, GZ_CODEC_NUMBERS);
    lua_Integer number = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return number;
}

#endif
