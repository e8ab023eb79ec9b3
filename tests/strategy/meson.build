# One line per test program: see docs/contributing.md.
tests += {
  'strategies': {
    'sources': files('construction_test.cpp', 'scheduling_test.cpp'),
    'sanitizers': '~[slow]',
  },
  'executor': {'sources': files('execution_test.cpp'), 'level': 'light', 'races': '*'},
  'multi_core_toy': {'sources': files('multi_core_toy_test.cpp'), 'level': 'light', 'races': '*'},
  'multi_core_known': {
    'sources': files('multi_core_known_test.cpp'),
    'slow': true,
    'level': 'light',
    'instances': ['sike434', 'sike503', 'sike610', 'sike751'],
  },
}
