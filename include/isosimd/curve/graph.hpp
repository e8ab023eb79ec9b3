/// \file
/// Steps in the graph of 2-isogenies, for walks and searches.
#pragma once

#include <isosimd/curve/montgomery/small_isogeny.hpp>
#include <isosimd/detail/curve/masked.hpp>
#include <isosimd/field/fp2_functions.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// The coefficients of the two curves that lie ahead in the graph.
template <Field F>
struct Neighbours {
  F first;   ///< For the kernel with x = (-a + sqrt(a^2 - 4)) / 2.
  F second;  ///< For the kernel with the other sign.
  /// The lanes whose curve is not singular and has those points. The results in the others mean
  /// nothing.
  typename F::Mask valid;
};

/// The codomains of the two 2-isogenies from y^2 = x^3 + a x^2 + x whose kernel is not (0, 0), up
/// to a quadratic twist. On each of them (0, 0) leads back, so a walk never retraces a step.
/// Constant time. Costs a square root.
template <Field F>
[[nodiscard]] ISOSIMD_NOINLINE Neighbours<F> two_isogeny_neighbours(const F& a) {
  const F two = F::one() + F::one();
  const F discriminant = (a + two) * (a - two);
  const F root = sqrt(discriminant);
  const auto codomain = [&](const F& twice_x) -> F {
    Curve<F> curve;
    SmallIsogeny<2, F>().generate({twice_x, two}, curve);
    return curve.a24 - two;  // With z = 2, C is 1.
  };
  return {codomain(root - a), codomain(-root - a),
          equal(F(square(root)), discriminant) & ~is_zero(discriminant)};
}

/// The second neighbour in the lanes of `takes_second`, which may be secret, and the first in the
/// others. Constant time. Costs a square root.
template <Field F>
[[nodiscard]] Masked<F> two_isogeny_step(const F& a, const typename F::Mask& takes_second) {
  const auto [first, second, valid] = two_isogeny_neighbours(a);
  return detail::masked(select(takes_second, second, first), valid);
}

}  // namespace isosimd::inline ISOSIMD_TARGET
