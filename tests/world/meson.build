core_tests += ['world/attach', 'world/pairs', 'world/queries', 'world/tags', 'world/walk']
