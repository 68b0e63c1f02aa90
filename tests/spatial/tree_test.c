#include "support.h"

#include <string.h>

enum { MAX_ITEMS = 300, CROWD = 100000 };

static const gz_tree_kind kinds[] = {GZ_QUADTREE, GZ_OCTREE};
static const gz_aabb everywhere = {{-1e15, -1e15, -1e15}, {1e15, 1e15, 1e15}};

// A tree, and beside it what it should hold, by slot.
typedef struct model {
    gz_tree *tree;
    gz_tree_def def;
    gz_item items[MAX_ITEMS + 1];
    gz_aabb boxes[MAX_ITEMS + 1];
} model;

static gz_aabb cube(gz_vec3 center, double half) {
    return gz_aabb_expand((gz_aabb){center, center}, half);
}

static gz_tree_def def_of(gz_tree_kind kind, gz_aabb bounds, uint32_t capacity) {
    gz_tree_def def = gz_tree_default(kind, bounds);
    def.allocator = &test_allocator;
    def.capacity = capacity;
    return def;
}

static gz_tree *create(gz_tree_def def) {
    gz_tree *tree;
    ASSERT_OK(gz_tree_create(&def, &tree));
    return tree;
}

static gz_item insert(gz_tree *tree, gz_aabb box) {
    gz_item item;
    ASSERT_OK(gz_tree_insert(tree, box, &item));
    return item;
}

static gz_item_list query(gz_tree *tree, gz_aabb box) {
    gz_item_list found;
    ASSERT_OK(gz_tree_query(tree, box, &found));
    return found;
}

static gz_tree_node_list nodes_of(gz_tree *tree, uint32_t depth) {
    gz_tree_node_list nodes;
    ASSERT_OK(gz_tree_nodes(tree, depth, &nodes));
    return nodes;
}

// Points on the lines where nodes meet, small and large boxes, and some far outside the bounds.
static gz_aabb random_box(void) {
    gz_vec3 at = random_point(random_below(10) ? 500 : 2000);
    if (random_below(4) == 0)
        return cube(gz_scale(gz_v3(round(at.x / 125), 0, round(at.z / 125)), 125), 0);
    return (gz_aabb){at, gz_add(at, gz_abs(random_point(random_below(8) ? 20 : 400)))};
}

static gz_status edit_at_random(model *m) {
    gz_item item = m->items[1 + random_below(MAX_ITEMS)];
    gz_aabb box = random_box();
    uint32_t choice = random_below(3);
    if (item.slot && choice == 0) {
        m->items[item.slot] = (gz_item){0};
        return gz_tree_remove(m->tree, item);
    }
    if (item.slot && choice == 1) {
        gz_vec3 nudge = random_point(10);
        box = (gz_aabb){gz_add(m->boxes[item.slot].min, nudge),
                        gz_add(m->boxes[item.slot].max, nudge)};
    }
    gz_status status =
        item.slot ? gz_tree_update(m->tree, item, box) : gz_tree_insert(m->tree, box, &item);
    if (status != GZ_OK) return status;
    m->items[item.slot] = item;
    m->boxes[item.slot] = box;
    return GZ_OK;
}

static void expect_found(const char *name, const model *m, gz_item_list found, const bool *want) {
    int times[MAX_ITEMS + 1] = {0};
    for (size_t i = 0; i < found.count; i++) {
        gz_item item = found.items[i];
        times[item.slot]++;
        EXPECT_EQ(name, item.generation, m->items[item.slot].generation);
    }
    for (int slot = 1; slot <= MAX_ITEMS; slot++)
        EXPECT_EQ(name, times[slot], m->items[slot].slot && want[slot]);
}

static void check_box_query(const model *m, gz_aabb box) {
    bool want[MAX_ITEMS + 1];
    for (int slot = 0; slot <= MAX_ITEMS; slot++)
        want[slot] = gz_aabb_overlaps(m->boxes[slot], box);
    expect_found("box", m, query(m->tree, box), want);
}

// Where the ray first meets a face, for rays that graze no edge.
static double distance_by_faces(gz_ray ray, gz_aabb box) {
    if (gz_aabb_overlaps(box, cube(ray.origin, 0))) return 0;
    double nearest = INFINITY;
    for (int face = 0; face < 6; face++) {
        gz_vec3 to_face = gz_sub(face < 3 ? box.min : box.max, ray.origin);
        double t = gz_component(to_face, face % 3) / gz_component(ray.direction, face % 3);
        gz_aabb point = cube(gz_add_scaled(ray.origin, ray.direction, t), 1e-9);
        if (t >= 0 && gz_aabb_overlaps(box, point)) nearest = gz_min(nearest, t);
    }
    return nearest;
}

static void check_ray_query(const model *m) {
    gz_ray ray = {random_point(600), random_direction(), random_between(0, 2000)};
    bool want[MAX_ITEMS + 1];
    for (int slot = 0; slot <= MAX_ITEMS; slot++)
        want[slot] = distance_by_faces(ray, m->boxes[slot]) <= ray.max_distance;
    gz_item_list found;
    ASSERT_OK(gz_tree_query_ray(m->tree, &ray, &found));
    expect_found("ray", m, found, want);
    for (size_t i = 1; i < found.count; i++)
        EXPECT("nearest first", distance_by_faces(ray, m->boxes[found.items[i - 1].slot]) <=
                                    distance_by_faces(ray, m->boxes[found.items[i].slot]));
}

static void check_frustum_query(const model *m) {
    gz_camera camera = gz_camera_default();
    camera.position = random_point(600);
    gz_frustum frustum = gz_camera_frustum(&camera, NULL);
    bool want[MAX_ITEMS + 1];
    for (int slot = 0; slot <= MAX_ITEMS; slot++)
        want[slot] = gz_frustum_classify(&frustum, m->boxes[slot]) != GZ_OUTSIDE;
    gz_item_list found;
    ASSERT_OK(gz_tree_visible(m->tree, &frustum, &found));
    expect_found("frustum", m, found, want);
}

static void check_node(const model *m, gz_tree_node node) {
    double side = node.bounds.max.x - node.bounds.min.x;
    bool may_split = node.depth < m->def.max_depth && side / 2 >= m->def.min_size;
    EXPECT("limits", node.depth <= m->def.max_depth && side >= m->def.min_size);
    if (node.leaf && may_split) EXPECT("split", node.items.count <= m->def.capacity);
    if (!node.leaf) EXPECT("merged", node.total > (m->def.capacity + 1) / 2);
    for (size_t i = 0; node.depth > 0 && i < node.items.count; i++) {
        gz_aabb both = gz_aabb_union(node.bounds, m->boxes[node.items.items[i].slot]);
        gz_vec3 axes = {1, m->def.kind == GZ_OCTREE, 1};
        EXPECT_VEC3("holds", gz_mul(gz_sub(both.max, both.min), axes), gz_scale(axes, side), 0);
    }
}

static void check_nodes(const model *m) {
    gz_item in_order[MAX_ITEMS];
    size_t count = 0;
    gz_tree_node_list nodes = nodes_of(m->tree, GZ_MAX_TREE_DEPTH);
    for (size_t i = 0; i < nodes.count; i++) {
        gz_item_list own = nodes.items[i].items;
        check_node(m, nodes.items[i]);
        memcpy(in_order + count, own.items, own.count * sizeof *own.items);
        count += own.count;
    }
    gz_item_list all = query(m->tree, everywhere);
    EXPECT_EQ("each once", count, gz_tree_count(m->tree));
    EXPECT("tree order", memcmp(in_order, all.items, count * sizeof *in_order) == 0);
}

static void random_edits_match_brute_force(void) {
    for (uint32_t run = 0; run < 4; run++) {
        model m = {.def = def_of(kinds[run % 2], cube(gz_splat(0), 500), run < 2 ? 1 : 6)};
        m.def.min_size = run < 2 ? 1 : 100;
        m.tree = create(m.def);
        for (int i = 0; i < 10000; i++) {
            ASSERT_OK(edit_at_random(&m));
            check_box_query(&m, gz_aabb_expand(random_box(), random_below(2) * 125));
            if (i % 10) continue;
            check_ray_query(&m);
            check_frustum_query(&m);
            check_nodes(&m);
        }
        gz_tree_destroy(m.tree);
    }
}

static void a_crowd_at_one_point_stays_shallow(void) {
    static gz_item items[CROWD];
    gz_aabb point = cube(gz_splat(7), 0);
    for (size_t k = 0; k < GZ_COUNT_OF(kinds); k++) {
        gz_tree *tree = create(def_of(kinds[k], cube(gz_splat(32), 32), 4));
        for (int i = 0; i < CROWD; i++) items[i] = insert(tree, point);
        EXPECT_EQ("found", query(tree, point).count, CROWD);
        EXPECT_EQ("nodes", nodes_of(tree, GZ_MAX_TREE_DEPTH).count, 1 + 6 * (4 << k));
        EXPECT_EQ("nodes to depth 2", nodes_of(tree, 2).count, 1 + 2 * (4 << k));
        for (int i = 0; i < CROWD; i += 2)
            ASSERT_OK(gz_tree_update(tree, items[i], cube(gz_splat(50), 0)));
        EXPECT_EQ("left behind", 2 * query(tree, point).count, CROWD);
        for (int i = 0; i < CROWD; i++) ASSERT_OK(gz_tree_remove(tree, items[i]));
        EXPECT_EQ("merged", nodes_of(tree, GZ_MAX_TREE_DEPTH).count, 1);
        gz_tree_destroy(tree);
    }
}

static void items_on_the_splits_are_found_once(void) {
    gz_aabb bounds = {{0, 0, 0}, {64, 0, 64}};
    gz_tree *tree = create(def_of(GZ_QUADTREE, bounds, 1));
    insert(tree, cube(gz_v3(32, 0, 32), 0));
    insert(tree, cube(gz_v3(16, 0, 32), 0));
    insert(tree, cube(gz_v3(48, 0, 16), 0));
    insert(tree, cube(gz_v3(32, 0, 32), 24));
    EXPECT_EQ("found", query(tree, bounds).count, 4);
    gz_tree_destroy(tree);
}

static void an_item_far_outside_is_found(void) {
    gz_tree *tree = create(def_of(GZ_OCTREE, cube(gz_splat(0), 100), 1));
    gz_aabb outside = cube(gz_v3(50000, 0, 0), 0.5);
    insert(tree, outside);
    insert(tree, cube(gz_splat(50), 1));
    gz_camera camera = gz_camera_default();
    camera.position.x = camera.target.x = 50000;
    gz_frustum frustum = gz_camera_frustum(&camera, NULL);
    gz_item_list found = query(tree, outside);
    EXPECT_EQ("box", found.count, 1);
    ASSERT_OK(gz_tree_query_ray(tree, &(gz_ray){{0, 0.5, 0}, {9, -0.0, 0}, 49999.5}, &found));
    EXPECT_EQ("ray along a face, just long enough", found.count, 1);
    ASSERT_OK(gz_tree_visible(tree, &frustum, &found));
    EXPECT_EQ("frustum", found.count, 1);
    gz_tree_destroy(tree);
}

static void steady_use_allocates_nothing(void) {
    gz_tree *tree = create(def_of(GZ_OCTREE, cube(gz_splat(0), 500), 2));
    gz_item faller = insert(tree, cube(gz_splat(0), 0.5)), flock[5];
    for (size_t i = 0; i < GZ_COUNT_OF(flock); i++) flock[i] = insert(tree, cube(gz_splat(0), 0));
    size_t requests = 0;
    for (int step = 0; step < 100000; step++) {
        if (step == 1000) requests = test_memory.requests;
        gz_aabb fallen = cube(gz_v3(0, -100.0 * step, 0), 0.5), perch = cube(random_point(500), 0);
        ASSERT_OK(gz_tree_update(tree, faller, fallen));
        for (size_t i = 0; step % 10 == 0 && i < GZ_COUNT_OF(flock); i++)
            ASSERT_OK(gz_tree_update(tree, flock[i], perch));
        EXPECT_EQ("found", query(tree, fallen).count, 1);
    }
    EXPECT_EQ("allocations", test_memory.requests, requests);
    gz_tree_destroy(tree);
}

static void bad_input_changes_nothing(void) {
    static const struct {
        const char *name;
        gz_aabb box;
        gz_status want;
    } cases[] = {
        {"NaN", {{NAN, 0, 0}, {1, 1, 1}}, GZ_BAD_NUMBER},
        {"infinite", {{0, 0, 0}, {1, INFINITY, 1}}, GZ_BAD_NUMBER},
        {"inside out", {{0, 0, 2}, {1, 1, 1}}, GZ_BAD_SIZE},
    };
    gz_aabb unit = cube(gz_splat(0), 1);
    gz_tree *tree = create(def_of(GZ_QUADTREE, unit, 8)), *refused;
    gz_item gone = insert(tree, unit), none;
    ASSERT_OK(gz_tree_remove(tree, gone));
    gz_item item = insert(tree, unit);
    for (size_t i = 0; i < GZ_COUNT_OF(cases); i++) {
        gz_tree_def def = gz_tree_default(GZ_OCTREE, cases[i].box);
        EXPECT_EQ(cases[i].name, gz_tree_create(&def, &refused), cases[i].want);
        EXPECT_EQ(cases[i].name, gz_tree_insert(tree, cases[i].box, &none), cases[i].want);
        EXPECT_EQ(cases[i].name, gz_tree_update(tree, item, cases[i].box), cases[i].want);
    }
    EXPECT_EQ("removed", gz_tree_remove(tree, gone), GZ_STALE_HANDLE);
    EXPECT_EQ("null", gz_tree_update(tree, none, unit), GZ_STALE_HANDLE);
    EXPECT_EQ("unchanged", query(tree, unit).count, 1);
    gz_tree_destroy(tree);
}

static void any_allocation_may_fail(void) {
    for (size_t failing = 1; test_memory.requests >= test_memory.failing_request; failing++) {
        test_memory = (struct test_memory){.failing_request = failing};
        model m = {.def = def_of(GZ_OCTREE, cube(gz_splat(0), 500), 2)};
        if (gz_tree_create(&m.def, &m.tree) == GZ_OK) {
            for (int i = 0; i < 500; i++) edit_at_random(&m);
            gz_item_list found;
            gz_tree_node_list nodes;
            gz_tree_query_ray(m.tree, &(gz_ray){{-600, 0, 0}, {1, 0, 0}, INFINITY}, &found);
            gz_tree_nodes(m.tree, GZ_MAX_TREE_DEPTH, &nodes);
            check_box_query(&m, everywhere);
        }
        gz_tree_destroy(m.tree);
        EXPECT_EQ("leaked", test_memory.bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(random_edits_match_brute_force),
        TEST(a_crowd_at_one_point_stays_shallow),
        TEST(items_on_the_splits_are_found_once),
        TEST(an_item_far_outside_is_found),
        TEST(steady_use_allocates_nothing),
        TEST(bad_input_changes_nothing),
        TEST(any_allocation_may_fail),
    };
    return RUN_TESTS(tests);
}
