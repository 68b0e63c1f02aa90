draw_sources = files(
  'cache.c', 'color.c', 'list.c', 'model.c', 'order.c', 'piece_model.c', 'scene.c', 'stretch_model.c', 'unit_model.c',
  'view.c',
)
draw_dep = declare_dependency(
  link_with: static_library(
    'draw', draw_sources, dependencies: core_dep, gnu_symbol_visibility: 'hidden',
  ),
  dependencies: core_dep,
)
