// Stands in for the import_*.c files in a build without assimp.
#include "assets/mesh_data.h"

bool gz_import(gz_load *load, gz_mesh_data *data) {
    (void)data;
    return gz_load_fail(load, "this graze was built without assimp, which reads models");
}
