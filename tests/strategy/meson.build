# One line per test program: see docs/contributing.md.
tests += {'strategy': {'sources': files('construction.cpp'), 'sanitizers': '*'}}
