project('xsimd', version: '14.2.0')
meson.override_dependency(
  'xsimd',
  declare_dependency(
    include_directories: 'include',
    variables: {'includedir': meson.current_source_dir() / 'include'},
  ),
)
