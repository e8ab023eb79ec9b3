/// \file
/// Stops a program that was built for one SVE vector length from running on another.
#pragma once

#include <isosimd/core/config.hpp>

#if defined(__ARM_FEATURE_SVE_BITS) && __ARM_FEATURE_SVE_BITS > 0
#include <cstdio>
#include <cstdlib>
#if defined(__linux__)
#include <sys/auxv.h>
#endif

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Zero without SVE. In assembly, because the compiler folds `svcntb()` to the length it assumes.
inline unsigned long sve_vector_bits() {
#if defined(__linux__)
  if ((getauxval(AT_HWCAP) & HWCAP_SVE) == 0) return 0;
#endif
  unsigned long bytes = 0;
  asm volatile("cntb %0" : "=r"(bytes));
  return 8 * bytes;
}

/// Runs when the program or shared object loads, before its static initialisers. Fixed-length
/// code does not trap on another length: it computes wrong answers and overruns its stack.
[[gnu::constructor(101), gnu::used]] inline void require_vector_length() {
  const unsigned long bits = sve_vector_bits();
  if (bits == __ARM_FEATURE_SVE_BITS) return;
  static_cast<void>(std::fprintf(stderr, "isosimd: built for %d-bit SVE vectors, but this CPU has ",
                                 __ARM_FEATURE_SVE_BITS));
  static_cast<void>(bits == 0 ? std::fprintf(stderr, "no SVE\n")
                              : std::fprintf(stderr, "%lu-bit ones\n", bits));
  std::_Exit(EXIT_FAILURE);
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
#endif
