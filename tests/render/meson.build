foreach name : ['pixels', 'same_picture', 'text']
  program = executable(
    'render_' + name, name + '_test.c', 'stage.c', dependencies: [render_dep, support_dep],
  )
  test(
    'render/' + name, program,
    env: {'SDL_VIDEODRIVER': 'offscreen'}, protocol: 'tap', suite: 'render', timeout: 120,
  )
endforeach
