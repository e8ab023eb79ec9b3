# One line per test program: see docs/contributing.md.
tests += {'odd': {'sources': files('odd_test.cpp'), 'level': 'light'}}
tests += {'small_isogenies': {'sources': files('small_isogenies_test.cpp'), 'level': 'light'}}
