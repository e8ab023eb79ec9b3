# One line per test program: see docs/contributing.md.
tests += {
  'strategies': {
    'sources': files('construction_test.cpp', 'execution_test.cpp', 'scheduling_test.cpp'),
    'sanitizers': '~[slow]',
  },
}
