liboqs = dependency('', required: false)
if get_option('liboqs') != ''
  liboqs = declare_dependency(
    compile_args: ['-isystem', get_option('liboqs') / 'include'],
    link_args: get_option('liboqs') / 'lib/liboqs.a',
  )
endif

# One line per program: see docs/contributing.md. `benchmarks` use google-benchmark, `studies`
# print tables of their own, and `comparisons` race against other libraries with support/race.hpp.
benchmarks = {}
benchmarks += {'layouts': {'sources': files('layouts.cpp')}}
benchmarks += {'shake': {'sources': files('shake.cpp')}}
benchmarks += {'leakage': {'sources': files('leakage.cpp'), 'instances': ['nike511', 'sike434']}}
benchmarks += {'policies': {'sources': files('policies.cpp')}}
benchmarks += {'field': {'sources': files('field.cpp')}}
benchmarks += {'nike': {'sources': files('nike.cpp'), 'instances': ['nike511', 'nike_large']}}
benchmarks += {'sike_layers': {'sources': files('sike_layers.cpp')}}
sike_sets = ['sike434', 'sike503', 'sike610', 'sike751']
benchmarks += {'sike': {'sources': files('sike.cpp'), 'instances': sike_sets}}
benchmarks += {'multi_core_chains': {'sources': files('multi_core_chains.cpp'), 'instances': ['sike751']}}

studies = {}
studies += {'velu': {'sources': files('velu.cpp')}}
studies += {'batcher': {'sources': files('batcher.cpp'), 'instances': ['nike511', 'nike_large']}}
studies += {'class_group': {'sources': files('class_group.cpp')}}
studies += {'counts': {'sources': files('counts.cpp')}}
studies += {'curves': {'sources': files('curves.cpp')}}
studies += {'multi_core': {'sources': files('multi_core.cpp'), 'instances': ['sike434', 'sike751']}}

comparisons = {}
comparisons += {'nike': {'sources': files('nike_peers.cpp'), 'instances': ['nike511', 'nike_large', 'nike4096']}}
if liboqs.found()
  comparisons += {'sike': {'sources': files('sike_peers.cpp'), 'instances': sike_sets, 'dependencies': liboqs}}
endif

bench_dep = declare_dependency(include_directories: ['.', '../tests'], dependencies: program_dep)
executable(
  'serve',
  'bindings/serve.cpp',
  dependencies: bench_dep,
  objects: instances['nike_large'],
  build_by_default: false,
)
kinds = {
  'bench': [benchmarks, [dependency('benchmark_main', include_type: 'system'), google_benchmark]],
  'study': [studies, []],
  'peers': [comparisons, [dependency('dl')]],
}
foreach kind, contents : kinds
  foreach name, entry : contents[0]
    objects = []
    foreach instance : entry.get('instances', [])
      objects += instances[instance]
    endforeach
    program = executable(
      f'@kind@_@name@',
      entry['sources'],
      cpp_args: entry.get('flags', []),
      dependencies: [bench_dep, contents[1], entry.get('dependencies', [])],
      objects: objects,
      pie: true, # so that profiles are offsets in the file
      build_by_default: false,
    )
    benchmark(f'@kind@_@name@', program, suite: kind, timeout: 0)
  endforeach
endforeach
