# One line per test program: see docs/contributing.md.
instance_sources += {'nike511': files('instances/nike511.cpp'), 'nike_large': files('instances/nike_large.cpp'), 'nike4096': files('instances/nike4096.cpp')}
# The toy instantiations need no speed, so they are plain sources, at their programs' level.
toy_nike = files('instances/toy_nike.cpp')
toy_sike = files('instances/toy_sike.cpp')
tests += {'nike_toy': {'sources': files('nike_toy_test.cpp', 'textbook_csidh.cpp') + toy_nike, 'level': 'light', 'sanitizers': '*'}}
tests += {'nike_steps': {'sources': files('nike_steps_test.cpp', 'nike_keys_test.cpp'), 'level': 'light', 'slow': true}}
tests += {'nike_known': {'sources': files('nike_known_test.cpp'), 'level': 'light', 'instances': ['nike511'], 'avx512ifma': '[csidh],[ctidh512]', 'avx512f': '[csidh]', 'neon': '[csidh],[ctidh511]', 'sve512': '[csidh],[ctidh511]'}}
tests += {'nike_vectors': {'sources': files('nike_vectors_test.cpp'), 'level': 'light', 'instances': ['nike511', 'nike_large']}}
tests += {'ctidh4096': {'sources': files('ctidh4096_test.cpp'), 'level': 'light', 'slow': true, 'instances': ['nike4096']}}
tests += {'nike_shapes': {'sources': files('shapes_test.cpp', 'families_test.cpp', 'ctidh1021_test.cpp', 'textbook_csidh.cpp'), 'level': 'light'}}
tests += {'class_group': {'sources': files('class_group_test.cpp', 'textbook_csidh.cpp'), 'level': 'light', 'sanitizers': '*'}}
tests += {'highctidh_keys': {'sources': files('highctidh_keys_test.cpp', 'pem_test.cpp'), 'level': 'light', 'instances': ['nike511', 'nike_large']}}
tests += {'batcher': {'sources': files('batcher_test.cpp') + toy_nike, 'level': 'light', 'sanitizers': '*', 'races': '~[fork]'}}
tests += {'ctidh_spread': {'sources': files('ctidh_spread_test.cpp'), 'native': '', 'sve512': '*'}}
instance_sources += {'sike434': files('sike/p434.cpp'), 'sike503': files('sike/p503.cpp'), 'sike610': files('sike/p610.cpp'), 'sike751': files('sike/p751.cpp')}
tests += {'sike_toy': {'sources': files('sike/interface_test.cpp') + toy_sike, 'level': 'light', 'sanitizers': '*'}}
tests += {'sike_known': {'sources': files('sike/known_answers_test.cpp'), 'level': 'light', 'slow': true, 'instances': ['sike434', 'sike503', 'sike610', 'sike751']}}
tests += {'sike_first': {'sources': files('sike/first_answer_test.cpp'), 'level': 'light', 'instances': ['sike503'], 'native': '', 'avx2': '*', 'avx512ifma': '*', 'neon': '[latency]', 'sve512': '[throughput]'}}
tests += {'protocol_bounds': {'sources': files('bounds_test.cpp'), 'native': '', 'bounds': '*', 'slow': true}}
instance_sources += {'sqisign1': files('sqisign/level1.cpp'), 'sqisign3': files('sqisign/level3.cpp'), 'sqisign5': files('sqisign/level5.cpp')}
sqisign_checks = files('sqisign/checks.cpp')
tests += {'sqisign_level1': {'sources': files('sqisign/level1_test.cpp') + sqisign_checks, 'level': 'light', 'instances': ['sqisign1'], 'targets': '[own]', 'sanitizers': '[own]', 'races': '[threads]'}}
tests += {'sqisign_large': {'sources': files('sqisign/large_levels_test.cpp') + sqisign_checks, 'level': 'light', 'slow': true, 'instances': ['sqisign3', 'sqisign5'], 'avx512ifma': '[own]'}}
