core_sources += files('box_tree.c', 'bvh.c')
core_kernel_sources += files('box_tree_kernel.c', 'bvh_build_kernel.c')
core_sources += files('frustum.c', 'tree.c', 'tree_query.c')
