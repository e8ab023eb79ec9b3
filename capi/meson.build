# One library holds every target. link/ keeps the code of each apart from the others'.
capi_targets = is_x86 ? ['portable', 'avx2', 'avx512f', 'avx512ifma'] : ['portable']
capi_targets += is_arm and host_machine.system() == 'linux' ? 'sve512' : []
built_targets = []
foreach name : capi_targets
  built_targets += name == 'portable' or name in get_option('capi_targets') ? name : []
endforeach

capi_parts = {
  'isosimd': {
    'target': 'portable',
    'sources': files('choice.cpp', 'class_group.cpp', 'ctidh.cpp', 'keys.cpp', 'spoil.cpp', 'sqisign.cpp', 'text.cpp'),
    'flags': [
      '-DISOSIMD_VERSION="@0@"'.format(meson.project_version()),
      # For runtime_data.hpp. On Arm, descriptors are the default.
      is_x86 and host_machine.system() == 'linux' ? cpp.get_supported_arguments('-mtls-dialect=gnu2') : [],
    ],
  },
}
subdir('units')
subdir('link')

installs_c = not get_option('python')
capi_archive = static_library('isosimd', objects: sealed, link_language: 'cpp', install: installs_c)
capi_dep = declare_dependency(
  include_directories: '.',
  link_with: capi_archive,
  dependencies: dependency('threads'),
)
meson.override_dependency('libisosimd', capi_dep)
if not installs_c
  subdir_done()
endif

capi_library = shared_library(
  'isosimd',
  objects: sealed,
  link_language: 'cpp',
  dependencies: dependency('threads'),
  soversion: 0,
  install: true,
  kwargs: capi_exports,
)
alias_target('c-interface', capi_archive, capi_library)
install_headers('isosimd.h')
subdir('pkgconfig')
