# One line per test program: see docs/contributing.md.
tests += {'core': {'sources': files('core_test.cpp', 'encoding_test.cpp', 'threads_test.cpp'), 'level': 'bare', 'sanitizers': '*', 'avx512ifma': '*'}}
tests += {'core_frame': {'sources': files('frame_test.cpp'), 'sanitizers': '*', 'portable': '*', 'avx512f': '~[mmap]', 'neon': '*', 'sve128': '*'}}
