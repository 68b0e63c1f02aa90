player_dep = declare_dependency(
  link_with: static_library(
    'player', 'complain.c', 'display.c', 'events.c', 'options.c', 'pads.c', 'run.c',
    dependencies: [host_dep, render_dep],
  ),
  dependencies: [host_dep, render_dep, lua_dep],
)
