#ifndef GZ_ASSETS_TEXTURE_H
#define GZ_ASSETS_TEXTURE_H

#include "assets/load.h"
#include "geometry/look.h"

/// Decodes a PNG or JPEG into a texture that `look` owns. NULL on failure.
const gz_texture *gz_add_texture(gz_load *load, gz_look *look, gz_bytes encoded);

#endif
