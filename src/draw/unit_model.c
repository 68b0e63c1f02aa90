// The meshes that every sphere, capsule, cylinder, box, triangle and line is an instance of.
#include "draw/model.h"

/// Segments round a circle. Each is a multiple of 4, so that there is an equator.
static const uint32_t segments_at[GZ_DETAIL_LEVELS] = {4, 8, 12, 16, 24, 36, 48, 60, 72};

/// Vertices in rings of latitude, from the top. A capsule has its equator twice.
typedef struct globe {
    gz_model *model;
    uint32_t segments, rings;
    bool split;
} globe;

int gz_detail_for(double radius) {
    // A polygon of n sides strays from its circle by r * pi^2 / (2 n^2): here 0.35 at most.
    int detail = 0;
    while (detail < GZ_DETAIL_LEVELS - 1 && segments_at[detail] * segments_at[detail] < 14 * radius)
        detail++;
    return detail;
}

static bool is_pole(const globe *g, uint32_t ring) { return ring == 0 || ring == g->rings - 1; }

/// How many segments a ring lies from the top.
static uint32_t latitude_of(const globe *g, uint32_t ring) {
    return ring - (g->split && ring > g->segments / 4);
}

static uint32_t globe_vertex(const globe *g, uint32_t ring, uint32_t segment) {
    if (ring == 0) return 0;
    return 1 + (ring - 1) * g->segments + (is_pole(g, ring) ? 0 : segment % g->segments);
}

static void add_globe_vertices(const globe *g) {
    double step = 2 * GZ_PI / g->segments;
    for (uint32_t ring = 0; ring < g->rings; ring++) {
        gz_vec3 center = gz_v3(0, !g->split ? 0 : ring <= g->segments / 4 ? 1 : -1, 0);
        double across, up;
        gz_sin_cos(latitude_of(g, ring) * step, &across, &up);
        for (uint32_t i = 0; i < (is_pole(g, ring) ? 1 : g->segments); i++) {
            double x, z;
            gz_sin_cos(i * step, &x, &z);
            gz_model_add_vertex(g->model, center, gz_v3(x * across, up, z * across));
        }
    }
}

static void add_globe_triangles(const globe *g) {
    for (uint32_t ring = 0; ring + 1 < g->rings; ring++) {
        for (uint32_t i = 0; i < g->segments; i++) {
            uint32_t a = globe_vertex(g, ring, i), b = globe_vertex(g, ring + 1, i);
            uint32_t c = globe_vertex(g, ring + 1, i + 1), d = globe_vertex(g, ring, i + 1);
            if (b != c) gz_model_add_triangle(g->model, a, b, c);
            if (a != d) gz_model_add_triangle(g->model, a, c, d);
        }
    }
}

/// Meridians and parallels every 30 degrees, or every 90 on a globe too small to show them.
static void add_globe_lines(const globe *g) {
    uint32_t gap = g->segments / (g->segments >= 24 ? 12 : 4);
    for (uint32_t ring = 0; ring + 1 < g->rings; ring++) {
        bool is_parallel = ring > 0 && latitude_of(g, ring) % gap == 0;
        for (uint32_t i = 0; i < g->segments; i++) {
            uint32_t here = globe_vertex(g, ring, i);
            if (i % gap == 0) gz_model_add_line(g->model, here, globe_vertex(g, ring + 1, i));
            if (is_parallel) gz_model_add_line(g->model, here, globe_vertex(g, ring, i + 1));
        }
    }
}

static gz_model *make_globe(const gz_allocator *allocator, uint32_t segments, bool split,
                            bool wire) {
    globe g = {.segments = segments, .rings = segments / 2 + 1 + split, .split = split};
    size_t vertices = 2 + (size_t)(g.rings - 2) * segments;
    g.model =
        gz_model_create(allocator, wire ? GZ_LINES : GZ_CLOSED_TRIANGLES, vertices, 6 * vertices);
    if (!g.model) return NULL;
    add_globe_vertices(&g);
    (wire ? add_globe_lines : add_globe_triangles)(&g);
    return g.model;
}

static gz_vec3 on_circle(uint32_t step, uint32_t segments) {
    gz_vec3 point = {0};
    gz_sin_cos(step * 2 * GZ_PI / segments, &point.x, &point.z);
    return point;
}

// Each segment has four vertices: at the top and bottom of the side, then of the caps.
static gz_model *make_cylinder(const gz_allocator *allocator, uint32_t segments, bool wire) {
    gz_model *model = gz_model_create(allocator, wire ? GZ_LINES : GZ_CLOSED_TRIANGLES,
                                      4 * (size_t)segments, 12 * (size_t)segments);
    for (uint32_t i = 0; model && i < segments; i++) {
        gz_vec3 out = on_circle(i, segments);
        for (int k = 0; k < 4; k++) {
            gz_vec3 end = gz_v3(0, k % 2 ? -1 : 1, 0);
            gz_model_add_vertex(model, gz_add(out, end), k < 2 ? out : end);
        }
        uint32_t here = 4 * i, next = 4 * ((i + 1) % segments);
        if (wire) {
            gz_model_add_line(model, here, next);
            gz_model_add_line(model, here + 1, next + 1);
            if (i % (segments / (segments >= 24 ? 12 : 4)) == 0)
                gz_model_add_line(model, here, here + 1);
            continue;
        }
        gz_model_add_triangle(model, here, here + 1, next + 1);
        gz_model_add_triangle(model, here, next + 1, next);
        if (here == 0 || next == 0) continue;
        gz_model_add_triangle(model, 2, here + 2, next + 2);
        gz_model_add_triangle(model, 3, next + 3, here + 3);
    }
    return model;
}

static gz_vec3 box_corner(uint32_t bits) {
    return gz_v3(bits & 1 ? 1 : -1, bits & 2 ? 1 : -1, bits & 4 ? 1 : -1);
}

static gz_model *make_wire_box(const gz_allocator *allocator) {
    gz_model *model = gz_model_create(allocator, GZ_LINES, 8, 24);
    for (uint32_t corner = 0; model && corner < 8; corner++) {
        gz_model_add_vertex(model, box_corner(corner), gz_splat(0));
        for (uint32_t axis = 1; axis < 8; axis *= 2)
            if (corner & axis) gz_model_add_line(model, corner ^ axis, corner);
    }
    return model;
}

static gz_model *make_solid_box(const gz_allocator *allocator) {
    static const uint8_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    gz_model *model = gz_model_create(allocator, GZ_CLOSED_TRIANGLES, 24, 36);
    for (uint32_t face = 0; model && face < 6; face++) {
        gz_vec3 normal = gz_lerp(box_corner(faces[face][0]), box_corner(faces[face][2]), 0.5);
        for (int i = 0; i < 4; i++) gz_model_add_vertex(model, box_corner(faces[face][i]), normal);
        gz_model_add_triangle(model, 4 * face, 4 * face + 1, 4 * face + 2);
        gz_model_add_triangle(model, 4 * face, 4 * face + 2, 4 * face + 3);
    }
    return model;
}

static gz_model *make_triangle(const gz_allocator *allocator, bool wire) {
    gz_model *model = gz_model_create(allocator, wire ? GZ_LINES : GZ_FLAT_TRIANGLES, 3, 6);
    if (!model) return NULL;
    for (int i = 0; i < 3; i++)
        gz_model_add_vertex(model, gz_v3(i == 1, i == 2, 0), gz_v3(0, 0, !wire));
    gz_model_add_triangle(model, 0, 1, 2);
    return model;
}

static gz_model *make_line(const gz_allocator *allocator) {
    gz_model *model = gz_model_create(allocator, GZ_LINES, 2, 2);
    if (!model) return NULL;
    for (int i = 0; i < 2; i++) gz_model_add_vertex(model, gz_splat(i), gz_splat(0));
    gz_model_add_line(model, 0, 1);
    return model;
}

gz_model *gz_unit_model(const gz_allocator *allocator, gz_unit_kind kind, int detail, bool wire) {
    switch (kind) {
    case GZ_UNIT_CYLINDER: return make_cylinder(allocator, segments_at[detail], wire);
    case GZ_UNIT_BOX: return wire ? make_wire_box(allocator) : make_solid_box(allocator);
    case GZ_UNIT_TRIANGLE: return make_triangle(allocator, wire);
    case GZ_UNIT_LINE: return make_line(allocator);
    default: return make_globe(allocator, segments_at[detail], kind == GZ_UNIT_CAPSULE, wire);
    }
}

gz_unit_fit gz_unit_fit_of(const gz_shape *shape) {
    gz_vec3 half = gz_shape_bounds(shape).max;
    switch (gz_shape_kind_of(shape)) {
    case GZ_SPHERE: return (gz_unit_fit){GZ_UNIT_SPHERE, gz_splat(0), half.x};
    case GZ_CAPSULE: return (gz_unit_fit){GZ_UNIT_CAPSULE, gz_v3(0, half.y - half.x, 0), half.x};
    case GZ_CYLINDER: return (gz_unit_fit){GZ_UNIT_CYLINDER, half, 0};
    default: return (gz_unit_fit){GZ_UNIT_BOX, half, 0};
    }
}
