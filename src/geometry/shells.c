// Welds corners by position, then joins triangles across the edges that they share.
#include "geometry/shells.h"

#include "base/intern.h"
#include "base/sort.h"
#include "geometry/frame.h"

typedef struct topology {
    const gz_allocator *allocator;
    const gz_shape *mesh;
    size_t corner_count;
    uint32_t *welds;    ///< A union-find forest of corners, three for each triangle.
    gz_sort_list edges; ///< From an edge's two welded corners to the corner that it starts at.
    gz_sort_list rim;   ///< The corners of the edges that an odd number of triangles meet at.
} topology;

static uint32_t root_of(uint32_t *forest, uint32_t item) {
    for (; forest[item] != item; item = forest[item]) forest[item] = forest[forest[item]];
    return item;
}

static void join(uint32_t *forest, uint32_t a, uint32_t b) {
    a = root_of(forest, a);
    b = root_of(forest, b);
    forest[a > b ? a : b] = a > b ? b : a;
}

static uint32_t next_corner(uint32_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }

static gz_vec3 position_of(const topology *t, uint64_t corner) {
    gz_vec3 corners[3];
    gz_shape_triangles(t->mesh, corner / 3, 1, corners);
    return corners[corner % 3];
}

static bool weld_equal_corners(topology *t) {
    gz_interner positions = {0};
    GZ_ARRAY(uint32_t) firsts = {0};
    bool stored = true;
    for (uint32_t corner = 0; corner < t->corner_count && stored; corner++) {
        gz_vec3 position = gz_add(position_of(t, corner), gz_splat(0)); // Turns -0 into +0.
        uint32_t number = gz_intern(t->allocator, &positions, (char *)&position, sizeof position);
        stored = number && (number <= firsts.count || GZ_PUSH(t->allocator, firsts, corner));
        if (stored) t->welds[corner] = firsts.items[number - 1];
    }
    gz_interner_release(t->allocator, &positions);
    GZ_RELEASE(t->allocator, firsts);
    return stored;
}

static bool has_area(const topology *t, size_t triangle) {
    gz_vec3 p[3];
    gz_shape_triangles(t->mesh, triangle, 1, p);
    return !gz_equal(gz_cross(gz_sub(p[1], p[0]), gz_sub(p[2], p[0])), gz_splat(0));
}

static bool list_edges(topology *t, bool only_with_area) {
    t->edges.count = t->rim.count = 0;
    for (uint32_t corner = 0; corner < t->corner_count; corner++) {
        uint64_t a = root_of(t->welds, corner), b = root_of(t->welds, next_corner(corner));
        if (a == b || (only_with_area && !has_area(t, corner / 3))) continue;
        gz_sort_entry edge = {a < b ? a << 32 | b : b << 32 | a, corner};
        if (!GZ_PUSH(t->allocator, t->edges, edge)) return false;
    }
    if (!gz_sort(t->allocator, &t->edges)) return false;
    for (size_t first = 0, end; first < t->edges.count; first = end) {
        end = gz_end_of_run(&t->edges, first);
        if ((end - first) % 2 == 0) continue;
        if (!GZ_RESERVE(t->allocator, t->rim, t->rim.count + 2)) return false;
        uint64_t key = t->edges.items[first].key;
        t->rim.items[t->rim.count++].value = key >> 32;
        t->rim.items[t->rim.count++].value = (uint32_t)key;
    }
    return true;
}

/// Closes seams whose two sides differ by rounding, as the sines of 0 and of a full turn do.
static bool weld_rim(topology *t) {
    static const gz_vec3 skew = {0.5377, 0.6113, 0.5805}; // Just under unit length.
    gz_aabb bounds = gz_shape_bounds(t->mesh);
    double reach = gz_min(0x1p-21 * gz_max_component(gz_aabb_magnitude(bounds)),
                          0x1p-12 * gz_max_component(gz_sub(bounds.max, bounds.min)));
    for (size_t i = 0; i < t->rim.count; i++) {
        gz_vec3 offset = gz_sub(position_of(t, t->rim.items[i].value), bounds.min);
        t->rim.items[i].key = (uint64_t)gz_max(gz_dot(skew, offset) / reach, 0);
    }
    if (!gz_sort(t->allocator, &t->rim)) return false;

    const gz_sort_entry *rim = t->rim.items;
    for (size_t i = 0; i < t->rim.count; i++) {
        gz_vec3 position = position_of(t, rim[i].value);
        for (size_t k = i + 1; k < t->rim.count && rim[k].key <= rim[i].key + 1; k++) {
            if (gz_length(gz_sub(position_of(t, rim[k].value), position)) > reach) continue;
            join(t->welds, (uint32_t)rim[i].value, (uint32_t)rim[k].value);
            break; // That one goes on to find the next.
        }
    }
    return true;
}

/// A triangle with no area may be what closes a crack, or may be a stray.
static bool try_to_close(topology *t) {
    if (!weld_equal_corners(t) || !list_edges(t, false)) return false;
    if (t->rim.count > 0 && !(weld_rim(t) && list_edges(t, false))) return false;
    return t->rim.count == 0 || list_edges(t, true);
}

/// Where closed parts share an edge, this joins only what would otherwise be left open there.
static void join_at_edge(const gz_sort_entry *sides, size_t count, uint32_t *shells, bool *odd) {
    for (size_t i = 0; i < count; i++) odd[root_of(shells, (uint32_t)sides[i].value / 3)] ^= true;
    uint32_t waiting = GZ_NO_INDEX;
    for (size_t i = 0; i < count; i++) {
        uint32_t shell = root_of(shells, (uint32_t)sides[i].value / 3);
        if (!odd[shell]) continue;
        odd[shell] = false;
        if (waiting != GZ_NO_INDEX) join(shells, waiting, shell);
        waiting = waiting == GZ_NO_INDEX ? shell : GZ_NO_INDEX;
    }
}

static bool join_triangles(const topology *t, gz_shells *out) {
    size_t count = t->corner_count / 3;
    if (!GZ_RESERVE(t->allocator, *out, count)) return false;
    bool *odd = gz_allocate(t->allocator, count * sizeof *odd);
    if (!odd) return false;
    for (uint32_t i = 0; i < count; i++) out->items[i] = i;
    for (int crowded = 0; crowded <= 1; crowded++)
        for (size_t first = 0, end; first < t->edges.count; first = end) {
            end = gz_end_of_run(&t->edges, first);
            if ((end - first > 2) == crowded)
                join_at_edge(t->edges.items + first, end - first, out->items, odd);
        }
    for (uint32_t i = 0; i < count; i++) out->items[i] = root_of(out->items, i);
    out->count = count;
    gz_free(t->allocator, odd, count * sizeof *odd);
    return true;
}

bool gz_find_shells(const gz_allocator *allocator, const gz_shape *mesh, gz_shells *out) {
    topology t = {allocator, mesh, .corner_count = 3 * gz_shape_triangle_count(mesh)};
    t.welds = gz_allocate(allocator, t.corner_count * sizeof *t.welds);
    if (!t.welds) return false;
    bool done = try_to_close(&t);
    if (done && t.rim.count == 0 && t.edges.count > 0) done = join_triangles(&t, out);
    gz_free(allocator, t.welds, t.corner_count * sizeof *t.welds);
    GZ_RELEASE(allocator, t.edges);
    GZ_RELEASE(allocator, t.rim);
    return done;
}
