/// \file
/// One point on a curve and one on its twist, from one field element.
#pragma once

#include <isosimd/curve/point.hpp>

#include <array>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Elligator 2 in projective form (Cervantes-Vázquez and others, 2019), for p = 3 modulo 4. Of x =
/// A / (C (u^2 - 1)) and -x - A / C, one lies on the curve and becomes points[0]; the other lies on
/// the twist and becomes points[1]. For A = 0, the two are opposite multiples of u. Cost: 5M + 2S
/// and a Legendre symbol.
template <Field F>
ISOSIMD_NOINLINE void elligator(std::array<Point<F>, 2>& points, const Curve<F>& curve,
                                const F& u) {
  auto& [first, second] = points;
  const F u_squared = square(u);
  first.x = curve.a24 + curve.a24 - curve.c24;
  first.x += first.x;
  assign_together(std::tie(second.x, first.z), -first.x * u_squared,
                  curve.c24 * (u_squared - F::one()));
  second.z = first.z;

  const auto a_is_zero = is_zero(first.x);
  conditional_assign(a_is_zero, first.x, u);
  conditional_assign(a_is_zero, second.x, -u);

  // x^2 + (A / C) x + 1 is 1 - x x', where x' is the x-coordinate of the second point.
  const auto [linear, quadratic] =
      together(first.x * first.z, square(first.z) - first.x * second.x);
  conditional_swap(~is_square(linear * quadratic), first.x, second.x);
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
