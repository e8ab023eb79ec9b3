# One line per test program: see docs/contributing.md.
tests += {'odd': {'sources': files('odd_test.cpp'), 'level': 'light'}}
tests += {'small_isogenies': {'sources': files('small_isogenies_test.cpp'), 'level': 'light'}}
tests += {'every_curve': {'sources': files('every_curve_test.cpp'), 'level': 'light'}}
tests += {'toolkit': {'sources': files('toolkit_test.cpp'), 'level': 'light'}}
tests += {'packed': {'sources': files('packed_test.cpp'), 'level': 'light'}}
