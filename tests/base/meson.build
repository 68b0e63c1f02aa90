core_tests += ['base/math']
