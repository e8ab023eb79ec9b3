project(
  'isosimd',
  'cpp',
  version: '0.3.0',
  license: 'MIT',
  # An older `meson test` builds the programs of every suite, and before 1.7 so does `meson install`.
  meson_version: '>=1.9.2',
  default_options: [
    'cpp_std=c++20',
    'optimization=2',
    'debug=false',
    'b_ndebug=true',
    'warning_level=3',
  ],
)
cpp = meson.get_compiler('cpp')

# xsimd is the installed one, or else its wrap's. Behind a package mirror the wrap cannot be
# downloaded, so conda-forge is the last source.
xsimd_version = '14.2'
xsimd = dependency(
  'xsimd',
  version: '>=' + xsimd_version,
  include_type: 'system',
  required: get_option('wrap_mode') in ['nodownload', 'nofallback'],
  allow_fallback: true,
)
if not xsimd.found()
  message(f'Fetching xsimd @xsimd_version@ from conda-forge. To avoid this, install it.')
  fetched = run_command(
    [find_program('python3'), '-m', 'tools.dev.fetch_xsimd', xsimd_version],
    env: {'PYTHONPATH': meson.project_source_root()},
    check: false,
  )
  assert(fetched.returncode() == 0, f'Install xsimd @xsimd_version@ or newer.\n' + fetched.stderr())
  xsimd = declare_dependency(
    compile_args: ['-isystem' + fetched.stdout().strip()],
    variables: {'includedir': fetched.stdout().strip()},
  )
endif

# Only the curve toolkit and the tests include Boost, so it is optional. dependency('boost') refuses
# a prefix that has only headers, such as a conda environment that also holds xsimd.
boost = declare_dependency()
if not cpp.has_header('boost/multiprecision/cpp_int.hpp', dependencies: xsimd)
  boost = dependency('boost', version: '>=1.74', include_type: 'system', required: get_option('tests'))
endif

isosimd_dep = declare_dependency(
  include_directories: 'include',
  dependencies: [xsimd, boost, dependency('threads')],
)
meson.override_dependency('isosimd', isosimd_dep)

subdir('tools/machines')
builds_c = get_option('capi') != []
if builds_c
  subdir('capi')
endif
selection = get_option('selection')
is_whole_project = selection == 'all' and not meson.is_subproject()
if get_option('python') or (builds_c and is_whole_project and not meson.is_cross_build())
  subdir('bindings/python')
endif
if get_option('python')
  subdir_done()
endif
if not meson.is_subproject()
  xsimd_includedir = xsimd.get_variable('includedir', cmake: 'xsimd_INCLUDE_DIRS')
  install_subdir('include/isosimd', install_dir: get_option('includedir'))
  subdir('packaging')
endif

# The rest concerns only this project's own programs.

if is_whole_project
  subdir('tools/schedule')
endif

catch2 = dependency(
  'catch2',
  version: ['>=2.13', '<3'],
  include_type: 'system',
  required: get_option('tests').disable_auto_if(meson.is_subproject()),
)
google_benchmark = dependency(
  'benchmark',
  include_type: 'system',
  required: get_option('benchmarks').disable_auto_if(not is_whole_project),
)

# The objects of heavy explicit instantiations by name, which the benchmarks share with the tests.
instances = {}
if catch2.found()
  if is_whole_project
    subdir('tools/key_space')
  endif
  subdir('tests')
endif
if is_whole_project and get_option('tests').allowed()
  subdir('examples')
endif
if is_whole_project
  subdir('bench/model')
endif
if google_benchmark.found() and catch2.found()
  subdir('bench')
endif
