/// \file
/// Refuses an unsupported platform with one error, before any other header can add its own.
#pragma once

#if defined(_WIN32) && !defined(__clang__) && defined(__GNUC__)
// g++ spills AVX registers with aligned moves to slots that it does not align (GCC bug 54412).
#error "On Windows, g++ misaligns AVX values on the stack: compile isosimd with Clang for mingw-w64"
#elif defined(_WIN32) && !defined(__MINGW32__)
#error "On Windows, isosimd needs Clang for mingw-w64: compile with --target=x86_64-w64-mingw32"
#elif !defined(__GNUC__)
#error "isosimd needs g++ or Clang"
#elif __cplusplus < 202002L
#error "isosimd needs C++20: compile with -std=c++20"
#elif !defined(__linux__) && !defined(__APPLE__) && !defined(_WIN32) && !defined(__FreeBSD__) && \
    !defined(__NetBSD__) && !defined(__OpenBSD__) && !defined(__DragonFly__)
#error "isosimd supports Linux, macOS, Windows and the BSDs only"
#elif __SIZEOF_POINTER__ != 8 || __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "isosimd needs a 64-bit little-endian target"
#elif defined(_WIN32) && !defined(__x86_64__)
// For Arm, xsimd includes a header that only Microsoft's compiler has.
#error "On Windows, isosimd supports x86-64 only"
#endif

// The macros `min` and `max` of windows.h break every use of those names, here and in xsimd. This
// removes them as libstdc++ does, whether that header comes before this one or after it.
#ifdef _WIN32
#undef min
#undef max
#ifndef NOMINMAX
#define NOMINMAX 1
#endif
#endif
