# One line per test program: see docs/contributing.md.
instance_sources += {'oracle': files('oracle_checks.cpp')}
tests += {'field': {'sources': files('layouts_test.cpp', 'interface_test.cpp'), 'instances': ['oracle'], 'avx2': '*', 'avx512f': '*'}}
tests += {'field_primes': {'sources': files('primes_test.cpp'), 'instances': ['oracle'], 'sanitizers': '*', 'portable': '*'}}
tests += {'field_large': {'sources': files('large_primes_test.cpp'), 'instances': ['oracle'], 'avx2': '*'}}
tests += {'field_scalar': {'sources': files('scalar_test.cpp'), 'sanitizers': '*', 'portable': '*', 'neon': '*'}}
tests += {'field_ifma': {'sources': files('ifma_test.cpp'), 'light': selection == 'all', 'instances': ['oracle'], 'avx512ifma': '*'}}
tests += {'field_packed': {'sources': files('packed_test.cpp'), 'light': selection == 'all', 'instances': ['oracle'], 'avx512': '*'}}
tests += {'field_reductions': {'sources': files('reductions_test.cpp'), 'sve512': '*'}}
tests += {'field_arm': {'sources': files('arm_test.cpp'), 'instances': ['oracle'], 'all': host_machine.cpu_family() == 'aarch64' ? '*' : '', 'arm': '*'}}
instance_sources += {'fp2_oracle': files('fp2_checks.cpp')}
tests += {'fp2': {'sources': files('fp2_test.cpp'), 'instances': ['oracle', 'fp2_oracle']}}
tests += {'fp2_packings': {'sources': files('fp2_packings_test.cpp'), 'light': selection == 'all', 'instances': ['fp2_oracle'], 'avx512ifma': '*'}}
tests += {'field_carries': {'sources': files('carries_test.cpp'), 'sve': '*', 'avx2': '*'}}
tests += {'field_policies': {'sources': files('policies_test.cpp'), 'instances': ['oracle']}}
