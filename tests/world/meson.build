core_tests += [
  'world/attach', 'world/flight', 'world/move', 'world/pairs', 'world/queries', 'world/soak',
  'world/tags', 'world/walk',
]
