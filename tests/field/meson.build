# One line per test program: see docs/contributing.md.
instance_sources += {'oracle': files('oracle_checks.cpp'), 'fp2_oracle': files('fp2_checks.cpp')}
tests += {'field': {'sources': files('layouts_test.cpp', 'interface_test.cpp'), 'instances': ['oracle'], 'avx2': '*', 'avx512f': '*'}}
tests += {'field_edges': {'sources': files('edges_test.cpp'), 'level': 'bare', 'sanitizers': '*'}}
tests += {'field_primes': {'sources': files('primes_test.cpp'), 'level': 'light', 'instances': ['oracle'], 'sanitizers': '*', 'portable': '*'}}
tests += {'field_large': {'sources': files('large_primes_test.cpp'), 'level': 'light', 'instances': ['oracle'], 'avx2': '*'}}
tests += {'field_scalar': {'sources': files('scalar_test.cpp'), 'sanitizers': '*', 'portable': '*', 'neon': '*'}}
tests += {'field_ifma': {'sources': files('ifma_test.cpp'), 'level': 'bare', 'native': '', 'stand-ins': '*', 'instances': ['oracle'], 'avx512ifma': '*'}}
tests += {'field_paired': {'sources': files('paired_test.cpp'), 'level': 'light', 'instances': ['oracle', 'fp2_oracle'], 'native': '', 'bounds': '*', 'avx512ifma': '*'}}
tests += {'field_spread': {'sources': files('spread_test.cpp'), 'level': 'bare', 'native': '', 'stand-ins': '*', 'instances': ['oracle'], 'avx512': '*'}}
tests += {'field_reductions': {'sources': files('reductions_test.cpp'), 'level': 'bare', 'sve512': '*'}}
tests += {'field_parts': {'sources': files('parts_test.cpp'), 'level': 'bare', 'instances': ['oracle']}}
tests += {'field_arm': {'sources': files('arm_test.cpp'), 'instances': ['oracle'], 'native': is_arm ? '*' : '', 'arm': '*'}}
tests += {'field_carries': {'sources': files('carries_test.cpp'), 'sve': '*', 'avx2': '*'}}
tests += {'field_policies': {'sources': files('policies_test.cpp'), 'level': 'bare', 'native': '', 'stand-ins': '*', 'instances': ['oracle']}}
tests += {'field_bounds': {'sources': files('bounds_test.cpp'), 'instances': ['oracle', 'fp2_oracle'], 'native': '', 'bounds': '*'}}
tests += {'fp2': {'sources': files('fp2_test.cpp'), 'level': 'light', 'instances': ['oracle', 'fp2_oracle']}}
tests += {'fp2_lanes': {'sources': files('fp2_lanes_test.cpp'), 'level': 'bare', 'native': '', 'stand-ins': '*', 'instances': ['fp2_oracle'], 'avx512ifma': '*'}}
