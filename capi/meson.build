exports = {
  'link_args': '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
  'link_depends': 'exports.map',
  'install': true,
}
backends = ['portable']
if host_machine.cpu_family() == 'x86_64'
  backends += ['avx2', 'avx512f', 'avx512ifma']
endif

capi_libraries = []
foreach backend : backends
  capi_libraries += shared_module(
    'isosimd-' + backend,
    'backend.cpp',
    cpp_args: target_flags[backend] + warnings + ['-DISOSIMD_SETS=' + ','.join(get_option('capi'))],
    dependencies: isosimd_dep,
    gnu_symbol_visibility: 'hidden',
    kwargs: exports,
  )
endforeach
capi_libraries += shared_library(
  'isosimd',
  'dispatch.cpp',
  cpp_args: warnings,
  dependencies: [isosimd_dep, dependency('dl')],
  soversion: 0,
  kwargs: exports,
)
alias_target('c-interface', capi_libraries)
install_headers('isosimd.h')
