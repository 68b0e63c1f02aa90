core_tests += ['spatial/bvh']
core_tests += ['spatial/frustum', 'spatial/tree']
