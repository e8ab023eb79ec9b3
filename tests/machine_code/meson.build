foreach name : is_gcc ? ['avx512ifma', 'avx512f'] : ['avx512ifma']
  program = executable(
    name,
    'backends.cpp',
    cpp_args: targets[name]['flags'] + '-madx',
    link_args: ['-static', '-Wl,--wrap=memcpy,--wrap=memset'],
    kwargs: on_demand,
  )
  test(
    name,
    python,
    args: ['-m', 'tools.checks.machine_code', program],
    suite: 'machine-code',
    kwargs: script,
  )
endforeach
