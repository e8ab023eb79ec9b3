/// \file
/// A point's coordinates in a basis, from pairings and their logarithms.
#pragma once

#include <isosimd/curve/detail/other_calls.hpp>
#include <isosimd/curve/detail/pairing_logarithms.hpp>
#include <isosimd/curve/discrete_log.hpp>
#include <isosimd/curve/full_point.hpp>
#include <isosimd/curve/pairing.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// The m and n of R = [m]P + [n]Q, both below the order of the basis.
template <Field F>
struct Coordinates {
  Integers<F> of_p;  ///< m.
  Integers<F> of_q;  ///< n.
  /// The lanes in which P and Q are a basis and R lies in their span. The results in the others
  /// mean nothing.
  typename F::Mask valid;
};

/// The coordinates of R in a basis (P, Q) of E[order], for any `Order`. Constant time. Costs three
/// Weil pairings and two logarithms.
template <Field F, detail::AnyCurveOver<F> C = F>
[[nodiscard]] Coordinates<F> coordinates(const FullPoint<F>& r, const FullPoint<F>& p,
                                         const FullPoint<F>& q, const C& curve,
                                         const detail::AnyOrder<F>& order) {
  const F& a = detail::coefficient_of(curve);
  const auto [m, n] = detail::pairing_logarithms(detail::pair_of(p, q, a), detail::pair_of(r, q, a),
                                                 detail::pair_of(p, r, a), a, order);
  return {m.value, n.value, m.valid & n.valid};
}

/// The same from x-coordinates, which determine m and n only up to a common sign. The points may
/// all lie on the twist. Constant time. Costs a square root more.
template <Field F, detail::AnyCurveOver<F> C = F>
[[nodiscard]] Coordinates<F> coordinates(const detail::XOnly<F>& r, const Basis<F>& basis,
                                         const C& curve, const detail::AnyOrder<F>& order) {
  const F& a = detail::coefficient_of(curve);
  const auto [r_p, r_q] = detail::pairs_with_basis(r.point(), basis, a);
  const auto [m, n] =
      detail::pairing_logarithms(detail::pair_of(basis, a), r_q, r_p.swapped(), a, order);
  return {m.value, n.value, m.valid & n.valid & r.lies_on(detail::curve_of(curve))};
}

/// @{
/// The same for the order L^exponent. Constant time.
template <unsigned L, Field F, detail::AnyCurveOver<F> C = F>
[[nodiscard]] Coordinates<F> coordinates(const FullPoint<F>& r, const FullPoint<F>& p,
                                         const FullPoint<F>& q, const C& curve,
                                         detail::Count exponent) {
  return coordinates(r, p, q, curve, detail::power_order<L, F>(exponent));
}
template <unsigned L, Field F, detail::AnyCurveOver<F> C = F>
[[nodiscard]] Coordinates<F> coordinates(const detail::XOnly<F>& r, const Basis<F>& basis,
                                         const C& curve, detail::Count exponent) {
  return coordinates(r, basis, curve, detail::power_order<L, F>(exponent));
}
/// @}

/// \cond
ISOSIMD_REFUSE_OTHER_CALLS(
    coordinates,
    "write coordinates(r, p, q, curve, order) for points with y, or coordinates(r, basis, curve, "
    "order)");
/// \endcond

}  // namespace isosimd::inline ISOSIMD_TARGET
