# One line per test program: see docs/contributing.md.
tests += {'odd': {'sources': files('odd_test.cpp')}}
