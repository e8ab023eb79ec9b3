# Both descriptions go under share/, since headers suit every architecture.
datadir = get_option('datadir')

# An xsimd that the build fetched is installed too, in a folder where it overwrites no other copy.
bundles_xsimd = xsimd.type_name() == 'internal'
bundle_folder = 'isosimd-xsimd'
if bundles_xsimd
  install_subdir(xsimd_includedir / 'xsimd', install_dir: get_option('includedir') / bundle_folder)
endif

import('pkgconfig').generate(
  name: 'isosimd',
  description: 'Isogeny cryptography on SIMD lanes (C++20, header-only)',
  requires: bundles_xsimd ? [] : 'xsimd >= ' + xsimd_version,
  extra_cflags: ['-pthread'] + (bundles_xsimd ? ['-isystem${includedir}' / bundle_folder] : []),
  libraries: '-pthread',
  install_dir: datadir / 'pkgconfig',
)

cmake_folder = datadir / 'cmake/isosimd'
prefix = get_option('prefix')
cmake_values = {
  'VERSION': meson.project_version(),
  'INCLUDE_FOLDER': import('fs').relative_to(prefix / get_option('includedir'), prefix / cmake_folder),
  'LIBRARY_FOLDER': import('fs').relative_to(prefix / get_option('libdir'), prefix / cmake_folder),
  'PROGRAM_FOLDER': import('fs').relative_to(prefix / get_option('bindir'), prefix / cmake_folder),
  'HAS_C': builds_c ? 'TRUE' : 'FALSE',
  'CPP_RUNTIME': get_variable('cpp_runtime', ''),
  'XSIMD_VERSION': xsimd_version,
  'XSIMD_FOLDER': bundles_xsimd ? bundle_folder : '',
}
foreach name : ['isosimdConfig.cmake', 'isosimdConfigVersion.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: cmake_values,
    install_dir: cmake_folder,
  )
endforeach
# The C library and the bundled headers contain xsimd, whose licence must go with them.
install_data('../LICENSE', 'LICENSE.xsimd', install_dir: datadir / 'licenses/isosimd')
