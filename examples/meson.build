# One line per example. Each is run as a test, with the arguments given here.
examples = {}
examples += {'schedule': ['search', '--steps=40', '--refinements=100']}
examples += {'demo': []}
examples += {'exchange': []}
examples += {'own_prime': []}
examples += {'service': ['17']}
examples += {'isogeny_chain': []}
examples += {'sike': []}

foreach name, arguments : examples
  program = executable(name, name + '.cpp', dependencies: program_dep, build_by_default: false)
  test(name, program, args: arguments, suite: 'examples', timeout: 600)
endforeach
