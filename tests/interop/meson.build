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

# The reason why each of these suites cannot run, if there is one.
skipped = {}
if get_option('capi').length() < 5
  foreach name : ['capi', 'go', 'python']
    skipped += {name: 'it needs every parameter set in -Dcapi'}
  endforeach
else
  usable = []
  foreach backend : capi_backends
    usable += backend == 'portable' or runners[backend] == [] ? backend : []
  endforeach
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
