# One line per test program: see docs/contributing.md.
