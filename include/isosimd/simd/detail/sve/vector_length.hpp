/// \file
/// Keeps code that was built for one SVE vector length from running on another.
#pragma once

#include <isosimd/core/detail/system.hpp>
#include <isosimd/simd/detail/registers.hpp>

#if defined(ISOSIMD_SVE_LANES)
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#endif

namespace isosimd::inline ISOSIMD_TARGET::detail {

#if defined(ISOSIMD_SVE_LANES)
/// In assembly, because the compiler folds `svcntd()` to the length that it assumes.
ISOSIMD_INLINE inline std::size_t lanes_of_this_sve() {
  std::size_t lanes = 0;
  asm volatile("cntd %0" : "=r"(lanes));
  return lanes;
}

/// The 64-bit lanes of this CPU's SVE registers, or zero if it has no SVE.
inline std::size_t lanes_of_this_cpu() { return may_have_sve() ? lanes_of_this_sve() : 0; }

[[noreturn]] ISOSIMD_NOINLINE inline void refuse_vector_length() {
  static_cast<void>(
      std::fprintf(stderr, "isosimd: built for %d-bit SVE vectors, but this CPU has %zu-bit ones\n",
                   64 * sve_lanes, 64 * lanes_of_this_sve()));
  std::_Exit(EXIT_FAILURE);
}

inline bool has_vector_length() { return lanes_of_this_cpu() == sve_lanes; }

/// Fixed-length code does not trap on another length: it computes wrong answers. So every product
/// and every hash checks the length, in three instructions. On a CPU without SVE, the first traps.
ISOSIMD_INLINE inline void require_vector_length() {
  if (lanes_of_this_sve() != sve_lanes) refuse_vector_length();
}
#else
constexpr bool has_vector_length() { return true; }
ISOSIMD_INLINE constexpr void require_vector_length() {}
#endif

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
