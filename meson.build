project(
  'graze', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=release', 'b_ndebug=if-release'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-ffp-contract=off', # A fused multiply-add would change results from one CPU to the next.
  '-fno-math-errno', # Lets sqrt be one instruction.
  '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla', '-Wformat=2',
  '-Wno-psabi', # Wide floats never cross between files built for different CPUs.
  language: 'c',
)

python = find_program('python3')
has_player = dependency('sdl2', version: '>=2.26', required: get_option('player')).found()

subdir('src')
if has_player
  # Declared here, so that it lies at the top of the build folder.
  graze_program = executable('graze', 'src/player/main.c', dependencies: player_dep, install: true)
endif
if get_option('tests')
  subdir('tests')
endif
if get_option('bench')
  subdir('tests/bench')
endif
