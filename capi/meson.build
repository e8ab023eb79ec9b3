exports = {'install': true}
if host_machine.system() != 'darwin'
  exports += {
    'link_args': '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
    'link_depends': 'exports.map',
  }
endif

capi_backends = is_x86 ? x86_targets.keys() : ['portable']
capi_modules = []
foreach backend : capi_backends
  capi_modules += shared_module(
    'isosimd-' + backend,
    'backend.cpp',
    name_suffix: 'so',
    cpp_args: targets[backend]['flags'] + ['-DISOSIMD_SETS=' + ','.join(get_option('capi'))],
    dependencies: any_target_dep,
    gnu_symbol_visibility: 'hidden',
    kwargs: exports,
  )
endforeach
capi_library = shared_library(
  'isosimd',
  'dispatch.cpp',
  'loader.cpp',
  dependencies: [any_target_dep, dependency('dl')],
  soversion: 0,
  kwargs: exports,
)
alias_target('c-interface', capi_modules, capi_library)
install_headers('isosimd.h')
