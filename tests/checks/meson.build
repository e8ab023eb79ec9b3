# The checks that are not Catch2 programs. Most are scripts of tools/checks/, which speak TAP.
other_suites += [
  'bochs',
  'capi',
  'examples',
  'families',
  'flags',
  'fuzz',
  'go',
  'headers',
  'highctidh',
  'levels',
  'linkers',
  'machine-code',
  'misuse',
  'packaging',
  'pari',
  'platforms',
  'private-headers',
  'python',
  'sqisign',
  'timing',
  'timing-full',
  'wheels',
]
python = find_program('python3')
script = {'protocol': 'tap', 'workdir': meson.project_source_root(), 'timeout': 3600}
on_demand = {'dependencies': any_target_dep, 'build_by_default': false}
is_gcc = cpp.get_id() == 'gcc'
avx2 = is_x86 and runners['avx2'] == [] ? targets['avx2']['flags'] : []

# For the scripts that compile for themselves.
includes = ['-I', meson.project_source_root() / 'include']
# `-isystem /usr/include` would break the standard library's #include_next.
includes += xsimd_includedir == '/usr/include' ? [] : ['-isystem', xsimd_includedir]
compile = cpp.cmd_array() + ['-std=c++20', '-pthread'] + includes + warnings
if meson.is_cross_build()
  if builds_c and is_arm
    add_languages('c', native: false)
    program = executable(
      'exchange_in_c',
      '../interop/exchange.c',
      dependencies: capi_dep,
      link_args: '-static',
      link_language: 'cpp',
      build_by_default: false,
    )
    foreach cpu, expected : {'neon': 'portable', 'sve256': 'portable', 'sve512': 'sve512'}
      arguments = targets[cpu]['emulator'] + [program, expected]
      test('choice_on_' + cpu, command, args: arguments, suite: 'families', timeout: 600)
    endforeach
  elif builds_c and is_windows
    test(
      'windows_programs',
      python,
      args: ['-m', 'tools.checks.windows', meson.project_build_root(), xsimd_includedir, wine],
      depends: [capi_archive, capi_library],
      suite: 'windows',
      is_parallel: false,
      kwargs: script,
    )
  endif
  subdir_done()
endif

if is_x86
  test('emulator', find_program('../../tools/emulator/selftest'), suite: 'bochs', timeout: 600)
endif
test(
  'schedule_tool',
  python,
  args: ['-m', 'tools.checks.schedule_tool', schedule_tool],
  suite: 'examples',
  kwargs: script,
)
test(
  'key_space_tool',
  python,
  args: ['-m', 'tools.checks.key_space', key_space_tool, compile],
  suite: 'examples',
  kwargs: script,
)
test('report_tool', python, args: ['-m', 'tools.checks.report'], suite: 'examples', kwargs: script)
test('layers', python, args: ['-m', 'tools.checks.layers'], suite: 'examples', kwargs: script)
test(
  'xsimd_versions',
  python,
  args: ['-m', 'tools.checks.xsimd_versions', xsimd_version, runner, compile],
  suite: 'platforms',
  kwargs: script,
)
test(
  'from_sage',
  python,
  args: ['-m', 'tools.checks.guide', 'docs/guides/from-sage.md', compile, native_flags],
  suite: 'examples',
  kwargs: script,
)
foreach name, arguments : {
  'misuse': compile,
  'platforms': includes,
  'packaging': [meson.project_version()],
}
  test(
    name,
    python,
    args: ['-m', 'tools.checks.' + name, arguments],
    suite: name,
    is_parallel: name == 'misuse',
    kwargs: script,
  )
endforeach
foreach suite, kind : {'headers': 'public', 'private-headers': 'private'}
  test(
    suite,
    python,
    args: ['-m', 'tools.checks.headers', kind, compile, native_flags],
    suite: suite,
    is_parallel: false,
    kwargs: script,
  )
endforeach
