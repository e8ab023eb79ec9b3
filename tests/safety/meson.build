# One line per test program: see docs/contributing.md. `./dev` builds tour.cpp and misuse.cpp itself.
tests += {'safety': {'sources': files('protocols_test.cpp'), 'sanitizers': '*', 'races': '[threads]'}}
tests += {'safety_stack': {'sources': files('stack_test.cpp'), 'instances': ['nike511', 'nike_large', 'sike434', 'sike503', 'sike610', 'sike751']}}
