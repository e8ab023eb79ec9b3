# One library holds every target. Each is sealed first: a partial link dissolves its groups of inline
# functions, and all its symbols but one become local. So no function that was compiled for one
# target can stand in for another's, or for the user's.
is_darwin = host_machine.system() == 'darwin'
capi_backends = is_x86 ? ['portable', 'avx2', 'avx512f', 'avx512ifma'] : ['portable']
capi_backends += is_arm and host_machine.system() == 'linux' ? 'sve512' : []

capi_parts = {'isosimd': {'sources': ['choice.cpp', 'class_group.cpp', 'ctidh.cpp', 'keys.cpp'], 'keep': 'isosimd_*'}}
foreach backend : capi_backends
  capi_parts += {
    backend: {
      'sources': 'backend.cpp',
      'keep': 'capi_' + backend,
      'flags': targets[backend]['flags'] + [
        '-DISOSIMD_ENTRY=capi_' + backend,
        '-DISOSIMD_SETS=' + ','.join(get_option('capi')),
      ],
    },
  }
endforeach

sealed = []
foreach name, part : capi_parts
  unsealed = static_library(
    'unsealed-' + name,
    part['sources'],
    cpp_args: part.get('flags', []) + cpp.get_supported_arguments(
      '-fno-gnu-unique',
      '-fno-semantic-interposition',
      '-fno-lto',
    ),
    dependencies: any_target_dep,
    pic: true,
    build_by_default: false,
  )
  # Apple's linker makes the other symbols local itself.
  seal = is_darwin ? '-Wl,-exported_symbol,_' + part['keep'] : '-Wl,--force-group-allocation'
  object = custom_target(
    input: unsealed.extract_all_objects(recursive: false),
    output: f'linked-@name@.o',
    command: cpp.cmd_array() + ['-r', '-nostdlib', seal, '@INPUT@', '-o', '@OUTPUT@'],
  )
  if not is_darwin
    object = custom_target(
      input: object,
      output: f'sealed-@name@.o',
      command: [find_program('objcopy'), '-w', '-G', part['keep'], '@INPUT@', '@OUTPUT@'],
    )
  endif
  sealed += object
endforeach

installs_c = not get_option('python')
capi_archive = static_library('isosimd', sealed, link_language: 'cpp', install: installs_c)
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
  sealed,
  link_language: 'cpp',
  link_args: is_darwin ? [] : '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
  link_depends: 'exports.map',
  dependencies: dependency('threads'),
  soversion: 0,
  install: true,
)
alias_target('c-interface', capi_archive, capi_library)
install_headers('isosimd.h')

# What a C program must add to the archive.
cpp_runtime = cpp.get_define('_LIBCPP_VERSION', prefix: '#include <version>') != '' ? 'c++' : 'stdc++'
import('pkgconfig').generate(
  name: 'libisosimd',
  description: 'CTIDH key exchange on SIMD lanes, for C',
  libraries: ['-L${libdir}', '-lisosimd'],
  libraries_private: ['-l' + cpp_runtime, '-lm', '-pthread'],
)
