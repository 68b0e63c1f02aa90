test('scripts', find_program('scripts_test.sh'), protocol: 'tap', suite: 'setup')

# An ordinary program cannot load a library that was built with a sanitizer.
if get_option('b_sanitize') == 'none'
  test(
    'install', find_program('install_test.sh'),
    args: [
      meson.project_build_root(),
      get_option('prefix'), get_option('bindir'), get_option('libdir'),
      meson.project_version(),
    ],
    depends: [libgraze, lua_module, graze_program],
    protocol: 'tap',
    suite: 'setup',
    timeout: 120,
  )
endif
