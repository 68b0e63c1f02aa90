#include "render/gl_texture.h"

#include <epoxy/gl.h>

#include <stdlib.h>

/// Sends our own halvings, since drivers differ in how they make theirs.
static GLuint *upload(const gz_texture *texture) {
    GLuint *name = malloc(sizeof *name);
    if (!name) return NULL;
    glGenTextures(1, name);
    glBindTexture(GL_TEXTURE_2D, *name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    for (int i = 0; i < texture->level_count; i++) {
        const gz_texture_level *level = &texture->levels[i];
        glTexImage2D(GL_TEXTURE_2D, i, GL_RGB8, (GLsizei)level->width, (GLsizei)level->height, 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, level->texels);
    }
    return name;
}

static void delete_copy(void *name) {
    glDeleteTextures(1, name);
    free(name);
}

gz_cache gz_gl_texture_cache(void) { return (gz_cache){.destroy = delete_copy}; }

bool gz_gl_bind_texture(gz_cache *copies, const gz_texture *texture) {
    gz_cache_key key = {texture->id, 0};
    const GLuint *name = gz_cache_find(copies, key);
    if (!name) name = gz_cache_add(copies, key, upload(texture));
    if (name) glBindTexture(GL_TEXTURE_2D, *name);
    return name;
}
