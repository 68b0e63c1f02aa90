// A mesh's colours, normals and textures in a file.
#ifndef GZ_BIND_CODEC_LOOK_CARRIER_H
#define GZ_BIND_CODEC_LOOK_CARRIER_H

#include "bind/codec/format.h"

void gz_write_look_of(gz_codec *codec, const gz_shape *shape);

/// Gives a new mesh the look that was written for it, if any.
void gz_read_look_of(gz_codec *codec, gz_shape *mesh);

#endif
