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

if get_option('capi').length() == 5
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
    no_headers = 'print("1..0 # SKIP Python has no headers")'
    test('python', python, args: ['-c', no_headers], suite: 'python', kwargs: script)
  endif
endif
