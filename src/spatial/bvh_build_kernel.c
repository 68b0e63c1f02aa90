// Splits items in two, over and over, by the binned surface area heuristic (Wald, 2007). Size is a
// fourth axis to split on, so that a few large items do not swell the boxes of many small ones.
#include "spatial/bvh_build.h"
#include "spatial/span.h"

enum { AXES = 4, MAX_BINS = 16 };

// From here on runs are halved, which ends any build with a few of GZ_BVH_MAX_DEPTH to spare.
enum { MAX_HEURISTIC_DEPTH = GZ_BVH_MAX_DEPTH - 34 };

typedef struct run {
    gz_span bounds, keys;
    uint32_t first, count;
} run;

typedef struct bin_grid {
    gz_quad origin, scale;
    int bin_count;
} bin_grid;

typedef struct builder {
    const gz_allocator *allocator;
    gz_bvh_item *items;
    unsigned leaf_size;
    gz_branches *branches;
} builder;

GZ_INLINE gz_span item_bounds(const gz_bvh_item *item) {
    return gz_span_of(&item->box, item->size);
}

GZ_INLINE run measure(const gz_bvh_item *items, uint32_t first, uint32_t count) {
    run r = {gz_span_empty(), gz_span_empty(), first, count};
    for (uint32_t i = first; i < first + count; i++) {
        gz_span bounds = item_bounds(&items[i]);
        r.bounds = gz_wide_min(r.bounds, bounds);
        gz_quad key = gz_span_twice_centre(bounds);
        r.keys = gz_wide_min(r.keys, gz_wide_join(key, -key));
    }
    return r;
}

GZ_INLINE bin_grid grid_for(const run *r) {
    bin_grid b = {gz_wide_low(r->keys), {0}, r->count < 4 * MAX_BINS ? MAX_BINS / 2 : MAX_BINS};
    gz_quad extent = gz_span_size(r->keys);
    for (int axis = 0; axis < AXES; axis++)
        if (extent[axis] > 1e-30F) b.scale[axis] = 0.999F * (float)b.bin_count / extent[axis];
    return b;
}

GZ_INLINE gz_quad bins_of(const bin_grid *b, gz_span bounds) {
    return (gz_span_twice_centre(bounds) - b->origin) * b->scale;
}

typedef struct bin {
    gz_span bounds;
    uint32_t count;
} bin;

typedef struct cut {
    float cost;
    int axis, first_right_bin;
} cut;

// A leaf is tested whole, so it costs the same however full it is.
GZ_INLINE float cost_of(const bin *side, unsigned leaf_size) {
    uint32_t leaves = (side->count + leaf_size - 1) / leaf_size;
    return side->count ? gz_span_area(side->bounds) * (float)leaves : INFINITY;
}

GZ_INLINE void absorb(bin *into, gz_span bounds, uint32_t count) {
    into->bounds = gz_wide_min(into->bounds, bounds);
    into->count += count;
}

static cut best_cut(const builder *b, const run *r, const bin_grid *grid) {
    const bin empty = {gz_span_empty(), 0};
    bin bins[AXES][MAX_BINS];
    for (int axis = 0; axis < AXES; axis++)
        for (int i = 0; i < grid->bin_count; i++) bins[axis][i] = empty;
    for (uint32_t i = r->first; i < r->first + r->count; i++) {
        gz_span bounds = item_bounds(&b->items[i]);
        gz_quad at = bins_of(grid, bounds);
        for (int axis = 0; axis < AXES; axis++) absorb(&bins[axis][(int)at[axis]], bounds, 1);
    }

    cut best = {INFINITY, 0, 0};
    for (int axis = 0; axis < AXES; axis++) {
        float right_costs[MAX_BINS];
        bin left = empty, right = empty;
        for (int i = grid->bin_count - 1; i > 0; i--) {
            absorb(&right, bins[axis][i].bounds, bins[axis][i].count);
            right_costs[i] = cost_of(&right, b->leaf_size);
        }
        for (int i = 1; i < grid->bin_count; i++) {
            absorb(&left, bins[axis][i - 1].bounds, bins[axis][i - 1].count);
            float cost = cost_of(&left, b->leaf_size) + right_costs[i];
            if (cost < best.cost) best = (cut){cost, axis, i};
        }
    }
    return best;
}

// Moves the left side to the front of the run, and returns its length.
static uint32_t partition(const builder *b, const run *r) {
    bin_grid grid = grid_for(r);
    cut best = best_cut(b, r, &grid);
    if (best.cost == INFINITY) return r->count / 2;

    gz_bvh_item *items = b->items + r->first;
    uint32_t left = 0;
    for (uint32_t i = 0; i < r->count; i++) { // Always swapping leaves no branch to mispredict.
        gz_bvh_item item = items[i];
        bool goes_left =
            bins_of(&grid, item_bounds(&items[i]))[best.axis] < (float)best.first_right_bin;
        items[i] = items[left];
        items[left] = item;
        left += goes_left;
    }
    return left;
}

static bool grow(const builder *b, uint32_t first, uint32_t count, int depth) {
    run r = measure(b->items, first, count);
    size_t index = b->branches->count;
    gz_branch branch = {.box = gz_span_box(r.bounds), .area = gz_span_area(r.bounds)};
    if (count <= b->leaf_size) branch.link = GZ_BVH_LEAF | first << 3 | (count - 1);
    if (!GZ_PUSH(b->allocator, *b->branches, branch)) return false;
    if (branch.link) return true;

    uint32_t left = depth < MAX_HEURISTIC_DEPTH ? partition(b, &r) : count / 2;
    if (!grow(b, first, left, depth + 1)) return false;
    b->branches->items[index].link = (uint32_t)b->branches->count;
    return grow(b, first + left, count - left, depth + 1);
}

bool GZ_KERNEL(gz_bvh_branch)(const gz_allocator *allocator, gz_bvh_item *items, size_t count,
                              unsigned leaf_size, gz_branches *out) {
    for (size_t i = 0; i < count; i++) {
        const float *min = items[i].box.min, *max = items[i].box.max;
        items[i].size = (max[0] - min[0]) + (max[1] - min[1]) + (max[2] - min[2]);
    }
    return grow(&(builder){allocator, items, leaf_size, out}, 0, (uint32_t)count, 0);
}
