# Static programs with fixed addresses, which `./dev bench model` traces or counts.
models = {}
if is_x86
  ifma = targets['avx512ifma']['flags']
  # The trace skips AVX-512 instructions, so no pointer or count may pass through a vector.
  scalars = ['-fno-tree-vectorize'] + cpp.get_supported_arguments('-mno-stv')
  models = {
    'ifma': ['ifma.cpp', ifma + ['-madx', '-fno-tree-slp-vectorize']],  # No pointers in vectors.
    'velu': ['velu.cpp', ifma + '-madx' + scalars],
    'actions': ['actions.cpp', ifma],
    'port_bound': ['port_bound.cpp', targets[target]['flags'] + scalars],
  }
elif is_arm
  foreach name, entry : arm_targets
    models += {name: ['arm.cpp', entry['flags']]}
  endforeach
endif
foreach name, entry : models
  program = executable(
    name,
    entry[0],
    cpp_args: entry[1],
    link_args: '-static',
    dependencies: any_target_dep,
    build_by_default: false,
  )
  if name == 'actions'  # Too long to model, so the emulator counts their instructions.
    run_target('count-actions', command: targets['avx512ifma']['emulator'] + program)
  endif
endforeach
