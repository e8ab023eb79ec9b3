# The checks that are not Catch2 programs. Most are scripts of tools/checks/, which speak TAP.
other_suites += [
  'bochs',
  'capi',
  'examples',
  'families',
  'flags',
  'fuzz',
  'headers',
  'highctidh',
  'machine-code',
  'misuse',
  'packaging',
  'pari',
  'platforms',
  'timing',
  'timing-full',
]
python = find_program('python3')
script = {'protocol': 'tap', 'workdir': meson.project_source_root(), 'timeout': 3600}
on_demand = {'dependencies': any_target_dep, 'build_by_default': false}
is_gcc = cpp.get_id() == 'gcc'
avx2 = is_x86 and runners['avx2'] == [] ? targets['avx2']['flags'] : []

# For the scripts that compile for themselves.
xsimd_folder = xsimd.get_variable(pkgconfig: 'includedir', default_value: '/usr/include')
includes = ['-I', meson.project_source_root() / 'include', '-idirafter', xsimd_folder]
compile = cpp.cmd_array() + ['-std=c++20', '-pthread'] + includes + warnings
if meson.is_cross_build()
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
  'from_sage',
  python,
  args: ['-m', 'tools.checks.guide', 'docs/guides/from-sage.md', compile, native_flags],
  suite: 'examples',
  kwargs: script,
)
foreach name, arguments : {
  'misuse': compile,
  'headers': compile + native_flags,
  'platforms': includes,
  'packaging': [meson.project_version(), xsimd_folder],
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
