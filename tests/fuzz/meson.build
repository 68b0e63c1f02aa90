decode_test = executable(
  'decode_test', 'decode_test.c', 'decode_fuzzer.c', dependencies: [bind_dep, lua_dep],
)
test('fuzz/decode', decode_test, args: files('../host/format-1.save'), protocol: 'tap', suite: 'lua')

if cc.get_id() == 'clang'
  executable(
    'decode_fuzzer', 'decode_fuzzer.c',
    link_args: '-fsanitize=fuzzer',
    dependencies: [bind_dep, lua_dep],
    build_by_default: false,
  )
endif
