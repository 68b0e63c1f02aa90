core_sources += files('bvh.c')
core_kernel_sources += files('bvh_build_kernel.c')
core_sources += files('frustum.c', 'tree.c', 'tree_query.c')
