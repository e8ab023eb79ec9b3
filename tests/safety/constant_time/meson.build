# driver.cpp takes secrets through every protocol, and ends on a digest that it knows.
adx = avx2 != [] and cpp.get_define('__ADX__', args: native_flags) != '' ? ['-madx'] : []
layouts = {
  'portable': ['-DDRIVER_SCALAR'],
  'scalar': avx2 + adx + ['-DDRIVER_SCALAR'],
  'float': avx2,
  'integer': avx2 + ['-DISOSIMD_INTEGER_ONLY'],
  'ifma': avx2 + ['-DDRIVER_IFMA'],
}

# Under Valgrind. The short suite has each compiler, level and layout of AVX2 at least once.
covering = is_gcc ? ['float-O2-one-real', 'float-O2', 'ifma-O1'] : ['integer-O3', 'scalar-Os']
covering += is_gcc ? 'float-O2-curves' : []
levels = {
  '-O1': ['-O1'],
  '-O2': ['-O2'],
  '-O3': ['-O3'],
  '-Os': ['-Os'],
  '-O2-curves': ['-O2', '-DDRIVER_CURVES'],
  '-O2-real': ['-O2', '-DDRIVER_REAL_SETS'],
  '-O2-one-real': ['-O2', '-DDRIVER_REAL_SETS', '-DDRIVER_BRIEFLY'],
}
foreach layout, layout_flags : layouts
  foreach level, flags : levels
    name = layout + level
    assembly = custom_target(
      input: 'driver.cpp',
      output: name + '.s',
      depfile: name + '.d',
      command: compile + layout_flags + flags + [
        ['-DISOSIMD_VALGRIND', '-S', '@INPUT@', '-o', '@OUTPUT@', '-MD', '-MF', '@DEPFILE@'],
      ],
    )
    test(
      'taint-' + name,
      python,
      args: ['-m', 'tools.checks.timing', assembly, cpp.cmd_array()],
      suite: ['timing-full'] + (name in covering ? ['timing'] : []),
      priority: level.endswith('real') ? 2 : 0,
      kwargs: script,
    )
  endforeach
endforeach

# Under hostile flags, in every floating-point mode.
hostile = {'fast-math': layouts['float'] + ['-O2', '-ffast-math', '-ffp-contract=fast']}
if is_gcc
  hostile = {
    'fast-math': layouts['float'] + ['-Ofast'],
    'float-O0': layouts['float'] + ['-O0'],
    'integer-O0': layouts['integer'] + ['-O0'],
  }
endif
drivers = {}
foreach name, flags : hostile
  drivers += {
    name: executable(name, 'driver.cpp', cpp_args: flags, link_args: flags, kwargs: on_demand),
  }
  foreach mode : ['nearest', 'upward', 'downward', 'toward-zero', 'flush-to-zero', 'trapping']
    test(f'@name@-@mode@', drivers[name], args: mode, suite: 'flags', timeout: 600)
  endforeach
endforeach

if is_gcc and avx2 != []
  wide = static_library(
    'avx512-O0',
    'driver.cpp',
    'verification.cpp',
    cpp_args: targets['avx512f']['flags'] + '-O0',
    kwargs: on_demand,
  )
  test(
    'symbols',
    python,
    args: ['-m', 'tools.checks.symbols', drivers['float-O0'], drivers['integer-O0'], wide, compile],
    suite: 'flags',
    kwargs: script,
  )
endif
