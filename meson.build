project(
  'isosimd',
  'cpp',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>=1.3',
  default_options: [
    'cpp_std=c++20',
    'optimization=2',
    'debug=false',
    'b_ndebug=true',
    'warning_level=3',
  ],
)
cpp = meson.get_compiler('cpp')

# The headers do not need xsimd, but a C++ program may count on their package to bring it along.
builds_c = get_option('capi') != []
xsimd_version = '14.2'
xsimd = dependency(
  'xsimd',
  version: '>=' + xsimd_version,
  include_type: 'system',
  required: not builds_c,
  allow_fallback: not builds_c,
)
isosimd_dep = declare_dependency(
  include_directories: 'include',
  dependencies: [xsimd, dependency('threads')],
)
meson.override_dependency('isosimd', isosimd_dep)

subdir('tools/machines')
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
  # Only the oracles and the search for primes need Boost. dependency('boost') refuses a prefix that
  # has only headers.
  boost = declare_dependency()
  if not cpp.has_header('boost/multiprecision/cpp_int.hpp', dependencies: catch2)
    boost = dependency('boost', version: '>=1.74', include_type: 'system', required: get_option('tests'))
  endif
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
