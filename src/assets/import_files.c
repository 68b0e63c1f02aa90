// Serves assimp's reads from the load, which so learns of every file that a model depends on.
#include "assets/import.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>

#include <string.h>

typedef struct stream {
    struct aiFile base;
    gz_bytes bytes;
    size_t at;
} stream;

static size_t tell(struct aiFile *file) { return ((stream *)file)->at; }

static size_t size_of(struct aiFile *file) { return ((stream *)file)->bytes.size; }

static size_t read_items(struct aiFile *file, char *out, size_t size, size_t count) {
    stream *from = (stream *)file;
    size_t left = size ? (from->bytes.size - from->at) / size : 0;
    if (count > left) count = left;
    if (count > 0) memcpy(out, from->bytes.data + from->at, size * count);
    from->at += size * count;
    return count;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    if (origin != aiOrigin_SET) offset += origin == aiOrigin_CUR ? tell(file) : size_of(file);
    if (offset > size_of(file)) return aiReturn_FAILURE;
    ((stream *)file)->at = offset;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_stream(struct aiFileIO *io, const char *path, const char *mode) {
    (void)mode;
    gz_load *load = (gz_load *)io->UserData;
    gz_file *file = gz_load_file(load, path, SIZE_MAX);
    stream *opened = file ? gz_allocate(load->allocator, sizeof *opened) : NULL;
    if (!opened) return NULL;
    if (gz_has_extension(path, ".mtl")) gz_import_tidy(file);
    opened->base = (struct aiFile){
        .ReadProc = read_items, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek};
    opened->bytes = file->bytes;
    return &opened->base;
}

static void close_stream(struct aiFileIO *io, struct aiFile *file) {
    gz_free(((gz_load *)io->UserData)->allocator, file, sizeof(stream));
}

/// assimp looks for a material library under several names, so only finding none is worth a word.
static bool warn_of_lost_library(gz_load *load) {
    const gz_file *lost = NULL;
    for (size_t i = 1; i < load->files.count; i++) {
        if (!load->files.items[i].error) return true;
        if (!lost) lost = &load->files.items[i];
    }
    if (!lost) return true;
    gz_load_fail(load, "%s", strerror(lost->error));
    return gz_load_go_without(load, lost->path);
}

const struct aiScene *gz_import_parse(gz_load *load) {
    struct aiFileIO io = {open_stream, close_stream, (aiUserData)load};
    const struct aiScene *scene = aiImportFileEx(load->path, 0, &io);
    if (!scene) {
        const char *cause = aiGetErrorString();
        if (!*cause || strstr(cause, "No suitable reader"))
            cause = "it is damaged, or is not of the format and version that its name suggests";
        gz_load_fail(load, "%s", cause);
    } else if (!warn_of_lost_library(load)) {
        aiReleaseImport(scene);
        return NULL;
    }
    return scene;
}
