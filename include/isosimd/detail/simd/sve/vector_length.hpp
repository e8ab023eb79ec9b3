/// \file
/// Keeps code that was built for one SVE vector length from running on another.
#pragma once

#include <isosimd/detail/simd/generic/registers.hpp>

#if defined(ISOSIMD_SVE_LANES)
#include <cstdio>
#include <cstdlib>
#if defined(__linux__)
#include <sys/auxv.h>
#endif
#endif

namespace isosimd::inline ISOSIMD_TARGET::detail {

#if defined(ISOSIMD_SVE_LANES)
/// In assembly, because the compiler folds `svcntd()` to the length that it assumes.
ISOSIMD_INLINE inline unsigned long lanes_of_this_sve() {
  unsigned long lanes = 0;
  asm volatile("cntd %0" : "=r"(lanes));
  return lanes;
}

/// Zero without SVE.
inline unsigned long lanes_of_this_cpu() {
#if defined(__linux__)
  if ((getauxval(AT_HWCAP) & HWCAP_SVE) == 0) return 0;
#endif
  return lanes_of_this_sve();
}

[[noreturn]] ISOSIMD_NOINLINE inline void refuse_vector_length() {
  static_cast<void>(
      std::fprintf(stderr, "isosimd: built for %d-bit SVE vectors, but this CPU has %lu-bit ones\n",
                   64 * sve_lanes, 64 * lanes_of_this_sve()));
  std::_Exit(EXIT_FAILURE);
}

inline bool has_vector_length() { return lanes_of_this_cpu() == sve_lanes; }

/// Fixed-length code does not trap on another length: it computes wrong answers. So every product
/// and every hash checks, in three instructions. Without SVE the first of them traps.
ISOSIMD_INLINE inline void require_vector_length() {
  if (lanes_of_this_sve() != sve_lanes) refuse_vector_length();
}
#else
constexpr bool has_vector_length() { return true; }
ISOSIMD_INLINE constexpr void require_vector_length() {}
#endif

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
