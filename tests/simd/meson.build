tests += {'shake': {'sources': files('shake_test.cpp'), 'sanitizers': '*', 'targets': '*'}}
