# One line per test program: see docs/contributing.md.
tests += {'shake': {'sources': files('shake_test.cpp'), 'sanitizers': '*', 'targets': '*'}}
tests += {'vector': {'sources': files('vector_test.cpp'), 'targets': '*'}}
