# One CPU for each set of extensions that -march=native can turn on and that a library or a compiler
# may treat differently, with the emulator that runs its code.
any_avx2 = qemu_x86 + 'max'
families = {
  'x86-64': qemu_x86 + 'qemu64',
  'nehalem': qemu_x86 + 'Nehalem',  # SSE4.2
  'sandybridge': qemu_x86 + 'SandyBridge',  # AVX
  'haswell': qemu_x86 + 'Haswell',  # AVX2 and FMA
  'skylake': any_avx2,  # ADX
  'alderlake': any_avx2,  # AVX-VNNI
  'sierraforest': [],  # AVX-IFMA, which no emulator has
  'knl': bochs + 'corei7_skylake_x',  # AVX-512F without VL
  'skylake-avx512': bochs + 'corei7_skylake_x',
  'cascadelake': bochs + 'corei7_icelake_u',  # AVX-512 VNNI
  'sapphirerapids': bochs + 'tigerlake',  # IFMA, and both kinds of VNNI
  'bdver1': bochs + 'zambezi',  # FMA4 alone
  'bdver2': bochs + 'trinity_apu',  # both kinds of FMA, without AVX2
  'znver3': any_avx2,
}
foreach cpu, emulator : families
  # Bochs 2.7 gets ADOX and XOP wrong, and qemu 7.2 a gather whose index is in ymm4.
  faults = emulator.get(0, '') == bochs[0] ? ['-mno-adx', '-mno-xop'] : ['-mno-gather']
  flags = ['-march=' + cpu] + cpp.get_supported_arguments(faults)
  if not cpp.has_argument(flags[0]) or (
    emulator == [] and cpp.get_define('__AVXIFMA__', args: native_flags) == ''
  )
    test(cpu, command, args: ['sh', '-c', 'exit 77'], suite: 'families')  # Skipped.
    continue
  endif
  # g++ fuses a product and a sum by itself from -O2 on, which would hide a missing instruction.
  program = executable(
    cpu,
    '../known_answer.cpp',
    cpp_args: flags + (is_gcc ? '-O1' : '-O2'),
    link_args: '-static',
    kwargs: on_demand,
  )
  test(cpu, command, args: emulator + program, suite: 'families', timeout: 600)
endforeach

# The packed backends on real IFMA instructions, whose patterns are template arguments.
foreach level : ['-O0', '-O1', '-O2', '-O3', '-Os']
  program = executable(
    'packed' + level,
    '../packed_calls.cpp',
    cpp_args: targets['avx512ifma']['flags'] + level,
    link_args: '-static',
    kwargs: on_demand,
  )
  test('packed' + level, command, args: runners['avx512ifma'] + program, suite: 'levels', timeout: 900)
endforeach
