# Each directory adds to `tests` and `instance_sources`; docs/contributing.md explains the keys.
tests = {}
instance_sources = {}
foreach layer : ['core', 'simd', 'field', 'curve', 'strategy', 'protocol', 'safety']
  subdir(layer)
endforeach

# The keys that can mark a test for this build, the most specific one last.
if selection in ['sanitizers', 'races']
  marks = [selection]
elif target.startswith('avx512')
  marks = ['targets', 'avx512', target]
elif target.startswith('sve')
  marks = ['targets', 'arm', 'sve', target]
elif target == 'neon'
  marks = ['targets', 'arm', target]
else
  marks = ['targets', target]
endif

test_dep = declare_dependency(
  compile_args: selection == 'all' ? [] : ['-DISOSIMD_TEST_BRIEF'],
  include_directories: '.',
  dependencies: [program_dep, catch2],
)
precompiled = []
if get_option('precompile')
  configure_file(input: 'support/dependencies.hpp', output: 'dependencies.hpp', copy: true)
  precompiled = ['-include', meson.current_build_dir() / 'dependencies.hpp']
endif

# Halves g++'s time. Clang's -Og is its -O1.
lightly = cpp.get_id() == 'gcc' ? ['-Og'] : []

# The runner is most of Catch2. It needs no speed, so one build of it serves every target.
if get_option('runner') == ''
  support = static_library(
    'support',
    'support/main.cpp',
    dependencies: catch2,
    override_options: ['optimization=0'],
    build_by_default: false,
  )
  runner = {'link_whole': support}
else
  runner = {'link_args': get_option('runner'), 'link_depends': get_option('runner')}
endif

foreach name, sources : instance_sources
  instances += {
    name: static_library(
      name + '_instances',
      sources,
      cpp_args: precompiled,
      dependencies: test_dep,
      pic: false,
      build_by_default: false,
    ),
  }
endforeach

foreach name, entry : tests
  cases = selection == 'all' ? entry.get('all', '*') : ''
  foreach mark : selection == 'all' ? [] : marks
    cases = entry.get(mark, cases)
  endforeach
  if cases == ''
    continue
  endif
  if selection == 'target'
    # Emulators offer no processes, threads or signals.
    cases = '~[native],'.join(cases.split(',')) + '~[native]'
  endif

  libraries = []
  foreach instance : entry.get('instances', [])
    libraries += instances[instance]
  endforeach
  program = executable(
    f'test_@name@',
    entry['sources'],
    cpp_args: entry.get('flags', precompiled) + (entry.get('light', false) ? lightly : []),
    dependencies: test_dep,
    link_with: libraries,
    build_by_default: false,
    kwargs: runner,
  )
  test(
    name,
    program,
    args: ['--warn', 'NoTests', cases.replace('*~', '~')],
    workdir: meson.project_source_root(),
    timeout: 1200,
  )
endforeach

if selection == 'all'
  # `./dev test highctidh` drives it.
  executable(
    'ctidh_party',
    'interop/ctidh_party.cpp',
    dependencies: test_dep,
    link_with: [instances['nike511'], instances['nike_large']],
    build_by_default: false,
  )
endif
