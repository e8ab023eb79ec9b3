/// \file
/// The order of a point, and of a field element, where it is smooth.
#pragma once

#include <isosimd/curve/curve_point.hpp>
#include <isosimd/curve/detail/order_argument.hpp>
#include <isosimd/curve/detail/order_finder.hpp>
#include <isosimd/curve/detail/other_calls.hpp>
#include <isosimd/curve/detail/x_only_argument.hpp>

#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {

/// The order of P, given any `Order` n that it divides, such as the number of the curve's points. P
/// is a point with y, or a `Point` or an x-coordinate, which may belong to the twist. Constant
/// time. For k primes it costs about 1 + log k multiplications by n.
///
/// Not `valid` where [n]P is not the identity, P is not on the curve or the curve is singular. Nor
/// where the order has more bytes than an element, which only an ordinary curve allows.
template <detail::AnyCurve C, Field F = detail::CurveField<C>>
[[nodiscard]] Masked<Integers<F>> point_order(const detail::XOnly<F>& p, const C& curve,
                                              const detail::AnyOrder<F>& n) {
  if (!n) return {};
  const Curve<F>& e = detail::curve_of(curve);
  const auto [order, divides] = detail::order_dividing(p.point(), n.factors(), e);
  return detail::masked(order, divides & p.lies_on(e) & ~is_singular(e));
}

/// The same where n is the smooth part of p + 1, and over Fp2 of p - 1 too. That serves every point
/// of smooth order on a supersingular curve or its twist. Constant time. The first call for a field
/// finds n, which takes a fraction of a second.
template <detail::AnyCurve C, Field F = detail::CurveField<C>>
[[nodiscard]] Masked<Integers<F>> point_order(const detail::XOnly<F>& p, const C& curve) {
  return point_order(p, curve, detail::smooth_supersingular_exponent<F>());
}

/// @{
/// The same on the point's own curve. Constant time.
template <Field F>
[[nodiscard]] Masked<Integers<F>> point_order(const CurvePoint<F>& p,
                                              const detail::AnyOrder<F>& n) {
  return point_order(p, p.coefficient(), n);
}
template <Field F>
[[nodiscard]] Masked<Integers<F>> point_order(const CurvePoint<F>& p) {
  return point_order(p, p.coefficient());
}
/// @}

/// The lanes in which x has exactly the `Order` n in the field's multiplicative group. Constant
/// time.
template <Expression E, Field F = detail::FieldOf<E>>
[[nodiscard]] typename F::Mask has_multiplicative_order(E&& x, const detail::AnyOrder<F>& n) {
  if (!n.divides(detail::unit_count<F>())) return {};
  return detail::has_unit_order<F>(std::forward<E>(x), n.factors());
}

/// \cond
ISOSIMD_REFUSE_OTHER_CALLS(
    point_order,
    "write point_order(p, curve), or point_order(p, curve, n) with a multiple n of the order");
/// \endcond

}  // namespace isosimd::inline ISOSIMD_TARGET
