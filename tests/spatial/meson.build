core_tests += ['spatial/bvh']
core_tests += ['spatial/frustum', 'spatial/tree']
core_tests += ['spatial/box_tree']
