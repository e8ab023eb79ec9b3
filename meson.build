project(
  'isosimd',
  'cpp',
  version: '0.1.0',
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

xsimd = dependency('xsimd', version: '>=14.2', include_type: 'system')
# dependency('boost') refuses a prefix that has only headers, so look beside xsimd's first.
boost_header = 'boost/multiprecision/cpp_int.hpp'
if cpp.has_header(boost_header, dependencies: xsimd.type_name() == 'internal' ? [] : xsimd)
  boost = declare_dependency()
else
  boost = dependency('boost', version: '>=1.79', include_type: 'system', required: false)
endif
if not boost.found()
  boost = dependency('boost-multiprecision', include_type: 'system')
endif

isosimd_dep = declare_dependency(
  include_directories: 'include',
  dependencies: [xsimd, boost, dependency('threads')],
)
meson.override_dependency('isosimd', isosimd_dep)

if not meson.is_subproject()
  install_subdir('include/isosimd', install_dir: get_option('includedir'))
  subdir('packaging')
endif

# The rest concerns only this project's own programs.
avx2_flags = ['-march=x86-64-v3', '-madx']
# No ADX here: Bochs 2.7 gets ADOX wrong. The AVX2 and native builds run that code.
avx512_flags = ['-march=x86-64-v4']
target_flags = {
  'native': meson.is_cross_build() ? [] : cpp.first_supported_argument('-march=native'),
  'portable': [],
  'avx2': avx2_flags,
  'avxifma': avx2_flags + ['-mavxifma'],
  'avx512f': avx512_flags,
  'avx512ifma': avx512_flags + ['-mavx512ifma'],
  'neon': ['-march=armv8-a'],
  'sve128': ['-march=armv8.2-a+sve', '-msve-vector-bits=128'],
  'sve256': ['-march=armv8.2-a+sve', '-msve-vector-bits=256'],
  'sve512': ['-march=armv8.2-a+sve', '-msve-vector-bits=512'],
}
target = get_option('target')
selection = get_option('selection')
warnings = ['-Wconversion', '-Wno-psabi']
if cpp.get_id() == 'gcc' and cpp.version().version_compare('<13')
  # GCC bug 105593, where another library includes <immintrin.h> before core/config.hpp does.
  warnings += '-Wno-init-self'
endif
program_dep = declare_dependency(
  compile_args: target_flags[target] + warnings,
  dependencies: isosimd_dep,
)

if get_option('capi') != []
  subdir('capi')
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
  required: get_option('benchmarks').disable_auto_if(meson.is_subproject() or selection != 'all'),
)

# Heavy explicit instantiations by name, each compiled once for every program that lists it.
instances = {}
if catch2.found()
  subdir('tests')
endif
if selection == 'all' and not meson.is_subproject() and get_option('tests').allowed()
  subdir('examples')
endif
if google_benchmark.found()
  subdir('bench')
endif
