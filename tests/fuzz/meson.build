# Each target has a source, flags, and a number of runs for CI. The arithmetic addresses nothing by
# its input, so it goes without AddressSanitizer and compiles much sooner.
fuzzers = {
  'decoders': ['decoders', ['-fsanitize=fuzzer,address,undefined'], 30000],
  'expressions': ['expressions', ['-fsanitize=fuzzer'] + avx2, 15000],
  'expressions-p511': ['expressions', ['-fsanitize=fuzzer', '-DFUZZ_PRIME=P511'] + avx2, 0],
  'expressions-p434': ['expressions', ['-fsanitize=fuzzer', '-DFUZZ_PRIME=P434'] + avx2, 0],
  # UBSan would make these six times as slow, so the suite `sanitizers` applies it instead.
  'sqisign1': ['sqisign', ['-fsanitize=fuzzer,address'], 500],
  'sqisign3': ['sqisign', ['-fsanitize=fuzzer,address,undefined', '-DFUZZ_LEVEL=3'], 0],
  'sqisign5': ['sqisign', ['-fsanitize=fuzzer,address,undefined', '-DFUZZ_LEVEL=5'], 0],
}
foreach name, entry : is_gcc ? {} : fuzzers
  flags = entry[1] + ['-O1', '-fno-sanitize-recover=all']
  program = executable(name, entry[0] + '.cpp', cpp_args: flags, link_args: flags, kwargs: on_demand)
  # A failing input is saved beside the program, which takes it as an argument to repeat it.
  options = [
    entry[0] == 'sqisign' ? '-max_len=4096' : '-max_len=512',
    '-len_control=0',
    '-timeout=60',
    '-artifact_prefix=' + meson.current_build_dir() / name + '-',
  ]
  if name == 'decoders'
    options += '-seed_inputs=' + meson.current_source_dir() / 'decoders.seed'
  endif
  benchmark('fuzz_' + name, program, args: options, suite: 'fuzz')  # for `./dev fuzz`
  runs = entry[2]
  if runs > 0
    test(name, program, args: options + ['-seed=1', f'-runs=@runs@'], suite: 'fuzz', timeout: 600)
  endif
endforeach
