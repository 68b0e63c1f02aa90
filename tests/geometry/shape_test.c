// Making shapes: what is refused, what it costs, and what is left when memory runs out.
#include "fixtures.h"

#include "geometry/shape.h"

static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, NAN, 0, 0};
static const uint32_t first_three[] = {0, 1, 2};

static void bad_input_is_refused(void) {
    const gz_allocator *a = &test_allocator;
    const gz_vertices three = {corners, 3, 0}, with_nan = {corners, 4, 0},
                      cramped = {corners, 3, 8};
    const gz_vec3 infinite[3] = {{0, INFINITY, 0}};
    gz_shape *out = NULL;
    const struct {
        const char *name;
        gz_status got, want;
    } cases[] = {
        {"negative radius", gz_sphere_create(a, -1, &out), GZ_BAD_SIZE},
        {"NaN radius", gz_sphere_create(a, NAN, &out), GZ_BAD_NUMBER},
        {"negative side", gz_box_create(a, gz_v3(1, 1, -1), &out), GZ_BAD_SIZE},
        {"huge side", gz_box_create(a, gz_v3(1e16, 1, 1), &out), GZ_BAD_NUMBER},
        {"short capsule", gz_capsule_create(a, 1, 1.9, &out), GZ_BAD_SIZE},
        {"infinite corner", gz_triangle_create(a, infinite, &out), GZ_BAD_NUMBER},
        {"no triangles", gz_mesh_create(a, three, first_three, 0, &out), GZ_EMPTY},
        {"index past the end", gz_mesh_create(a, three, (uint32_t[]){0, 1, 3}, 1, &out),
         GZ_BAD_INDEX},
        {"NaN vertex", gz_mesh_create(a, with_nan, first_three, 1, &out), GZ_BAD_NUMBER},
        {"short stride", gz_mesh_create(a, cramped, first_three, 1, &out), GZ_BAD_SIZE},
        {"too many triangles", gz_mesh_create(a, three, first_three, GZ_MAX_TRIANGLES + 1, &out),
         GZ_TOO_MANY},
        {"one row", gz_terrain_create(a, &(gz_terrain_def){4, 1, 1, corners}, &out), GZ_BAD_SIZE},
        {"no spacing", gz_terrain_create(a, &(gz_terrain_def){2, 2, 0, corners}, &out),
         GZ_BAD_SIZE},
        {"NaN spacing", gz_terrain_create(a, &(gz_terrain_def){2, 2, NAN, corners}, &out),
         GZ_BAD_NUMBER},
        {"NaN height", gz_terrain_create(a, &(gz_terrain_def){3, 4, 1, corners}, &out),
         GZ_BAD_NUMBER},
        {"too many samples", gz_terrain_create(a, &(gz_terrain_def){2, 16386, 1, corners}, &out),
         GZ_TOO_MANY},
    };
    for (size_t i = 0; i < GZ_COUNT_OF(cases); i++)
        EXPECT_EQ(cases[i].name, cases[i].got, cases[i].want);
    EXPECT_EQ("refused before memory is taken", test_memory.requests, 0);
}

static gz_status create_kind(gz_shape_kind kind, const gz_shape *ball, gz_shape **out) {
    const gz_allocator *a = &test_allocator;
    switch (kind) {
    case GZ_SPHERE: return gz_sphere_create(a, 1, out);
    case GZ_CAPSULE: return gz_capsule_create(a, 1, 2, out);
    case GZ_BOX: return gz_box_create(a, gz_splat(1), out);
    case GZ_TRIANGLE: return gz_triangle_create(a, (gz_vec3[3]){{1, 0, 0}}, out);
    case GZ_MESH: return gz_mesh_create(a, (gz_vertices){corners, 3, 0}, first_three, 1, out);
    case GZ_TERRAIN: return gz_terrain_create(a, &(gz_terrain_def){3, 3, 1, corners}, out);
    case GZ_CYLINDER: return gz_cylinder_create(a, 1, 2, out);
    case GZ_HULL: return gz_hull_create(a, (gz_vertices){corners, 3, 0}, out);
    case GZ_STRETCHED: return gz_shape_scaled(a, ball, gz_v3(1, 2, 3), out);
    case GZ_PLANE: return gz_plane_create(a, gz_v3(0, 1, 0), out);
    case GZ_COMPOUND: return gz_compound_create(a, &(gz_part){.name = "a", .shape = ball}, 1, out);
    }
    return GZ_BAD_ARGUMENT;
}

static void any_allocation_may_fail(void) {
    gz_shape *ball;
    ASSERT_OK(gz_sphere_create(NULL, 1, &ball));
    for (gz_shape_kind kind = GZ_SPHERE; kind <= GZ_COMPOUND; kind++) {
        gz_shape *shape = NULL;
        for (size_t failing = 1; !shape; failing++) {
            test_memory.failing_request = test_memory.requests + failing;
            gz_status status = create_kind(kind, ball, &shape);
            EXPECT_EQ(gz_shape_kind_name(kind), status, shape ? GZ_OK : GZ_NO_MEMORY);
            EXPECT(gz_shape_kind_name(kind), shape || test_memory.bytes == 0);
        }
        gz_shape_release(gz_shape_retain(shape));
        EXPECT_EQ("a reference keeps it", gz_shape_kind_of(shape), kind);
        gz_shape_release(shape);
    }
    gz_shape_release(ball);
}

static void a_mesh_gives_back_its_triangles_in_order(void) {
    gz_vec3 given[300], read[300];
    for (size_t i = 0; i < GZ_COUNT_OF(given); i++) given[i] = random_grid_point();
    const gz_shape *shape = soup(given, 100);
    ASSERT_OK(gz_shape_triangles(shape, 0, 100, read));
    assert_memory_equal(read, given, sizeof given);
    EXPECT_EQ("past the end", gz_shape_triangles(shape, 99, 2, read), GZ_BAD_INDEX);
    EXPECT_EQ("wrapping round", gz_shape_triangles(shape, 2, SIZE_MAX, read), GZ_BAD_INDEX);
    release_shapes();
}

static void shapes_stay_within_their_memory(void) {
    EXPECT("primitive", sizeof(gz_shape) <= 48);
    const gz_shape *ground = terrain(130, 130, 1, rough);
    const size_t terrain_bytes = test_memory.bytes;
    EXPECT_NEAR("bytes a sample", (double)terrain_bytes / (130 * 130), 0, 6);
    double triangles = (double)gz_shape_triangle_count(mesh_copy(ground));
    EXPECT_NEAR("bytes a triangle", (double)(test_memory.bytes - terrain_bytes) / triangles, 0, 50);
    release_shapes();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(bad_input_is_refused),
        TEST(any_allocation_may_fail),
        TEST(a_mesh_gives_back_its_triangles_in_order),
        TEST(shapes_stay_within_their_memory),
    };
    return RUN_TESTS(tests);
}
