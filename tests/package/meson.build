project('consumer', 'cpp', default_options: ['cpp_std=c++20', 'optimization=1', 'debug=false'])
executable('consumer', 'consumer.cpp', dependencies: dependency('isosimd'))
