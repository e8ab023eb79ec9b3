# One line per test program: see docs/contributing.md.
tests += {'odd': {'sources': files('odd_test.cpp'), 'level': 'bare'}}
tests += {'small_isogenies': {'sources': files('small_isogenies_test.cpp'), 'level': 'bare'}}
tests += {'every_curve': {'sources': files('every_curve_test.cpp', 'twists_test.cpp', 'order_test.cpp'), 'level': 'light'}}
tests += {'points': {'sources': files('points_test.cpp'), 'level': 'bare'}}
tests += {'toolkit': {'sources': files('toolkit_test.cpp'), 'level': 'bare'}}
tests += {'curve_bounds': {'sources': files('bounds_test.cpp'), 'level': 'bare', 'native': '', 'bounds': '*'}}
tests += {'theta': {'sources': files('theta_test.cpp'), 'level': 'bare', 'avx512ifma': '[known]'}}
tests += {'theta_conditions': {'sources': files('theta_conditions_test.cpp'), 'level': 'bare'}}
tests += {'theta_bounds': {'sources': files('theta_bounds_test.cpp'), 'level': 'bare', 'native': '', 'bounds': '*'}}
