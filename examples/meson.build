# One line per example. Each is run as a test, with the arguments given here.
examples = {
  'demo': [],
  'exchange': [],
  'fused': [],
  'own_prime': [],
  'service': ['2'],
  'scan': ['20'],
  'proof': [],
  'isogeny_chain': [],
  'kani': [],
  'graph_search': [],
  'sike': [],
}

foreach name, arguments : examples
  program = executable(name, name + '.cpp', dependencies: program_dep, build_by_default: false)
  test(name, program, args: arguments, suite: 'examples', timeout: 600)
endforeach
