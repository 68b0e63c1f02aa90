// Looks at a model file before assimp does, which would take memory for whatever a header claims,
// and gives a wrong mesh for some files that it should refuse.
#include "assets/import.h"

#include <stdlib.h>
#include <string.h>

enum { HEAD_BYTES = 1 << 16, STL_COUNT_AT = 80, STL_HEADER_BYTES = 84, STL_TRIANGLE_BYTES = 50 };

static bool find_format(gz_importer *importer) {
    static const struct {
        const char *extension;
        gz_format format;
    } formats[] = {{".obj", GZ_OBJ}, {".gltf", GZ_GLTF}, {".glb", GZ_GLTF},
                   {".stl", GZ_STL}, {".ply", GZ_PLY},   {".fbx", GZ_FBX}};
    for (size_t i = 0; i < GZ_COUNT_OF(formats); i++) {
        importer->format = formats[i].format;
        if (gz_has_extension(importer->load->path, formats[i].extension)) return true;
    }
    return gz_load_fail(importer->load,
                        "a model's name must end in .obj, .gltf, .glb, .stl, .ply or .fbx");
}

void gz_import_tidy(gz_file *file) {
    uint8_t *text = file->bytes.data, *to = text;
    const uint8_t *from = text, *end = text + file->bytes.size;
    from += gz_byte_order_mark_size(file->bytes);
    for (bool line_is_empty = true; from < end; from++) {
        uint8_t letter = *from == '\r' ? '\n' : *from;
        if (line_is_empty && (letter == ' ' || letter == '\t' || letter == '\n')) continue;
        line_is_empty = letter == '\n';
        *to++ = letter;
    }
    *to = '\0';
    file->bytes.size = (size_t)(to - text);
}

static bool screen_binary_stl(gz_load *load, const gz_file *head) {
    if (head->length < STL_HEADER_BYTES) return gz_load_fail(load, "the file ends too soon");
    uint64_t count = 0;
    for (int i = 3; i >= 0; i--) count = count << 8 | head->bytes.data[STL_COUNT_AT + i];
    if (!gz_check_triangle_count(load, count)) return false;
    return head->length == STL_HEADER_BYTES + STL_TRIANGLE_BYTES * count ||
           gz_load_fail(load, "its header counts %zu triangles, which is not what it holds",
                        (size_t)count);
}

/// The size of the PLY type that `name` starts with.
static size_t ply_type_size(const char *name) {
    static const struct {
        const char *name;
        size_t size;
    } types[] = {{"char", 1},  {"int8", 1},   {"short", 2},
                 {"int16", 2}, {"double", 8}, {"float64", 8}};
    name += *name == 'u';
    for (size_t i = 0; i < GZ_COUNT_OF(types); i++)
        if (strncmp(name, types[i].name, strlen(types[i].name)) == 0) return types[i].size;
    return 4;
}

/// Returns what follows `word` and its spaces, or NULL if `text` starts otherwise.
static const char *after(const char *text, const char *word) {
    size_t length = strlen(word);
    return strncmp(text, word, length) == 0 ? text + length + strspn(text + length, " \t") : NULL;
}

static const char *after_word(const char *text) {
    return after(text + strcspn(text, " \t\r\n"), "");
}

/// What a PLY header promises, in doubles so that no count can overflow.
typedef struct ply_header {
    double faces, elements, least_bytes;
    const char *body; ///< NULL if the header does not end.
} ply_header;

static double least_property_bytes(const char *type) {
    const char *list = after(type, "list");
    if (!list) return (double)ply_type_size(type);
    const char *item = after_word(list);
    size_t least_items = after(after_word(item), "vertex_ind") ? 3 : 0;
    return (double)(ply_type_size(list) + least_items * ply_type_size(item));
}

static ply_header read_ply_header(const char *line) {
    ply_header header = {0};
    for (double count = 0; *line && !header.body; line += strspn(line, "\r\n \t")) {
        const char *element = after(line, "element"), *property = after(line, "property");
        bool is_last = after(line, "end_header");
        line += strcspn(line, "\r\n");
        if (element) {
            count = (double)strtoull(after_word(element), NULL, 10);
            header.elements += count;
            if (after(element, "face")) header.faces = count;
        }
        if (property) header.least_bytes += count * least_property_bytes(property);
        if (is_last) header.body = line;
    }
    return header;
}

static size_t count_lines_after(const char *text) {
    size_t count = 0;
    for (; *text; text++) count += text[0] == '\n' && text[1];
    return count;
}

/// `file` is the head of a binary file, or the whole of a tidied text.
static bool screen_ply(gz_load *load, const gz_file *file, bool is_text) {
    const char *start = (const char *)file->bytes.data;
    ply_header header = read_ply_header(start);
    if (!header.body) return gz_load_fail(load, "it has no whole PLY header");
    if (!gz_check_triangle_count(load, (uint64_t)gz_min(header.faces, 1e18))) return false;
    if (header.faces == 0 && !strstr(start, "tristrips"))
        return gz_load_fail(load, "it has no triangles");
    bool whole = is_text
                     ? (double)count_lines_after(header.body) >= header.elements
                     : (double)file->length > (double)(header.body - start) + header.least_bytes;
    return whole || gz_load_fail(load, "the file ends too soon for what its header counts");
}

static bool holds_text(gz_format format, gz_bytes head) {
    if (format == GZ_PLY) return !strstr((const char *)head.data, "_endian");
    return format == GZ_OBJ || !memchr(head.data, 0, head.size);
}

bool gz_import_screen(gz_importer *importer) {
    gz_load *load = importer->load;
    gz_file *file = gz_load_file(load, load->path, HEAD_BYTES);
    if (!file || !find_format(importer)) return false;
    if (file->length == 0) return gz_load_fail(load, "the file is empty");
    if (gz_bytes_start_with(file->bytes, "\xFF\xFE") ||
        gz_bytes_start_with(file->bytes, "\xFE\xFF"))
        return gz_load_fail(load, "it is UTF-16 or UTF-32; save it as UTF-8");
    if (gz_bytes_start_with(file->bytes, "version https://git-lfs"))
        return gz_load_fail(load, "it is a Git LFS pointer; fetch the model with 'git lfs pull'");

    bool is_text = holds_text(importer->format, file->bytes);
    if (is_text) {
        file = gz_load_file(load, load->path, SIZE_MAX);
        if (!file) return false;
        if (importer->format == GZ_OBJ) return gz_import_respell_obj(load, file);
        gz_import_tidy(file);
    }
    if (importer->format == GZ_PLY) return screen_ply(load, file, is_text);
    if (importer->format != GZ_STL) return true;
    if (!is_text) return screen_binary_stl(load, file);
    return strstr((const char *)file->bytes.data, "endsolid") ||
           gz_load_fail(load, "it has no 'endsolid', so it is cut short or is not an STL file");
}
