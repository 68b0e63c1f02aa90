test(
  'bind/states',
  executable('bind_states', 'states_test.c', dependencies: [bind_dep, lua_dep, support_dep]),
  protocol: 'tap',
  suite: 'lua',
  timeout: 120,
)
