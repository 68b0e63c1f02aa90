core_tests += ['world/pairs', 'world/queries', 'world/tags']
