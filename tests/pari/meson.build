# A calculator for each prime, which compare.gp questions: the prime, the degrees of its fields, and
# a layout. 415951199 is 2^5 * 3^4 * 5^2 * 7^2 * 131 - 1. 2521 is 2^3 * 3^2 * 5 * 7 + 1, so that
# ordinary curves over Fp have pairings of those orders.
pari_primes = {
  'p248': ['5*2^248-1', '1,2', 'Fp<P>'],
  'p500': ['27*2^500-1', '1,2', 'Fp<P,Lanes<1>>'],
  'p434': ['2^216*3^137-1', '1,2', 'LowLatencyFp<P>'],
  'small': ['415951199', '1,2', 'Fp<P>'],
  'tiny': ['2521', '1', 'Fp<P>'],
}
# The same for points.gp. Modulo 241, a square root takes several steps, and an order may be too
# long for an element's one byte.
pari_primes += {
  'points-p248': ['5*2^248-1', '2', 'LowLatencyFp<P>'],
  'points-small': ['415951199', '1,2', 'Fp<P>'],
  'points-tiny': ['241', '1', 'Fp<P,Lanes<1>>'],
}
foreach name, entry : pari_primes
  is_for_points = name.startswith('points')
  questions = is_for_points ? 'points.gp' : 'compare.gp'
  calculator = executable(
    'calculator_' + name,
    is_for_points ? 'point_calculator.cpp' : 'calculator.cpp',
    cpp_args: [
      '-DPRIME="@0@"'.format(entry[0]),
      '-DDEGREES="@0@"'.format(entry[1]),
      '-DBASE_FIELD=' + entry[2],
      '-Og',
    ],
    dependencies: program_dep,
    build_by_default: false,
  )
  test(
    'pari-' + name,
    python,
    args: ['-m', 'tools.checks.pari', questions, entry[0], entry[1], calculator],
    suite: 'pari',
    kwargs: script,
  )
endforeach

test(
  'pari-kani',
  python,
  args: ['-m', 'tools.checks.kani', native_programs['theta']],
  suite: 'pari',
  kwargs: script,
)
