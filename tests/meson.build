# Each folder adds to `tests` and `instance_sources`; docs/contributing.md explains the keys.
tests = {}
instance_sources = {}
foreach layer : ['core', 'simd', 'field', 'curve', 'strategy', 'protocol', 'safety', 'platforms/windows']
  subdir(layer)
endforeach

# A suite builds the tests that bear one of its marks, of which the last is the most specific.
sanitized = is_x86 and runners['avx2'] == [] ? 'avx2' : 'native'
sanitizers = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all']
suites = {
  'native': {'target': target, 'marks': ['native']},
  'sanitizers': {'target': sanitized, 'flags': sanitizers + ['-O1', '-UNDEBUG'], 'link': sanitizers},
  'races': {'target': 'native', 'flags': ['-fsanitize=thread', '-O1'], 'link': '-fsanitize=thread'},
  'bounds': {'target': sanitized, 'flags': ['-O1']},
  'stand-ins': {'target': target},
  'limits': {'target': target},
  'printing': {'target': target, 'flags': ['-O0', '-DFMT_HEADER_ONLY'], 'link': '-lgtest'},
}
if is_x86
  # The flag selects the schedules for two IFMA units, which the portable multiplier then runs.
  suites += {'avxvnni': {'target': 'avx2', 'flags': ['-mavxvnni']}}
endif
if is_windows
  suites += {'windows': {'target': 'avx2', 'link': '-static', 'runner': meson.is_cross_build() ? wine : []}}
endif
foreach name : own_targets.keys() + (target in own_targets or target == 'native' ? [] : [target])
  marks = ['targets']
  marks += name in arm_targets ? 'arm' : []
  marks += name.startswith('sve') ? 'sve' : []
  marks += name.startswith('avx512') ? 'avx512' : []
  marks += name
  suites += {name: {'target': name, 'marks': marks, 'link': '-static'}}
endforeach
# Each halves g++'s time again. Clang's -Og is its -O1.
levels = {'full': [], 'light': ['-Og'], 'bare': ['-Og', '-fno-inline']}
chosen_suite = {'all': is_windows ? 'windows' : 'native', 'target': target}.get(selection, selection)

test_dep = declare_dependency(include_directories: '.', dependencies: [any_target_dep, catch2])

# The runner is most of Catch2. It needs no speed, so one build of it serves every suite.
runner = static_library(
  'runner',
  'support/main.cpp',
  dependencies: catch2,
  override_options: ['optimization=0'],
  build_by_default: false,
)
command = find_program('env')  # Finds an emulator when a test runs, and not before.
native_programs = {}  # For the checks that give a test other input.

foreach suite, settings : suites
  is_native = suite == 'native'
  is_for_target = suite in targets and not is_native
  selected = {}
  sources = {'full': [], 'light': [], 'bare': []}
  foreach name, entry : tests
    cases = is_native ? '*' : ''
    foreach mark : settings.get('marks', [suite])
      cases = entry.get(mark, cases)
    endforeach
    if cases == ''
      continue
    endif
    level = is_for_target ? 'full' : entry.get('level', 'full')
    selected += {name: [cases, level]}
    sources += {level: sources[level] + entry['sources']}
    foreach instance : entry.get('instances', [])
      if instance_sources[instance][0] not in sources['full']
        sources += {'full': sources['full'] + instance_sources[instance]}
      endif
    endforeach
  endforeach

  # These are never archived. Each program takes its own objects, so a source is compiled once.
  objects = {}
  foreach level, list : sources
    if list == []
      continue
    endif
    flags = targets[settings['target']]['flags'] + settings.get('flags', [])
    flags += suite in ['native', 'stand-ins'] ? [] : ['-DISOSIMD_TEST_BRIEF']
    flags += cpp.get_id() == 'gcc' ? levels[level] : []
    objects += {
      level: static_library(
        f'@suite@_@level@',
        list,
        cpp_args: flags,
        cpp_pch: is_native and get_option('precompile') ? 'support/pch/dependencies.hpp' : [],
        dependencies: test_dep,
        pic: false,
        build_by_default: false,
      ),
    }
  endforeach
  if is_native
    foreach instance, list : instance_sources
      instances += {instance: objects['full'].extract_objects(list)}
    endforeach
  endif

  foreach name, choice : selected
    cases = choice[0]
    if is_for_target
      # Emulators offer no processes, threads or signals.
      cases = '~[native],'.join(cases.split(',')) + '~[native]'
    endif
    # The instances come first: of a template that two objects define, the linker keeps the first.
    own = []
    foreach instance : tests[name].get('instances', [])
      own += objects['full'].extract_objects(instance_sources[instance])
    endforeach
    own += objects[choice[1]].extract_objects(tests[name]['sources'])
    program = executable(
      is_native ? f'test_@name@' : f'test_@name@_@suite@',
      objects: own,
      link_whole: runner,
      link_args: settings.get('link', []),
      link_language: 'cpp',
      dependencies: dependency('threads'),
      build_by_default: false,
    )
    native_programs += is_native ? {name: program} : {}
    before = settings.get('runner', runners[settings['target']])
    test(
      name,
      command,
      args: before + [program, '--warn', 'NoTests', cases.replace('*~', '~')],
      suite: suite,
      protocol: 'tap',
      priority: tests[name].get('slow', false) ? 1 : 0,
      workdir: meson.project_source_root(),
      timeout: 1200,
    )
  endforeach
endforeach

other_suites = []
if is_whole_project
  subdir('checks')
  folders = meson.is_cross_build() ? [] : ['safety/constant_time', 'fuzz', 'interop', 'pari']
  folders += is_x86 and not meson.is_cross_build() ? ['machine_code', 'platforms/families'] : []
  folders += is_arm ? 'platforms/sve' : []
  foreach folder : folders
    subdir(folder)
  endforeach
endif
foreach suite : suites.keys()
  other_suites += suite == chosen_suite ? [] : suite
endforeach
add_test_setup('default', exclude_suites: other_suites, is_default: not meson.is_subproject())
