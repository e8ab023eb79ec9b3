tests += {'core': {'sources': files('core_test.cpp', 'encoding_test.cpp'), 'sanitizers': '*', 'avx512ifma': '*'}}
