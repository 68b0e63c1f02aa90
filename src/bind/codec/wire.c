// Numbers and references as bytes. Every read is checked against the end of the input.
#include "bind/codec/carrier.h"

#include <string.h>

void gz_codec_damaged(const gz_codec *codec) {
    lua_pushliteral(codec->L, "the data is damaged");
    lua_error(codec->L);
    __builtin_unreachable();
}

void gz_codec_check(const gz_codec *codec, gz_status status) {
    if (status == GZ_NO_MEMORY) gz_lua_fail(codec->L, status, NULL);
    gz_codec_require(codec, status == GZ_OK);
}

void gz_write_bytes(gz_codec *codec, const void *bytes, size_t size) {
    gz_encoding *out = codec->output;
    if (!GZ_RESERVE(out->allocator, out->bytes, out->bytes.count + size))
        gz_lua_fail(codec->L, GZ_NO_MEMORY, NULL);
    if (size) memcpy(out->bytes.items + out->bytes.count, bytes, size);
    out->bytes.count += size;
}

const char *gz_read_bytes(gz_codec *codec, size_t size) {
    gz_codec_require(codec, size <= (size_t)(codec->end - codec->next));
    codec->next += size;
    return codec->next - size;
}

void gz_carry_bytes(gz_codec *codec, void *bytes, size_t size) {
    if (codec->output)
        gz_write_bytes(codec, bytes, size);
    else
        memcpy(bytes, gz_read_bytes(codec, size), size);
}

// Seven bits a byte, lowest first; the top bit says that more follow.
static uint64_t read_integer(gz_codec *codec) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint64_t byte = (unsigned char)*gz_read_bytes(codec, 1);
        value |= (byte & 127) << shift;
        if (byte < 128) return value;
    }
    gz_codec_damaged(codec);
}

static void write_integer(gz_codec *codec, uint64_t value) {
    unsigned char bytes[10];
    size_t size = 0;
    for (; value >= 128; value >>= 7) bytes[size++] = (unsigned char)(value | 128);
    bytes[size++] = (unsigned char)value;
    gz_write_bytes(codec, bytes, size);
}

uint64_t gz_carry_integer(gz_codec *codec, uint64_t value, uint64_t most) {
    if (codec->output) {
        write_integer(codec, value);
    } else {
        value = read_integer(codec);
        gz_codec_require(codec, value <= most);
    }
    return value;
}

bool gz_carry_boolean(gz_codec *codec, bool value) { return gz_carry_integer(codec, value, 1); }

size_t gz_carry_count(gz_codec *codec, size_t count, size_t item_size) {
    return gz_carry_integer(codec, count, (size_t)(codec->end - codec->next) / item_size);
}

double gz_carry_number(gz_codec *codec, double value) {
    if (codec->mode == GZ_CODEC_HASH && isnan(value)) value = NAN; // Its sign varies by CPU.
    gz_carry_bytes(codec, &value, sizeof value);
    return value;
}

gz_vec3 gz_carry_vector(gz_codec *codec, gz_vec3 v) {
    v.x = gz_carry_number(codec, v.x);
    v.y = gz_carry_number(codec, v.y);
    v.z = gz_carry_number(codec, v.z);
    return v;
}

gz_vec3 gz_carry_point(gz_codec *codec, gz_vec3 point) {
    gz_carry_bytes(codec, &point, sizeof point);
    gz_codec_require(codec, codec->output || gz_in_range(point));
    return point;
}

gz_quat gz_carry_rotation(gz_codec *codec, gz_quat rotation) {
    gz_carry_bytes(codec, &rotation, sizeof rotation);
    gz_vec3 axis = gz_v3(rotation.x, rotation.y, rotation.z);
    double error = fabs(gz_dot(axis, axis) + rotation.w * rotation.w - 1);
    gz_codec_require(codec, codec->output || error < 1e-3);
    return rotation;
}

gz_pose gz_carry_pose(gz_codec *codec, gz_pose pose) {
    pose.position = gz_carry_point(codec, pose.position);
    pose.rotation = gz_carry_rotation(codec, pose.rotation);
    return pose;
}

gz_aabb gz_carry_box(gz_codec *codec, gz_aabb box) {
    box.min = gz_carry_point(codec, box.min);
    box.max = gz_carry_point(codec, box.max);
    return box;
}

void gz_write_hold(gz_codec *codec, gz_codec_hold hold) {
    gz_encoding *out = codec->output;
    if (!GZ_PUSH(out->allocator, out->holds, hold)) {
        hold.release(hold.object);
        gz_lua_fail(codec->L, GZ_NO_MEMORY, NULL);
    }
    write_integer(codec, out->holds.count - 1);
}

void *gz_read_hold(gz_codec *codec, void (*release)(void *object)) {
    const gz_encoding *in = codec->encoding;
    uint64_t number = read_integer(codec);
    gz_codec_require(codec, number < in->holds.count && in->holds.items[number].release == release);
    return in->holds.items[number].object;
}

void gz_encoding_release(gz_encoding *encoding) {
    for (size_t i = encoding->holds.count; i-- > 0;)
        encoding->holds.items[i].release(encoding->holds.items[i].object);
    GZ_RELEASE(encoding->allocator, encoding->holds);
    GZ_RELEASE(encoding->allocator, encoding->bytes);
}
