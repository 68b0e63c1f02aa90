// A model in memory: what the reader of any format fills in.
#ifndef GZ_ASSETS_MESH_DATA_H
#define GZ_ASSETS_MESH_DATA_H

#include "assets/load.h"
#include "geometry/look.h"

typedef struct gz_position {
    float x, y, z;
} gz_position;

typedef struct gz_mesh_data {
    GZ_ARRAY(gz_position) positions; ///< One for each of the look's vertices.
    gz_look *look;                   ///< Its indices serve both.
} gz_mesh_data;

/// Makes room in empty data for all that the model holds, or refuses it as too large or empty.
bool gz_mesh_data_reserve(gz_load *load, gz_mesh_data *data, size_t vertices, size_t triangles);

/// Says how the triangles added since the last call are drawn.
bool gz_mesh_data_end_run(gz_load *load, gz_mesh_data *data, const gz_texture *texture,
                          bool smooth);

/// Refuses a count past the limit, for a reader that learns it early.
bool gz_check_triangle_count(gz_load *load, uint64_t triangles);

/// Reads `load->path` with assimp.
bool gz_import(gz_load *load, gz_mesh_data *data);

#endif
