/// \file
/// The Weil and Tate pairings, of points with y or from x-coordinates alone.
#pragma once

#include <isosimd/curve/basis.hpp>
#include <isosimd/curve/detail/order_argument.hpp>
#include <isosimd/curve/detail/other_calls.hpp>
#include <isosimd/curve/detail/point_pairs.hpp>
#include <isosimd/curve/full_point.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// The Weil pairing of any `Order` n: PARI's `ellweilpairing(E, P, Q, n)`. P and Q may be any
/// points whose orders divide n, equal ones and the identity included. Constant time.
///
/// The result is 0 in a lane whose curve is singular, or whose points do not lie on it or have
/// other orders. No pairing is 0, so `is_zero` gives the mask of those lanes.
template <Field F, detail::AnyCurveOver<F> C = F>
[[nodiscard]] F weil_pairing(const FullPoint<F>& p, const FullPoint<F>& q, const C& curve,
                             const detail::AnyOrder<F>& order) {
  if (!order) return {};
  const F& a = detail::coefficient_of(curve);
  return detail::weil_pairing(detail::pair_of(p, q, a), a, order.value()).value;
}

/// The same from x(P), x(Q) and x(P - Q), which spares an inversion. The points need not be
/// independent, and may lie on the twist. Constant time. The result is also 0 where `difference` is
/// not x(P - Q).
template <Field F, detail::AnyCurveOver<F> C = F>
[[nodiscard]] F weil_pairing(const Basis<F>& pair, const C& curve,
                             const detail::AnyOrder<F>& order) {
  if (!order) return {};
  const F& a = detail::coefficient_of(curve);
  return detail::weil_pairing(detail::pair_of(pair, a), a, order.value()).value;
}

/// The reduced Tate pairing of any `Order` n over a field of q elements: PARI's `elltatepairing(E,
/// P, Q, n)^((q - 1) / n)`. The order of P must divide n, which must divide q - 1. Q may be any
/// point, P itself and the identity included. Constant time, and 0 in a bad lane, as
/// `weil_pairing`.
template <Field F, detail::AnyCurveOver<F> C = F>
[[nodiscard]] F tate_pairing(const FullPoint<F>& p, const FullPoint<F>& q, const C& curve,
                             const detail::AnyOrder<F>& order) {
  if (!order.divides(detail::unit_count<F>())) return {};
  const F& a = detail::coefficient_of(curve);
  return detail::tate_pairing(detail::pair_of(p, q, a), a, order.value()).value;
}

/// The same from x(P), x(Q) and x(P - Q). Points of the quadratic twist get the twist's pairing.
/// Constant time.
template <Field F, detail::AnyCurveOver<F> C = F>
[[nodiscard]] F tate_pairing(const Basis<F>& pair, const C& curve,
                             const detail::AnyOrder<F>& order) {
  if (!order.divides(detail::unit_count<F>())) return {};
  const F& a = detail::coefficient_of(curve);
  return detail::tate_pairing(detail::pair_of(pair, a), a, order.value()).value;
}

/// @{
/// The same for the order L^exponent. Constant time.
template <unsigned L, Field F, detail::AnyCurveOver<F> C = F>
[[nodiscard]] F weil_pairing(const FullPoint<F>& p, const FullPoint<F>& q, const C& curve,
                             detail::Count exponent) {
  return weil_pairing(p, q, curve, detail::power_order<L, F>(exponent));
}
template <unsigned L, Field F, detail::AnyCurveOver<F> C = F>
[[nodiscard]] F weil_pairing(const Basis<F>& pair, const C& curve, detail::Count exponent) {
  return weil_pairing(pair, curve, detail::power_order<L, F>(exponent));
}
template <unsigned L, Field F, detail::AnyCurveOver<F> C = F>
[[nodiscard]] F tate_pairing(const FullPoint<F>& p, const FullPoint<F>& q, const C& curve,
                             detail::Count exponent) {
  return tate_pairing(p, q, curve, detail::power_order<L, F>(exponent));
}
template <unsigned L, Field F, detail::AnyCurveOver<F> C = F>
[[nodiscard]] F tate_pairing(const Basis<F>& pair, const C& curve, detail::Count exponent) {
  return tate_pairing(pair, curve, detail::power_order<L, F>(exponent));
}
/// @}

/// \cond
ISOSIMD_REFUSE_OTHER_CALLS(
    weil_pairing,
    "write weil_pairing(p, q, curve, order) for points with y, or weil_pairing(basis, curve, "
    "order): x(P) and x(Q) alone leave the sign open");
ISOSIMD_REFUSE_OTHER_CALLS(
    tate_pairing,
    "write tate_pairing(p, q, curve, order) for points with y, or tate_pairing(basis, curve, "
    "order): the field gives the embedding degree");
/// \endcond

}  // namespace isosimd::inline ISOSIMD_TARGET
