/// \file
/// A uniformly random point.
#pragma once

#include <isosimd/core/random.hpp>
#include <isosimd/curve/curve_point.hpp>
#include <isosimd/curve/detail/point_sampler.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// An independent, uniformly random point in each lane, or `Error::random_source_failed`. As in
/// Sage, it may be the identity. A lane whose curve is singular gets (0 : 0 : 0).
///
/// It is constant-time in the point and the curve, but for the number of candidates that it
/// rejects. That number is independent of the point, and its distribution is the same for all
/// curves with equally many points. Costs a square root, an inversion, and a Legendre symbol for
/// each candidate.
template <detail::AnyCurve C, RandomSource Source = SystemRandom, Field F = detail::CurveField<C>>
[[nodiscard]] Result<CurvePoint<F>> random_point(const C& curve, Source&& source = {}) {
  const F& a = detail::coefficient_of(curve);
  const Result<FullPoint<F>> point = detail::sample_point(a, source);
  if (!point) return point.error();
  return CurvePoint<F>(a, *point);
}

}  // namespace isosimd::inline ISOSIMD_TARGET
