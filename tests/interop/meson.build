party = executable(
  'ctidh_party',
  'ctidh_party.cpp',
  objects: [instances['nike511'], instances['nike_large']],
  dependencies: [test_dep, program_dep],
  build_by_default: false,
)
test(
  'highctidh',
  python,
  args: ['-m', 'tools.checks.highctidh', party],
  suite: 'highctidh',
  kwargs: script,
)
test('wheels', python, args: ['-m', 'tools.checks.wheels'], suite: 'wheels', is_parallel: false, kwargs: script)

# The reason why each of these suites cannot run, if there is one.
skipped = {}
if builds_c
  usable = []
  foreach capi_target : built_targets
    usable += capi_target == 'portable' or runners[capi_target] == [] ? capi_target : []
  endforeach
  test(
    'sqisign_rs',
    python,
    args: ['-m', 'tools.checks.sqisign', capi_library, usable],
    suite: 'sqisign',
    kwargs: script,
  )
  if is_x86 and '512' in get_option('capi')
    test(
      'linkers',
      python,
      args: ['-m', 'tools.checks.linkers', capi_archive.full_path(), usable[-1], cpp.cmd_array()],
      depends: capi_archive,
      suite: 'linkers',
      kwargs: script,
    )
  endif
else
  skipped += {'sqisign': 'it needs a level in -Dcapi'}
endif
if get_option('capi').length() < 8
  foreach name : ['capi', 'go', 'python']
    skipped += {name: 'it needs every parameter set and level in -Dcapi'}
  endforeach
else
  foreach name, arguments : {'capi': usable, 'go': []}
    test(
      name,
      python,
      args: ['-m', 'tools.checks.' + name, meson.project_build_root(), arguments],
      depends: [capi_archive, capi_library],
      suite: name,
      is_parallel: false,
      kwargs: script,
    )
  endforeach
  if is_variable('python_module')
    test(
      'python',
      python,
      args: ['-m', 'tools.checks.python', python_module],
      suite: 'python',
      is_parallel: false,
      kwargs: script,
    )
  else
    skipped += {'python': 'Python has no headers'}
  endif
endif
foreach name, reason : skipped
  test(name, python, args: ['-c', f'print("1..0 # SKIP @reason@")'], suite: name, kwargs: script)
endforeach
