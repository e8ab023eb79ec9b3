/// \file
/// A point's coordinates in a basis, from pairings and their logarithms.
#pragma once

#include <isosimd/curve/discrete_log.hpp>
#include <isosimd/curve/full_point.hpp>
#include <isosimd/curve/pairing.hpp>

#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET {

/// The m and n of R = [m]P + [n]Q, below the order of the basis.
template <Field F>
struct Coordinates {
  Integers<F> of_p;  ///< m.
  Integers<F> of_q;  ///< n.
  /// The lanes in which P and Q are a basis and R lies in their span. The results in the others
  /// mean nothing.
  typename F::Mask valid;
};

namespace detail {

/// The Weil pairing, or 0. The points may also be equal, or the identity; then their orders go
/// unchecked.
template <Field F>
ISOSIMD_NOINLINE F weil_pairing(const FullPoint<F>& p, const FullPoint<F>& q, const F& a,
                                PrimePower order) {
  const auto [pair, is_affine] = basis_of(p, q, a);
  return select(is_affine, weil_pairing(pair, a, order).value, F::one());
}

/// With w = e(P, Q), e(R, Q) is w^m and e(P, R) is w^n.
template <Field F>
ISOSIMD_NOINLINE Coordinates<F> coordinates(const FullPoint<F>& r, const FullPoint<F>& p,
                                            const FullPoint<F>& q, const F& a, PrimePower order) {
  if (order.exponent == 0 || !cofactor_of(unit_count<F>(), order)) return {};
  const PohligHellman<F> group(weil_pairing(p, q, a, order), order);
  const auto m = group.logarithm(weil_pairing(r, q, a, order));
  const auto n = group.logarithm(weil_pairing(p, r, a, order));
  return {m.value, n.value, m.valid & n.valid & is_on_curve(r, a)};
}

}  // namespace detail

/// The coordinates of R in a basis (P, Q) of E[L^exponent], for an exponent of at least 1. Constant
/// time. Costs three Weil pairings and two logarithms.
template <unsigned L, Field F>
[[nodiscard]] Coordinates<F> coordinates(const FullPoint<F>& r, const FullPoint<F>& p,
                                         const FullPoint<F>& q, const F& a, std::size_t exponent) {
  return detail::coordinates(r, p, q, a, detail::power_of<L>(exponent));
}

/// The same from x-coordinates, which fix m and n only up to a common sign. The points must lie on
/// the curve, and not on its twist. Constant time. Costs three square roots and an inversion more.
template <unsigned L, Field F>
[[nodiscard]] Coordinates<F> coordinates(const Point<F>& r, const Basis<F>& basis, const F& a,
                                         std::size_t exponent) {
  const auto [p, q, is_lifted] = lift_basis(basis, a);
  Coordinates<F> result = coordinates<L>(lift_x(r, a).value, p, q, a, exponent);
  result.valid = result.valid & is_lifted;
  return result;
}

}  // namespace isosimd::inline ISOSIMD_TARGET
