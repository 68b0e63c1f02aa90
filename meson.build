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

subdir('src')
if get_option('tests')
  subdir('tests')
endif
if get_option('bench')
  subdir('tests/bench')
endif
