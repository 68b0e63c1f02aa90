// Changing a quadtree or octree. A call reserves what it must have before it changes anything; a
// split, which the tree can do without, waits for a later insertion if memory is short.
#include "spatial/tree.h"

static const gz_aabb nothing = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static double *component(gz_vec3 *v, int axis) {
    double *all[] = {&v->x, &v->y, &v->z};
    return all[axis];
}

static gz_vec3 middle_of(gz_aabb box) { return gz_scale(gz_add(box.min, box.max), 0.5); }

static double narrowest_side(const gz_tree *tree, gz_aabb box) {
    gz_vec3 size = gz_sub(box.max, box.min);
    double narrowest = INFINITY;
    for (int axis = 0; axis < 3; axis += gz_tree_axis_step(tree))
        narrowest = gz_min(narrowest, gz_component(size, axis));
    return narrowest;
}

static bool fits(const gz_tree *tree, const gz_tree_cell *cell, gz_aabb box) {
    if (tree->def.kind == GZ_QUADTREE) box.min.y = box.max.y = cell->bounds.min.y;
    return gz_box_holds(cell->bounds, box);
}

// The child that takes a box given to `cell`, or 0 if the box stays there.
static uint32_t child_for(const gz_tree *tree, const gz_tree_cell *cell, gz_aabb box) {
    if (!cell->children || (cell->depth == 0 && !fits(tree, cell, box))) return 0;
    gz_vec3 middle = middle_of(cell->bounds);
    uint32_t high = 0, straddles = 0;
    for (int axis = 0, bit = 0; axis < 3; axis += gz_tree_axis_step(tree), bit++) {
        bool above = gz_component(box.max, axis) > gz_component(middle, axis);
        straddles |= above && gz_component(box.min, axis) < gz_component(middle, axis);
        high |= (uint32_t)above << bit;
    }
    return straddles ? 0 : cell->children + high;
}

static bool reserve_chunks(gz_tree *tree, size_t more) {
    return GZ_RESERVE(tree->def.allocator, tree->chunks, 1 + tree->chunks_in_use + more);
}

static void add_chunk(gz_tree *tree, gz_tree_cell *cell) {
    uint32_t chunk = tree->free_chunk;
    if (chunk)
        tree->free_chunk = tree->chunks.items[chunk].next;
    else
        chunk = (uint32_t)tree->chunks.count++;
    tree->chunks_in_use++;
    tree->chunks.items[chunk].count = 0;
    tree->chunks.items[chunk].next = cell->chunk;
    cell->chunk = chunk;
}

// Returns the chunk that followed it.
static uint32_t free_chunk(gz_tree *tree, uint32_t chunk) {
    uint32_t next = tree->chunks.items[chunk].next;
    tree->chunks.items[chunk].next = tree->free_chunk;
    tree->free_chunk = chunk;
    tree->chunks_in_use--;
    return next;
}

static void store(gz_tree *tree, gz_tree_slot where, gz_item item, gz_aabb box) {
    *gz_tree_box_at(tree, where) = box;
    tree->chunks.items[where.chunk].items[where.index] = item;
    where.generation = item.generation;
    tree->slots.items[item.slot] = where;
}

static void count_in(gz_tree_cell *cell, gz_aabb box) {
    cell->total++;
    cell->reach = gz_aabb_union(cell->reach, box);
}

// Stores an item at or below a cell that counts it already, and returns where. Needs a spare chunk.
static uint32_t attach(gz_tree *tree, uint32_t at, gz_item item, gz_aabb box) {
    for (uint32_t child; (child = child_for(tree, &tree->cells.items[at], box)); at = child)
        count_in(&tree->cells.items[child], box);
    gz_tree_cell *cell = &tree->cells.items[at];
    if (cell->count++ % GZ_CHUNK_SIZE == 0) add_chunk(tree, cell);
    uint32_t index = tree->chunks.items[cell->chunk].count++;
    store(tree, (gz_tree_slot){.cell = at, .chunk = cell->chunk, .index = index}, item, box);
    return at;
}

// Fills the item's place with the cell's newest one.
static void detach(gz_tree *tree, gz_tree_slot where) {
    gz_tree_cell *cell = &tree->cells.items[where.cell];
    gz_tree_chunk *newest = &tree->chunks.items[cell->chunk];
    uint32_t last = --newest->count;
    store(tree, where, newest->items[last], newest->boxes[last]);
    cell->count--;
    if (last == 0) cell->chunk = free_chunk(tree, cell->chunk);
}

// Attaches the items of one cell anew, at or below another or the same. Each chunk is freed before
// its items are stored, so a merge needs no spare one.
static void hand_over(gz_tree *tree, uint32_t from, uint32_t to) {
    gz_tree_cell *cell = &tree->cells.items[from];
    uint32_t next = cell->chunk;
    cell->chunk = cell->count = 0;
    while (next) {
        gz_tree_chunk chunk = tree->chunks.items[next];
        next = free_chunk(tree, next);
        for (uint32_t i = 0; i < chunk.count; i++) attach(tree, to, chunk.items[i], chunk.boxes[i]);
    }
}

static bool add_children(gz_tree *tree, uint32_t parent) {
    uint32_t first = tree->free_cells;
    if (first) {
        tree->free_cells = tree->cells.items[first].children;
    } else {
        first = (uint32_t)tree->cells.count;
        if (!GZ_RESERVE(tree->def.allocator, tree->cells, first + gz_tree_fanout(tree)))
            return false;
        tree->cells.count += gz_tree_fanout(tree);
    }
    gz_tree_cell *cell = &tree->cells.items[parent];
    gz_vec3 middle = middle_of(cell->bounds);
    cell->children = first;
    for (uint32_t i = 0; i < gz_tree_fanout(tree); i++) {
        gz_aabb part = cell->bounds;
        for (int axis = 0, bit = 0; axis < 3; axis += gz_tree_axis_step(tree), bit++)
            *component(i >> bit & 1 ? &part.min : &part.max, axis) = gz_component(middle, axis);
        tree->cells.items[first + i] = (gz_tree_cell){
            .reach = nothing, .bounds = part, .parent = parent, .depth = cell->depth + 1};
    }
    return true;
}

static void split_if_crowded(gz_tree *tree, uint32_t at) {
    const gz_tree_cell *cell = &tree->cells.items[at];
    if (cell->children || cell->count <= tree->def.capacity) return;
    if (cell->depth == tree->def.max_depth) return;
    if (narrowest_side(tree, cell->bounds) / 2 < tree->def.min_size) return;
    if (!reserve_chunks(tree, gz_tree_fanout(tree) + 1) || !add_children(tree, at)) return;
    hand_over(tree, at, at);
    for (uint32_t i = 0; i < gz_tree_fanout(tree); i++)
        split_if_crowded(tree, tree->cells.items[at].children + i);
}

// Frees every cell below `at`, and gives their items to `heir`.
static void merge(gz_tree *tree, uint32_t at, uint32_t heir) {
    uint32_t first = tree->cells.items[at].children;
    if (!first) return;
    tree->cells.items[at].children = 0;
    for (uint32_t child = first; child < first + gz_tree_fanout(tree); child++) {
        hand_over(tree, child, heir);
        merge(tree, child, heir);
    }
    tree->cells.items[first].children = tree->free_cells;
    tree->free_cells = first;
}

// Takes one item off the totals from a cell up. Merging at half the capacity, not at all of it,
// keeps an item that comes and goes from splitting and merging a cell each time.
static void count_out(gz_tree *tree, uint32_t at) {
    for (;; at = tree->cells.items[at].parent) {
        gz_tree_cell *cell = &tree->cells.items[at];
        if (--cell->total == 0) cell->reach = nothing;
        if (cell->total <= tree->def.capacity - tree->def.capacity / 2) merge(tree, at, at);
        if (at == GZ_TREE_ROOT) return;
    }
}

static void place(gz_tree *tree, gz_item item, gz_aabb box) {
    count_in(&tree->cells.items[GZ_TREE_ROOT], box);
    split_if_crowded(tree, attach(tree, GZ_TREE_ROOT, item, box));
}

static bool is_live(const gz_tree *tree, gz_item item) {
    return item.generation % 2 == 1 && item.slot < tree->slots.count &&
           tree->slots.items[item.slot].generation == item.generation;
}

gz_tree_def gz_tree_default(gz_tree_kind kind, gz_aabb bounds) {
    return (gz_tree_def){
        .kind = kind, .bounds = bounds, .max_depth = 8, .min_size = 1, .capacity = 8};
}

gz_status gz_tree_create(const gz_tree_def *def, gz_tree **out) {
    *out = NULL;
    gz_status status = gz_tree_check_box(def->bounds);
    if (status != GZ_OK) return status;
    if ((def->kind != GZ_QUADTREE && def->kind != GZ_OCTREE) || def->capacity == 0 ||
        def->max_depth > GZ_MAX_TREE_DEPTH || !(def->min_size >= 0))
        return GZ_BAD_ARGUMENT;
    gz_tree empty = {.def = *def};
    if (narrowest_side(&empty, def->bounds) == 0) return GZ_BAD_SIZE;

    gz_tree *tree = gz_allocate(def->allocator, sizeof *tree);
    if (!tree) return GZ_NO_MEMORY;
    *tree = empty;
    gz_tree_cell root = {.reach = nothing, .bounds = def->bounds};
    if (!GZ_PUSH(def->allocator, tree->cells, root) ||
        !GZ_PUSH(def->allocator, tree->chunks, (gz_tree_chunk){0}) ||
        !GZ_PUSH(def->allocator, tree->slots, (gz_tree_slot){0})) {
        gz_tree_destroy(tree);
        return GZ_NO_MEMORY;
    }
    *out = tree;
    return GZ_OK;
}

void gz_tree_destroy(gz_tree *tree) {
    if (!tree) return;
    const gz_allocator *allocator = tree->def.allocator;
    GZ_RELEASE(allocator, tree->cells);
    GZ_RELEASE(allocator, tree->chunks);
    GZ_RELEASE(allocator, tree->slots);
    GZ_RELEASE(allocator, tree->found);
    GZ_RELEASE(allocator, tree->hits);
    GZ_RELEASE(allocator, tree->listed);
    gz_free(allocator, tree, sizeof *tree);
}

gz_status gz_tree_insert(gz_tree *tree, gz_aabb box, gz_item *out) {
    *out = (gz_item){0};
    gz_status status = gz_tree_check_box(box);
    if (status != GZ_OK) return status;
    if (gz_tree_count(tree) == GZ_MAX_TREE_ITEMS) return GZ_TOO_MANY;
    if (!reserve_chunks(tree, 1)) return GZ_NO_MEMORY;
    if (!tree->free_slot) {
        if (!GZ_PUSH(tree->def.allocator, tree->slots, (gz_tree_slot){0})) return GZ_NO_MEMORY;
        tree->free_slot = (uint32_t)tree->slots.count - 1;
    }
    gz_tree_slot spare = tree->slots.items[tree->free_slot];
    *out = (gz_item){tree->free_slot, spare.generation + 1};
    tree->free_slot = spare.cell;
    place(tree, *out, box);
    return GZ_OK;
}

gz_status gz_tree_update(gz_tree *tree, gz_item item, gz_aabb box) {
    gz_status status = is_live(tree, item) ? gz_tree_check_box(box) : GZ_STALE_HANDLE;
    if (status != GZ_OK) return status;
    gz_tree_slot where = tree->slots.items[item.slot];
    gz_tree_cell *cell = &tree->cells.items[where.cell];
    if ((where.cell == GZ_TREE_ROOT || fits(tree, cell, box)) && !child_for(tree, cell, box)) {
        *gz_tree_box_at(tree, where) = box;
        for (; !gz_box_holds(cell->reach, box); cell = &tree->cells.items[cell->parent])
            cell->reach = gz_aabb_union(cell->reach, box); // Ends at the root, its own parent.
        return GZ_OK;
    }
    if (!reserve_chunks(tree, 1)) return GZ_NO_MEMORY;
    detach(tree, where);
    place(tree, item, box); // First, so that no cell above both places merges and splits again.
    count_out(tree, where.cell);
    return GZ_OK;
}

gz_status gz_tree_remove(gz_tree *tree, gz_item item) {
    if (!is_live(tree, item)) return GZ_STALE_HANDLE;
    gz_tree_slot where = tree->slots.items[item.slot];
    detach(tree, where);
    count_out(tree, where.cell);
    tree->slots.items[item.slot] =
        (gz_tree_slot){.generation = item.generation + 1, .cell = tree->free_slot};
    tree->free_slot = item.slot;
    return GZ_OK;
}

gz_status gz_tree_get(const gz_tree *tree, gz_item item, gz_aabb *out) {
    if (!is_live(tree, item)) return GZ_STALE_HANDLE;
    *out = *gz_tree_box_at(tree, tree->slots.items[item.slot]);
    return GZ_OK;
}

size_t gz_tree_count(const gz_tree *tree) { return tree->cells.items[GZ_TREE_ROOT].total; }

gz_tree_def gz_tree_def_of(const gz_tree *tree) { return tree->def; }

// Splits cells as the nodes from `*next` on say.
static gz_status lay_out(gz_tree *tree, uint32_t at, gz_tree_node_list nodes, size_t *next) {
    if (*next == nodes.count) return GZ_DAMAGED;
    if (nodes.items[(*next)++].leaf) return GZ_OK;
    if (tree->cells.items[at].depth == tree->def.max_depth) return GZ_DAMAGED;
    gz_status status = add_children(tree, at) ? GZ_OK : GZ_NO_MEMORY;
    for (uint32_t i = 0; i < gz_tree_fanout(tree) && status == GZ_OK; i++)
        status = lay_out(tree, tree->cells.items[at].children + i, nodes, next);
    return status;
}

gz_status gz_tree_refill(gz_tree *tree, gz_tree_node_list nodes, const gz_aabb *boxes,
                         gz_item *out) {
    if (gz_tree_count(tree) > 0) return GZ_BAD_ARGUMENT;
    size_t used = 0;
    gz_status status = lay_out(tree, GZ_TREE_ROOT, nodes, &used);
    for (size_t node = 0; node < nodes.count && status == GZ_OK; node++) {
        // A cell lists its newest chunk first.
        size_t count = nodes.items[node].items.count;
        for (size_t end = count, start; end > 0; end = start) {
            start = end > GZ_CHUNK_SIZE ? end - GZ_CHUNK_SIZE : 0;
            for (size_t i = start; i < end && status == GZ_OK; i++)
                status = gz_tree_insert(tree, boxes[i], &out[i]);
        }
        boxes += count;
        out += count;
    }
    return status;
}
