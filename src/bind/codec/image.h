// A world at one moment, with the plain fields of its live bodies.
#ifndef GZ_BIND_CODEC_IMAGE_H
#define GZ_BIND_CODEC_IMAGE_H

#include "bind/body.h"

#include <graze/snapshot.h>

/// It counts its world, and each record that is the `user` of one of its bodies.
typedef struct gz_image {
    gz_lua_world *world;
    gz_snapshot core;
    GZ_ARRAY(uint64_t) words;          ///< For each live body, a head and then its fields, packed.
    GZ_ARRAY(const gz_shape *) shapes; ///< Those in fields.
    GZ_ARRAY(gz_lua_link) unfinished;  ///< The bodies that have more to them than it holds.
} gz_image;

/// NULL when out of memory.
gz_image *gz_image_create(gz_lua_world *world);
void gz_image_destroy(void *object);

/// Whether an image holds such a value. It has no tables, and no body that has been removed.
static inline bool gz_image_holds(const gz_lua_world *world, const gz_lua_value *value) {
    if (value->type != GZ_VALUE_BODY) return value->type != GZ_VALUE_OWNED;
    const gz_lua_body *other = gz_lua_follow(world, value->body);
    return other && other->in_use;
}

/// Gives the world's live bodies the image's fields, and no others but those of other states.
void gz_image_restore_fields(lua_State *L, gz_lua_view *view, const gz_image *image);

/// Removes a body's fields, but for those of other states.
void gz_clear_fields(lua_State *L, gz_lua_view *view, gz_lua_link link);

/// Restores the core, and has records and userdata follow it. The caller must count the records.
void gz_restore_bodies(lua_State *L, gz_lua_view *view, const gz_snapshot *snapshot);

#endif
