core_sources += files('calipers.c', 'fit.c')
core_sources += files('bsp.c', 'bsp_build.c', 'bsp_plane.c', 'shells.c', 'solid.c')
core_sources += files(
  'bounds.c', 'camera.c', 'convex.c', 'enclose.c', 'epa.c', 'gjk.c', 'hit.c', 'kinds.c', 'look.c', 'mesh.c', 'mesh_nodes.c',
  'pair.c', 'ray.c', 'shape.c', 'simplex.c', 'support.c', 'surface.c', 'terrain.c',
  'terrain_nodes.c', 'visible.c',
)
core_kernel_sources += files('mesh_kernel.c', 'terrain_kernel.c')
core_sources += files('cast.c', 'segment.c')
core_kernel_sources += files('cast_kernel.c')
core_sources += files(
  'compound.c', 'compound_query.c', 'hull.c', 'inner_edge.c', 'plane.c', 'scale.c', 'stretched.c',
)
core_kernel_sources += files('compound_kernel.c', 'hull_kernel.c')
core_dependencies += dependency('qhull_r')
