# Every instruction set that the project's own programs are built for. A CPU for which
# -march=native defines `macro` runs them itself, and any other needs `emulator`.
bochs = [meson.project_source_root() / 'tools/emulator/run-avx512', '--cpu']
qemu_x86 = ['qemu-x86_64', '-cpu']
qemu_arm = ['qemu-aarch64', '-cpu']

# No target has ADX: Haswell lacks it, and Bochs 2.7 gets ADOX wrong. Native builds run that code.
x86_targets = {
  'portable': {'flags': [], 'emulator': qemu_x86 + 'qemu64'},
  'avx2': {'flags': ['-march=x86-64-v3'], 'macro': '__AVX2__', 'emulator': qemu_x86 + 'Haswell'},
  'avx512f': {
    'flags': ['-march=x86-64-v4'],
    'macro': '__AVX512VL__',
    'emulator': bochs + 'corei7_skylake_x',
  },
  'avx512ifma': {
    'flags': ['-march=x86-64-v4', '-mavx512ifma'],
    'macro': '__AVX512IFMA__',
    'emulator': bochs + 'corei7_icelake_u',
  },
}
arm_targets = {
  'neon': {'flags': ['-march=armv8-a'], 'macro': '__ARM_NEON', 'emulator': qemu_arm + 'cortex-a72'},
}
foreach bits : [128, 256, 512]
  arm_targets += {
    f'sve@bits@': {
      'flags': ['-march=armv8.2-a+sve', f'-msve-vector-bits=@bits@'],
      'emulator': qemu_arm + f'max,sve@bits@=on',
    },
  }
endforeach

native_flags = meson.is_cross_build() ? [] : cpp.first_supported_argument('-march=native')
targets = x86_targets + arm_targets + {
  'native': {'flags': native_flags},
  'avxifma': {'flags': x86_targets['avx2']['flags'] + '-mavxifma'},
}
is_x86 = host_machine.cpu_family() == 'x86_64'
is_arm = host_machine.cpu_family() == 'aarch64'
is_darwin = host_machine.system() == 'darwin'
is_windows = host_machine.system() == 'windows'
own_targets = {'x86_64': x86_targets, 'aarch64': arm_targets}.get(host_machine.cpu_family(), {})

# The command that goes before a program of each target.
runners = {}
foreach name, entry : targets
  is_at_hand = (
    native_flags != []
    and 'macro' in entry
    and cpp.get_define(entry['macro'], args: native_flags) != ''
  )
  runners += {name: is_at_hand or name not in own_targets ? [] : entry['emulator']}
endforeach

# Wine keeps its files in the build directory, and offers no download of Mono or Gecko.
wine = ['WINEPREFIX=' + meson.project_build_root() / 'wine', 'WINEDEBUG=-all']
wine += ['WINEDLLOVERRIDES=mscoree,mshtml=', 'wine']

warnings = ['-Wconversion', '-Wno-psabi']
if cpp.get_id() == 'gcc' and cpp.version().version_compare('<13')
  # GCC bug 105593, where another library includes <immintrin.h> before this one does.
  warnings += '-Wno-init-self'
endif
any_target_dep = declare_dependency(compile_args: warnings, dependencies: isosimd_dep)

target = get_option('target')
program_dep = declare_dependency(
  compile_args: targets[target]['flags'],
  dependencies: any_target_dep,
)
