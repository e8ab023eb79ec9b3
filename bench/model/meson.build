# Static programs with fixed addresses, which `./dev bench model` traces.
foreach name, entry : is_arm ? arm_targets : {}
  executable(
    name,
    'arm.cpp',
    cpp_args: entry['flags'],
    link_args: '-static',
    dependencies: any_target_dep,
    build_by_default: false,
  )
endforeach
