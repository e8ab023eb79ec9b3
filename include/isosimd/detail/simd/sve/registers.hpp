/// \file
/// Vectors as SVE registers, on a target whose vector length is fixed.
#pragma once

#include <isosimd/detail/simd/generic/vector.hpp>

#if defined(ISOSIMD_SVE_LANES)
#include <arm_sve.h>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <int Lanes>
concept SveRegister = Lanes == sve_lanes;

ISOSIMD_INLINE inline svuint64_t to_sve(IntegerVector<sve_lanes> x) { return x.data; }

ISOSIMD_INLINE inline IntegerVector<sve_lanes> from_sve(svuint64_t x) { return {x}; }

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
#endif
