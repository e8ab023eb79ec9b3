project('boost-config', version: '1.91.0')
meson.override_dependency('boost-config', declare_dependency(include_directories: 'include'))
