core_tests += [
  'world/attach', 'world/flight', 'world/move', 'world/pairs', 'world/queries', 'world/snapshot',
  'world/soak', 'world/tags', 'world/walk',
]
