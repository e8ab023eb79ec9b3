description = 'CTIDH key exchange and SQIsign verification on SIMD lanes, for C'

# What a C program must add to the archive.
cpp_runtime = cpp.get_define('_LIBCPP_VERSION', prefix: '#include <version>') != '' ? 'c++' : 'stdc++'
import('pkgconfig').generate(
  name: 'libisosimd',
  description: description,
  libraries: ['-L${libdir}', '-lisosimd'],
  libraries_private: ['-l' + cpp_runtime, '-lm', '-pthread'],
)

# libisosimd-static puts the library into a program that is otherwise linked as usual, and the C++
# runtime too where that is no part of the system. `-l:` names a file, except to Apple's linker.
archive = is_darwin ? '${libdir}/libisosimd.a' : '-l:libisosimd.a'
runtime = [f'-l:lib@cpp_runtime@.a', '-static-libgcc'] + (is_windows ? ['-l:libwinpthread.a'] : [])
if not ((is_windows or cpp_runtime == 'stdc++') and cpp.has_multi_link_arguments(runtime))
  runtime = ['-l' + cpp_runtime]
endif
import('pkgconfig').generate(
  name: 'libisosimd-static',
  description: description + ', linked into the program',
  libraries: ['-L${libdir}', archive] + runtime + ['-lm'] + (is_windows ? [] : ['-pthread']),
)
