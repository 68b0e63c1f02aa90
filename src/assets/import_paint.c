// Colours and textures, from assimp's materials.
#include "assets/import.h"
#include "assets/texture.h"

#include <assimp/material.h>

#include <stdio.h>
#include <string.h>

/// assimp calls one "*" and its number, or in FBX by the name of the file that it came from.
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name) {
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        char number[16];
        snprintf(number, sizeof number, "*%u", i);
        bool named = strcmp(name, number) == 0 ||
                     strcmp(gz_file_name_of(name), gz_file_name_of(texture->mFilename.data)) == 0;
        if (named && texture->mHeight == 0) return texture; // Only an encoded one has no height.
    }
    return NULL;
}

static const gz_texture *read_texture(const gz_importer *importer, const struct aiString *name) {
    gz_load *load = importer->load;
    gz_look *look = importer->data->look;
    const struct aiTexture *embedded = find_embedded(importer->scene, name->data);
    if (embedded)
        return gz_add_texture(load, look,
                              (gz_bytes){(uint8_t *)embedded->pcData, embedded->mWidth});

    const gz_file *file = gz_import_read_beside(importer, name->data);
    // Exporters often write the folder that the picture had on the artist's machine.
    if (!file) file = gz_import_read_beside(importer, gz_file_name_of(name->data));
    return file ? gz_add_texture(load, look, file->bytes) : NULL;
}

static bool find_texture(gz_importer *importer, const struct aiString *name,
                         const gz_texture **out) {
    for (size_t i = 0; i < importer->textures.count; i++) {
        *out = importer->textures.items[i].texture;
        if (strcmp(importer->textures.items[i].name.data, name->data) == 0) return true;
    }
    gz_load *load = importer->load;
    *out = read_texture(importer, name);
    return (*out || gz_load_go_without(load, name->data)) &&
           gz_load_check_memory(
               load, GZ_PUSH(load->allocator, importer->textures, (gz_named_texture){*name, *out}));
}

static bool is_made_up(const struct aiMaterial *material) {
    struct aiString name;
    return aiGetMaterialString(material, AI_MATKEY_NAME, &name) == aiReturn_SUCCESS &&
           strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0;
}

bool gz_import_paint(gz_importer *importer, const struct aiMesh *mesh, gz_paint *out) {
    *out = (gz_paint){.color = {1, 1, 1, 1}};
    if (mesh->mMaterialIndex >= importer->scene->mNumMaterials) return true;
    const struct aiMaterial *material = importer->scene->mMaterials[mesh->mMaterialIndex];

    struct aiString name;
    unsigned channel = 0;
    bool textured = aiGetMaterialTexture(material, aiTextureType_DIFFUSE, 0, &name, NULL, &channel,
                                         NULL, NULL, NULL, NULL) == aiReturn_SUCCESS;
    if (textured && name.length > 0 && channel < AI_MAX_NUMBER_OF_TEXTURECOORDS)
        out->uvs = mesh->mTextureCoords[channel];
    if (out->uvs && !find_texture(importer, &name, &out->texture)) return false;

    // Only glTF multiplies by the colour. Others' exporters leave it grey or black under a texture.
    bool replaced = importer->format != GZ_GLTF && (out->uvs || mesh->mColors[0]);
    if (!replaced && !is_made_up(material))
        aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &out->color);
    return true;
}

static uint8_t to_byte(double level, bool is_linear) {
    if (is_linear) level = level < 0.0031308 ? 12.92 * level : 1.055 * pow(level, 1 / 2.4) - 0.055;
    return (uint8_t)lround(gz_clamp(level, 0, 1) * UINT8_MAX);
}

void gz_import_color(const gz_importer *importer, const struct aiMesh *mesh, const gz_paint *paint,
                     size_t vertex, gz_texel out) {
    struct aiColor4D own = {1, 1, 1, 1};
    if (mesh->mColors[0]) own = mesh->mColors[0][vertex];
    bool is_linear = importer->format == GZ_GLTF;
    out[0] = to_byte(own.r * paint->color.r, is_linear);
    out[1] = to_byte(own.g * paint->color.g, is_linear);
    out[2] = to_byte(own.b * paint->color.b, is_linear);
    out[3] = UINT8_MAX;
}
