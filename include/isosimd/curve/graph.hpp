/// \file
/// Steps in the graph of 2-isogenies, for walks and searches.
#pragma once

#include <isosimd/curve/detail/kummer_isogeny.hpp>
#include <isosimd/curve/detail/masked.hpp>
#include <isosimd/curve/detail/twist.hpp>
#include <isosimd/field/fp2_functions.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// The coefficients of the two neighbours that a walk can reach without turning back.
template <Field F>
struct Neighbours {
  F first;   ///< For the kernel with x = (-a + sqrt(a^2 - 4)) / 2.
  F second;  ///< For the kernel with the other sign.
  /// The lanes whose curve is not singular and has both kernel points, and whose neighbours have a
  /// model y^2 = x^3 + a x^2 + x. The results in the others mean nothing.
  typename F::Mask valid;
};

/// The codomains of the two 2-isogenies from y^2 = x^3 + a x^2 + x whose kernel is not (0, 0). On
/// each codomain, (0, 0) generates the kernel of the dual, so a walk never retraces a step.
/// Constant time. Costs a square root and a Legendre symbol.
///
/// If -1 is a square and 2 - a is not, only the twists of the codomains have such models. That
/// never happens to a supersingular curve over Fp2.
template <detail::AnyCurve C, Field F = detail::CurveField<C>>
[[nodiscard]] ISOSIMD_NOINLINE Neighbours<F> two_isogeny_neighbours(const C& domain) {
  using namespace borrowing;
  const F& a = detail::coefficient_of(domain);
  const F two = F::one() + F::one();
  const F discriminant = (a + two) * (a - two);
  const F root = sqrt(discriminant);
  // Both kernel points satisfy (x + 1)^2 = (2 - a) x, so x is a square exactly if 2 - a is. One
  // symbol therefore tells whether both codomains are twisted.
  const detail::Reflection<F> reflection(two - a);
  const auto codomain = [&](const F& twice_x) -> F {
    Curve<F> curve;
    detail::KummerIsogeny<2, F>().generate({twice_x, two}, curve);
    reflection.apply(curve);
    return curve.a24 - two;  // With z = 2, C is 1.
  };
  return {codomain(root - a), codomain(-root - a),
          equal(F(square(root)), discriminant) & ~is_zero(discriminant) & reflection.untwists()};
}

/// The second neighbour in the lanes of `takes_second`, which may be secret, and the first in the
/// others. Constant time. Costs as much as `two_isogeny_neighbours`.
template <detail::AnyCurve C, Field F = detail::CurveField<C>>
[[nodiscard]] Masked<F> two_isogeny_step(const C& domain, const typename F::Mask& takes_second) {
  const auto [first, second, valid] = two_isogeny_neighbours(domain);
  return detail::masked(select(takes_second, second, first), valid);
}

}  // namespace isosimd::inline ISOSIMD_TARGET
