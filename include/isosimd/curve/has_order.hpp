/// \file
/// Tests of a point's order.
#pragma once

#include <isosimd/curve/detail/order_argument.hpp>
#include <isosimd/curve/detail/other_calls.hpp>
#include <isosimd/curve/detail/prime_parts.hpp>
#include <isosimd/curve/detail/x_only_argument.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// The lanes in which the curve is not singular and P has exactly this `Order`. P is a point with
/// y, or a `Point` or an x-coordinate, which may belong to the twist. Constant time. Costs a
/// multiplication by the order, and for k primes about log k more by their product.
template <detail::AnyCurve C, Field F = detail::CurveField<C>>
[[nodiscard]] typename F::Mask has_order(const detail::XOnly<F>& p,
                                         const detail::AnyOrder<F>& order, const C& curve) {
  if (!order) return {};
  const Curve<F>& e = detail::curve_of(curve);
  return p.lies_on(e) & detail::has_exact_order(p.point(), order.factors(), e);
}

/// The same for the order L^exponent. Constant time.
template <unsigned L, detail::AnyCurve C, Field F = detail::CurveField<C>>
[[nodiscard]] typename F::Mask has_order(const detail::XOnly<F>& p, detail::Count exponent,
                                         const C& curve) {
  return has_order(p, detail::power_order<L, F>(exponent), curve);
}

/// \cond
ISOSIMD_REFUSE_OTHER_CALLS(has_order, "write has_order(p, order, curve), all over one field");
/// \endcond

}  // namespace isosimd::inline ISOSIMD_TARGET
