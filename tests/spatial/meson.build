core_tests += ['spatial/bvh']
