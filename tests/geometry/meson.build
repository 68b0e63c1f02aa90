core_tests += ['geometry/camera']
