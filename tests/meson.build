subdir('support')

# Each folder lists its test programs.
core_tests = []
subdir('base')
subdir('spatial')
subdir('geometry')
subdir('world')

foreach name : core_tests
  program = executable(name.underscorify(), name + '_test.c', dependencies: [core_dep, support_dep])
  foreach label, environment : cpu_environments
    test(name + label, program, env: environment, protocol: 'tap', suite: 'core', timeout: 120)
  endforeach
endforeach

subdir('draw')
subdir('bind')
subdir('lua')
subdir('setup')
subdir('host')
subdir('fuzz')
if has_player
  subdir('render')
  subdir('player')
endif
