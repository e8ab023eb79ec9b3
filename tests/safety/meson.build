# One line per test program: see docs/contributing.md. constant_time/ has its own file, and ../checks runs misuse.cpp.
tests += {'safety': {'sources': files('protocols_test.cpp') + toy_nike + toy_sike, 'level': 'light', 'sanitizers': '*', 'races': '[threads]'}}
tests += {'safety_own_sets': {'sources': files('own_sets_test.cpp'), 'level': 'light'}}
tests += {'safety_stack': {'sources': files('stack_test.cpp'), 'slow': true, 'instances': ['nike511', 'nike_large', 'sike434', 'sike503', 'sike610', 'sike751']}}
tests += {'safety_memory': {'sources': files('memory_test.cpp', '../support/allocations.cpp'), 'level': 'light', 'instances': ['nike511', 'nike_large', 'sike434']}}
tests += {'safety_large_set': {'sources': files('large_set_test.cpp'), 'native': '', 'limits': '*', 'slow': true}}
tests += {'safety_printing': {'sources': files('printing_test.cpp'), 'native': '', 'printing': '*'}}
tests += {'safety_large_factor': {'sources': files('large_factor_test.cpp'), 'native': '', 'sanitizers': '*'}}
