/// \file
/// Draws a point by rejection sampling.
#pragma once

#include <isosimd/core/random.hpp>
#include <isosimd/core/secret.hpp>
#include <isosimd/curve/full_point.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// About half of all candidates are accepted, and at least a fifth over the smallest fields. So a
/// working source runs out with a probability below 2^-160 in each lane.
inline constexpr int most_point_candidates = 512;

/// A candidate is a random (x : z) with a sign for y. Each point of the curve belongs to equally
/// many candidates, since a point that is its own negative takes only the plus sign.
template <Field F, class Source>
Result<FullPoint<F>> sample_point(const F& a, Source& source) {
  using Mask = typename F::Mask;
  Point<F> kept;
  Mask negates;
  Mask pending = Mask::all();
  for (int tried = 0; declassify(pending).any(); ++tried) {
    const Result<F> x = F::random(source);
    const Result<F> z = F::random(source);
    SecretBytes<F::lanes> signs;
    if (!x || !z || !source(std::span<std::uint8_t>(signs)) || tried == most_point_candidates) {
      return Error::random_source_failed;
    }
    conditional_assign(pending, kept, Point<F>(*x, *z));
    const Mask minus = Mask::from_words([&](std::size_t i) { return mask_from_bit(signs[i]); });
    negates = (pending & minus) | (~pending & negates);
    const F yy = y_squared(kept, a);
    pending = ~(is_point(kept) & is_square(yy) & ~(is_zero(yy) & negates));
  }
  FullPoint<F> point = lift_x(kept, a).value;
  conditional_assign(negates, point, -point);
  return point;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
