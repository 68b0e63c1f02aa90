core_tests += [
  'geometry/bounds',
  'geometry/camera',
  'geometry/pair',
  'geometry/ray',
  'geometry/shape',
  'geometry/surface',
  'geometry/terrain',
]
core_tests += ['geometry/bsp']
core_tests += ['geometry/oriented_box']
