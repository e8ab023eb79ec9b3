# Both descriptions go under share/, since headers suit every architecture.
datadir = get_option('datadir')

import('pkgconfig').generate(
  name: 'isosimd',
  description: 'Isogeny cryptography on SIMD lanes (C++20, header-only)',
  requires: xsimd.found() ? 'xsimd >= ' + xsimd_version : [],
  extra_cflags: '-pthread',
  libraries: '-pthread',
  install_dir: datadir / 'pkgconfig',
)

cmake_folder = datadir / 'cmake/isosimd'
prefix = get_option('prefix')
cmake_values = {
  'VERSION': meson.project_version(),
  'INCLUDE_FOLDER': import('fs').relative_to(prefix / get_option('includedir'), prefix / cmake_folder),
  'LIBRARY_FOLDER': import('fs').relative_to(prefix / get_option('libdir'), prefix / cmake_folder),
  'HAS_C': builds_c ? 'TRUE' : 'FALSE',
  'CPP_RUNTIME': get_variable('cpp_runtime', ''),
  'XSIMD_VERSION': xsimd_version,
}
foreach name : ['isosimdConfig.cmake', 'isosimdConfigVersion.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: cmake_values,
    install_dir: cmake_folder,
  )
endforeach
install_data('../LICENSE', install_dir: datadir / 'licenses/isosimd')
