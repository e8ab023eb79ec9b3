/// \file
/// A deterministic basis of E[n], on a curve over Fp2 with (p + 1)^2 points or on its twist.
#pragma once

#include <isosimd/curve/basis.hpp>
#include <isosimd/curve/detail/basis_search.hpp>
#include <isosimd/curve/detail/order_argument.hpp>
#include <isosimd/curve/detail/other_calls.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// A basis of E[n] for any `Order` n above 1, on a curve that has (p + 1)^2 points over Fp2. If n
/// divides p + 1, the points lie on the curve. Otherwise n must divide p - 1, and they lie on its
/// twist, which every function on x-coordinates takes alike. For an even n, (0, 0) is a multiple of
/// Q, so no kernel P + [k]Q contains that point.
///
/// The basis depends on the lane's own curve alone, and is the same in every layout. Where it is
/// `valid`, it has been checked to be a basis. The time depends on the curves.
template <detail::AnyCurve C, Field F = detail::CurveField<C>>
[[nodiscard]] Masked<Basis<F>> torsion_basis_vartime(const C& curve,
                                                     const detail::AnyOrder<F>& order) {
  static_assert(detail::extension_degree<F> == 2,
                "a basis needs Fp2: over Fp, a curve with p + 1 points has only half of E[n]");
  if constexpr (detail::extension_degree<F> == 2) {
    const detail::PublicInteger p = detail::characteristic<F>();
    const bool on_twist = !order.divides(p + 1);
    const detail::PublicInteger exponent = on_twist ? p - 1 : p + 1;
    if (order.divides(exponent) && order.value() > 1) {
      return detail::Workspace<detail::BasisSearch<F>>(
                 detail::coefficient_of(curve), order.factors(), exponent / order.value(), on_twist)
          ->run_vartime();
    }
  }
  return {};
}

/// The same for the order L^exponent. The time depends on the curves.
template <unsigned L, detail::AnyCurve C, Field F = detail::CurveField<C>>
[[nodiscard]] Masked<Basis<F>> torsion_basis_vartime(const C& curve, detail::Count exponent) {
  return torsion_basis_vartime(curve, detail::power_order<L, F>(exponent));
}

/// \cond
ISOSIMD_REFUSE_OTHER_CALLS(
    torsion_basis_vartime,
    "write torsion_basis_vartime(curve, order), for a Curve or a coefficient over Fp2");

template <unsigned L = 0, detail::AnyCurve C, class N>
Basis<detail::CurveField<C>> torsion_basis(const C& /*curve*/, const N& /*order*/) {
  static_assert(sizeof(C) == 0,
                "the search for a basis takes variable time and may fail: write "
                "auto [basis, valid] = torsion_basis_vartime(curve, order)");
  return {};
}
/// \endcond

}  // namespace isosimd::inline ISOSIMD_TARGET
