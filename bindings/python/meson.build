assert(builds_c, 'The Python package needs parameter sets: see -Dcapi.')
# pip names its Python in a machine file. The checks use the one on the path, not Meson's own.
python_name = get_option('python') ? [] : ['python3']
python_installation = import('python').find_installation(python_name, pure: false, required: get_option('python'))
if not python_installation.found() or not python_installation.dependency(required: get_option('python')).found()
  subdir_done()
endif
add_languages('c', native: false)

python_module = python_installation.extension_module(
  '_native',
  'native.c',
  dependencies: capi_dep,
  link_language: 'cpp',
  link_args: is_darwin ? '-Wl,-exported_symbol,_PyInit__native' : '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
  link_depends: 'exports.map',
  limited_api: '3.9',
  subdir: 'isosimd',
  install: get_option('python'),
  build_by_default: get_option('python'),
)
if get_option('python')
  python_installation.install_sources('../../packaging/LICENSE.xsimd', subdir: 'isosimd')
  install_subdir(
    'isosimd',
    install_dir: python_installation.get_install_dir(),
    exclude_directories: '__pycache__',
    install_tag: 'python-runtime',
  )
endif
