# Each program NAME.cpp, with the shared instantiations that it links: see docs/contributing.md.
benchmarks = {
  'batcher': ['nike511'],
  'bindings': ['nike_large'],
  'bound': [],
  'builds': [],
  'class_group': [],
  'counts': [],
  'curves': [],
  'field': [],
  'layouts': [],
  'leakage': ['nike511', 'sike434'],
  'multi_core_chains': ['sike751'],
  'nike': ['nike511', 'nike_large', 'nike4096'],
  'orders': [],
  'points': [],
  'policies': [],
  'shake': [],
  'sike': ['sike434', 'sike503', 'sike610', 'sike751'],
  'sike_layers': [],
  'sqisign': ['sqisign1', 'sqisign3', 'sqisign5'],
  'theta': [],
  'velu': [],
}

# What builds.cpp times: a user's command, with this build's compiler and target.
compile = cpp.cmd_array() + ['-std=c++20', '-O2', '-w'] + targets[target]['flags']
compile += '-I' + meson.project_source_root() / 'include'
compile += '-I' + xsimd.get_variable('includedir', cmake: 'xsimd_INCLUDE_DIRS')

bench_dep = declare_dependency(
  compile_args: '-DISOSIMD_COMPILE_COMMAND="@0@"'.format(' '.join(compile)),
  include_directories: ['.', '../tests'],
  dependencies: [
    program_dep,
    dependency('benchmark_main', include_type: 'system'),
    google_benchmark,
    dependency('dl'),
  ],
)
foreach name, names : benchmarks
  objects = []
  foreach instance : names
    objects += instances[instance]
  endforeach
  program = executable(
    f'bench_@name@',
    f'@name@.cpp',
    dependencies: bench_dep,
    objects: objects,
    build_by_default: false,
  )
  benchmark(name, program, suite: 'bench', workdir: meson.project_source_root(), timeout: 0)
endforeach
