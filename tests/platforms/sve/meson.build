# A program that holds code for one SVE length, on CPUs that have another or none.
foreach bits : [128, 256, 512]
  name = f'sve@bits@'
  wide = static_library(name, 'wide.cpp', cpp_args: targets[name]['flags'], kwargs: on_demand)
  program = executable(name, 'main.cpp', link_with: wide, link_args: '-static', kwargs: on_demand)
  test(
    'other_lengths',
    python,
    args: ['-m', 'tools.checks.sve', program, bits.to_string()],
    suite: name,
    kwargs: script,
  )
endforeach
