/// \file
/// Converts vectors to and from the types of SVE's intrinsics. At 128 bits a vector is a NEON
/// register, which is the same hardware.
#pragma once

#include <isosimd/simd/detail/vector.hpp>

#if defined(ISOSIMD_SVE_LANES)
namespace isosimd::inline ISOSIMD_TARGET::detail {

template <int Lanes>
concept SveRegister = Lanes == sve_lanes;

ISOSIMD_INLINE inline svuint64_t to_sve(IntegerVector<sve_lanes> x) { return x.builtin(); }

ISOSIMD_INLINE inline IntegerVector<sve_lanes> from_sve(svuint64_t x) {
  return from_register<IntegerVector<sve_lanes>, IntegerVector<sve_lanes>::Builtin>(x);
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
#endif
