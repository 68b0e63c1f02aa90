// What scripts cannot see of a BSP: its memory. tests/lua/bsp_spec.lua checks its answers.
#include "support/support.h"

// One tetrahedron within another.
static gz_shape *hollow_tetrahedron(void) {
    static const float points[] = {4, 4, 4, 4, -4, -4, -4, 4, -4, -4, -4, 4,
                                   1, 1, 1, 1, -1, -1, -1, 1, -1, -1, -1, 1};
    static const uint32_t indices[] = {0, 1, 2, 0, 1, 3, 0, 2, 3, 1, 2, 3,
                                       4, 5, 6, 4, 5, 7, 4, 6, 7, 5, 6, 7};
    gz_shape *mesh;
    ASSERT_OK(gz_mesh_create(NULL, (gz_vertices){points, 8, 0}, indices, 8, &mesh));
    return mesh;
}

static void any_allocation_may_fail(void) {
    gz_shape *mesh = hollow_tetrahedron();
    gz_bsp *bsp = NULL;
    for (size_t failing = 1; !bsp; failing++) {
        EXPECT_EQ("leaked", test_memory.bytes, 0);
        test_memory.failing_request = test_memory.requests + failing;
        gz_status status = gz_bsp_create(&test_allocator, mesh, &bsp);
        EXPECT_EQ("status", status, bsp ? GZ_OK : GZ_NO_MEMORY);
    }
    gz_shape_release(mesh);
    EXPECT("no failure was passed over", test_memory.requests < test_memory.failing_request);

    size_t requests = test_memory.requests;
    gz_index_list order;
    ASSERT_OK(gz_bsp_back_to_front(bsp, gz_splat(9), &order));
    EXPECT_EQ("pieces", order.count, gz_bsp_layout_of(bsp).piece_count);
    EXPECT_EQ("in the cavity", gz_bsp_contains(bsp, gz_splat(0)), GZ_MISS);
    EXPECT_EQ("in the wall", gz_bsp_contains(bsp, gz_splat(2)), GZ_OK);
    EXPECT_EQ("allocations in queries", test_memory.requests, requests);
    gz_bsp_destroy(bsp);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(any_allocation_may_fail)};
    return RUN_TESTS(tests);
}
