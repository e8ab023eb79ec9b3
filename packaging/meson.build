# Both descriptions go under share/, since headers suit every architecture.
datadir = get_option('datadir')

# Boost has no pkg-config file. Its folder needs naming unless it is xsimd's or the compiler's.
boost_folder = boost.type_name() == 'internal' ? '' : boost.get_variable(
  pkgconfig: 'includedir',
  system: 'includedir',
  default_value: '',
)
if boost_folder == '/usr/include'
  boost_folder = ''
endif

import('pkgconfig').generate(
  name: 'isosimd',
  description: 'Isogeny cryptography on SIMD lanes (C++20, header-only)',
  requires: 'xsimd >= 14.2',
  extra_cflags: ['-pthread'] + (boost_folder == '' ? [] : ['-I' + boost_folder]),
  libraries: '-pthread',
  install_dir: datadir / 'pkgconfig',
)

cmake_folder = datadir / 'cmake/isosimd'
prefix = get_option('prefix')
cmake_values = {
  'VERSION': meson.project_version(),
  'INCLUDE_FOLDER': import('fs').relative_to(prefix / get_option('includedir'), prefix / cmake_folder),
  'BOOST_FOLDER': boost_folder,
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
