project('boost-multiprecision', version: '1.91.0')
# In its standalone mode it needs nothing of Boost but Config.
meson.override_dependency(
  'boost-multiprecision',
  declare_dependency(
    compile_args: '-DBOOST_MP_STANDALONE',
    include_directories: 'include',
    dependencies: dependency('boost-config', include_type: 'system'),
  ),
)
