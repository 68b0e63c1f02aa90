// A point is within a shell if a ray from it crosses that an odd number of times, which takes no
// account of winding. It is in the solid if more of the shells round it are filled than hollow.
#include "geometry/solid.h"

#include "geometry/placed.h"
#include "geometry/search.h"
#include "geometry/surface.h"

/// In line with nothing that people build. Every component is positive.
static const gz_vec3 ray_direction = {0.5410196723, 0.6180339887, 0.5703817459};

typedef struct ray_search {
    gz_search search;
    gz_solid *solid;
    gz_vec3 origin;
} ray_search;

static bool ray_meets_box(gz_search *search, gz_aabb box) {
    const gz_vec3 slowness = {1 / ray_direction.x, 1 / ray_direction.y, 1 / ray_direction.z};
    gz_vec3 origin = ((ray_search *)search)->origin;
    double enters = gz_max_component(gz_mul(gz_sub(box.min, origin), slowness));
    double leaves = -gz_max_component(gz_mul(gz_sub(origin, box.max), slowness));
    return gz_max(enters, 0) <= leaves * (1 + 0x1p-40);
}

/// Always the opposite for the same edge taken the other way, so just one triangle owns it.
static bool passes_left_of(gz_vec3 from, gz_vec3 to) {
    double turn = gz_dot(ray_direction, gz_cross(from, to));
    if (turn != 0) return turn > 0;
    return from.x != to.x ? from.x < to.x : from.y != to.y ? from.y < to.y : from.z < to.z;
}

/// Stops the search only when out of memory.
static bool note_crossing(gz_search *search, const gz_vec3 corners[3], uint32_t triangle) {
    const ray_search *ray = (ray_search *)search;
    gz_vec3 a = gz_sub(corners[0], ray->origin), b = gz_sub(corners[1], ray->origin),
            c = gz_sub(corners[2], ray->origin);
    bool left = passes_left_of(a, b);
    if (passes_left_of(b, c) != left || passes_left_of(c, a) != left) return false;
    double ahead = gz_dot(gz_cross(gz_sub(b, a), gz_sub(c, a)), a);
    if (left ? ahead <= 0 : ahead >= 0) return false;
    gz_sort_entry crossing = {.key = ray->solid->shells.items[triangle]};
    return !GZ_PUSH(ray->solid->allocator, ray->solid->around, crossing);
}

static bool find_shells_around(gz_solid *solid, gz_vec3 point) {
    gz_sort_list *around = &solid->around;
    around->count = 0;
    ray_search ray = {
        {gz_shape_bounds(solid->mesh), 0, note_crossing, ray_meets_box, NULL}, solid, point};
    if (gz_search_triangles(solid->mesh, &ray.search) || !gz_sort(solid->allocator, around))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < around->count; i++) {
        if (kept > 0 && around->items[kept - 1].key == around->items[i].key)
            kept--;
        else
            around->items[kept++] = around->items[i];
    }
    around->count = kept;
    return true;
}

static gz_sort_entry *entry_around(const gz_solid *solid, uint32_t shell) {
    for (size_t i = 0; i < solid->around.count; i++)
        if (solid->around.items[i].key == shell) return &solid->around.items[i];
    return NULL;
}

static void strike_off(gz_solid *solid, gz_sort_entry *entry) {
    if (entry) *entry = solid->around.items[--solid->around.count];
}

typedef struct touch_search {
    gz_search search;
    gz_solid *solid;
    gz_convex face;
} touch_search;

static bool strike_off_if_touching(gz_search *search, const gz_vec3 corners[3], uint32_t triangle) {
    const touch_search *touch = (touch_search *)search;
    gz_sort_entry *entry = entry_around(touch->solid, touch->solid->shells.items[triangle]);
    if (!entry) return false;
    gz_convex other = gz_convex_triangle(corners, touch->face.frame);
    if (gz_convex_overlap(&touch->face, &other)) strike_off(touch->solid, entry);
    return false;
}

/// Leaves in `around` the shells that hold the whole of one: they are round a corner of it, and
/// touch none of its triangles. `members` are keyed by that shell.
static bool find_enclosers(gz_solid *solid, const gz_sort_entry *members, size_t count) {
    gz_vec3 corners[3];
    gz_shape_triangles(solid->mesh, members[0].value, 1, corners);
    if (!find_shells_around(solid, corners[0])) return false;
    strike_off(solid, entry_around(solid, (uint32_t)members[0].key));
    for (size_t i = 0; i < count && solid->around.count > 0; i++) {
        gz_shape_triangles(solid->mesh, members[i].value, 1, corners);
        touch_search touch = {{gz_points_bounds(corners, 3), 0, strike_off_if_touching, NULL, NULL},
                              solid,
                              gz_convex_triangle(corners, gz_frame_at(gz_splat(0)))};
        gz_search_triangles(solid->mesh, &touch.search);
    }
    return true;
}

static bool find_cavities(gz_solid *solid, gz_sort_list *members) {
    size_t count = solid->shells.count;
    if (!GZ_RESERVE(solid->allocator, solid->hollow, count)) return false;
    for (size_t i = 0; i < count; i++)
        if (!GZ_PUSH(solid->allocator, *members, (gz_sort_entry){solid->shells.items[i], i}))
            return false;
    if (!gz_sort(solid->allocator, members)) return false;
    for (size_t first = 0, end; first < count; first = end) {
        end = gz_end_of_run(members, first);
        bool has_volume = end - first >= 4;
        if (has_volume && !find_enclosers(solid, members->items + first, end - first)) return false;
        solid->hollow.items[members->items[first].key] = has_volume && solid->around.count % 2;
    }
    return true;
}

bool gz_solid_init(gz_solid *solid, const gz_allocator *allocator, const gz_shape *mesh) {
    *solid = (gz_solid){allocator, .mesh = mesh};
    if (!gz_is_surface(mesh)) return true;
    gz_sort_list members = {0};
    bool made = gz_find_shells(allocator, mesh, &solid->shells) && find_cavities(solid, &members);
    GZ_RELEASE(allocator, members);
    return made;
}

void gz_solid_release(gz_solid *solid) {
    GZ_RELEASE(solid->allocator, solid->shells);
    GZ_RELEASE(solid->allocator, solid->hollow);
    GZ_RELEASE(solid->allocator, solid->around);
}

gz_status gz_solid_contains(gz_solid *solid, gz_vec3 point) {
    if (!find_shells_around(solid, point)) return GZ_NO_MEMORY;
    long filled = 0;
    for (size_t i = 0; i < solid->around.count; i++)
        filled += solid->hollow.items[solid->around.items[i].key] ? -1 : 1;
    if (filled > 0) return GZ_OK;

    gz_placed surface = {solid->mesh, {.rotation = gz_quat_identity()}};
    double rounding = 0x1p-23 * gz_max_component(gz_aabb_magnitude(gz_shape_bounds(solid->mesh)));
    gz_hit nearest;
    return gz_placed_nearest(&surface, point, rounding, &nearest) ? GZ_OK : GZ_MISS;
}
