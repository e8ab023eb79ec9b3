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

if '512' in get_option('capi')
  usable = []
  foreach backend : capi_backends
    usable += backend == 'portable' or runners[backend] == [] ? backend : []
  endforeach
  test(
    'capi',
    python,
    args: ['-m', 'tools.checks.capi', capi_library, usable],
    depends: capi_modules,
    suite: 'capi',
    kwargs: script,
  )
endif
