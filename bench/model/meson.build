# Static programs with fixed addresses, which `./dev bench model` traces or counts.
models = {}
if is_x86
  ifma = targets['avx512ifma']['flags']
  models = {
    'ifma': ['ifma.cpp', ifma + ['-madx', '-fno-tree-slp-vectorize']],  # No pointers in vectors.
    'actions': ['actions.cpp', ifma],
    'port_bound': ['port_bound.cpp', targets[target]['flags']],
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
