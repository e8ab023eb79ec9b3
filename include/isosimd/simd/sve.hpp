/// \file
/// Vectors as SVE registers, on a target whose vector length is fixed.
#pragma once

#include <isosimd/simd/vector.hpp>

#if defined(__ARM_FEATURE_SVE_BITS) && __ARM_FEATURE_SVE_BITS > 0
#include <arm_sve.h>
#define ISOSIMD_SVE_LANES (__ARM_FEATURE_SVE_BITS / 64)
#endif

namespace isosimd::inline ISOSIMD_TARGET::detail {

#ifdef ISOSIMD_SVE_LANES
inline constexpr int sve_lanes = ISOSIMD_SVE_LANES;

ISOSIMD_INLINE inline svuint64_t to_sve(IntegerVector<sve_lanes> x) { return x.data; }

ISOSIMD_INLINE inline IntegerVector<sve_lanes> from_sve(svuint64_t x) { return {x}; }
#else
inline constexpr int sve_lanes = 0;
#endif

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
