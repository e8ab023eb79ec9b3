# One line per test program: see docs/contributing.md.
tests += {'windows': {'sources': files('system_test.cpp', 'exchange_test.cpp'), 'native': '', 'windows': '*'}}
