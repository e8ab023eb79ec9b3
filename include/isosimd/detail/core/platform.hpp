/// \file
/// Refuses an unsupported platform with one error, before any other header can add its own.
#pragma once

#if !defined(__GNUC__)
#error "isosimd needs g++ or Clang"
#elif __cplusplus < 202002L
#error "isosimd needs C++20: compile with -std=c++20"
#elif !defined(__linux__) && !defined(__APPLE__) && !defined(__FreeBSD__) && \
    !defined(__NetBSD__) && !defined(__OpenBSD__) && !defined(__DragonFly__)
#error "isosimd supports Linux, macOS and the BSDs only"
#elif __SIZEOF_POINTER__ != 8 || __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "isosimd needs a 64-bit little-endian target"
#endif
