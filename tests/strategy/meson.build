# One line per test program: see docs/contributing.md.
tests += {
  'strategy': {
    'sources': files('construction_test.cpp', 'execution_test.cpp', 'scheduling_test.cpp'),
    'sanitizers': '~[slow]',
  },
}
