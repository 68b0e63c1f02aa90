foreach name : ['color', 'list']
  program = executable('draw_' + name, name + '_test.c', dependencies: [draw_dep, support_dep])
  test('draw/' + name, program, protocol: 'tap', suite: 'draw')
endforeach
