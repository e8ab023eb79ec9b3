/// \file
/// The logarithms of Weil pairings that are a point's coordinates.
#pragma once

#include <isosimd/curve/detail/order_argument.hpp>
#include <isosimd/curve/detail/pairing_values.hpp>
#include <isosimd/curve/detail/smooth_logarithms.hpp>

#include <array>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The m and n of R = [m]P + [n]Q. With w = e(P, Q), e(R, Q) is w^m and e(P, R) is w^n. A pairing
/// that failed is 0, which has no logarithm.
template <Field F>
ISOSIMD_NOINLINE std::array<Masked<Integers<F>>, 2> pairing_logarithms(const PointPair<F>& p_q,
                                                                       const PointPair<F>& r_q,
                                                                       const PointPair<F>& p_r,
                                                                       const F& a,
                                                                       const AnyOrder<F>& order) {
  if (!order.divides(unit_count<F>())) return {};
  const SmoothLogarithms<F> logarithms(weil_pairing(p_q, a, order.value()).value, order.factors());
  return {logarithms.of(weil_pairing(r_q, a, order.value()).value),
          logarithms.of(weil_pairing(p_r, a, order.value()).value)};
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
