# Makes the objects `sealed` of `capi_parts`, each of which has a `target`, `sources` and `flags`.
#
# Of an inline function that several objects define, a linker keeps any one copy. So each target is
# sealed: its parts are compiled to assembly, and seal.py puts the target's name into every C++
# symbol that they define. No function of one target can then stand in for another's, or for the
# user's. The parts of a target may call each other freely, and other targets only by C names.
seal = [find_program('python3'), files('seal.py')]
hide = {'windows': '', 'darwin': '.private_extern'}.get(host_machine.system(), '.hidden')

# Clang warns of the options that are meant for the steps that it does not take.
some_steps = cpp.get_supported_arguments('-Wno-unused-command-line-argument')
to_assembly = ['-S', '-fno-verbose-asm', '-fno-lto'] + some_steps
# Zig's Clang obeys the `-c` that Meson adds later, unless the compiler proper is told too.
to_assembly += cpp.get_id() == 'clang' ? ['-Xclang=-S'] : []
to_assembly += cpp.get_supported_arguments('-fno-gnu-unique', '-fno-semantic-interposition')

# These static libraries are never archived: Meson only compiles their sources, with its own flags.
objects_only = {'pic': true, 'override_options': ['unity=off'], 'build_by_default': false}
sealed = []
foreach capi_target : capi_targets
  unsealed = []
  names = []
  foreach name, part : capi_parts
    if part['target'] != capi_target
      continue
    endif
    unsealed += static_library(
      'unsealed-' + name,
      part['sources'],
      cpp_args: targets[capi_target]['flags'] + part['flags'] + to_assembly,
      dependencies: any_target_dep,
      kwargs: objects_only,
    ).extract_all_objects(recursive: false)
    foreach source : part['sources']
      names += name + '-' + import('fs').stem(source) + '.s'
    endforeach
  endforeach
  assembly = custom_target(
    'seal-' + capi_target,
    input: unsealed,
    output: names,
    command: [seal, '.isosimd_' + capi_target, hide, '@INPUT@', '@OUTPUT@'],
  )
  sealed += static_library(
    'sealed-' + capi_target,
    assembly,
    cpp_args: targets[capi_target]['flags'] + some_steps,
    kwargs: objects_only,
  ).extract_all_objects(recursive: false)
endforeach

# How the shared library exports the functions of isosimd.h, and nothing else.
if is_windows
  functions = {}
  foreach word : import('fs').read('../isosimd.h').split()
    functions += word.startswith('isosimd_') and '(' in word ? {word.split('(')[0]: true} : {}
  endforeach
  capi_exports = {
    'vs_module_defs': configure_file(
      input: 'exports.def.in',
      output: 'exports.def',
      configuration: {'FUNCTIONS': '\n'.join(functions.keys())},
    ),
    # The C++ runtime is no part of Windows, so the DLL holds it.
    'link_args': '-static',
  }
elif is_darwin
  capi_exports = {}  # seal.py has hidden the rest.
else
  capi_exports = {
    'link_args': '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
    'link_depends': files('exports.map'),
  }
endif
