/// \file
/// Order tests, pairings, coordinates and isogenies for points that know their curve, so that no
/// curve is passed. Each is the function of the same name on that curve, and is constant-time. A
/// lane whose points have different curves is not valid.
#pragma once

#include <isosimd/curve/coordinates.hpp>
#include <isosimd/curve/curve_point.hpp>
#include <isosimd/curve/detail/shared_curve.hpp>
#include <isosimd/curve/dual.hpp>
#include <isosimd/curve/has_order.hpp>
#include <isosimd/curve/smooth_isogeny.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// x(P), x(Q) and x(P - Q).
template <Field F>
[[nodiscard]] Masked<Basis<F>> basis_of(const CurvePoint<F>& p, const CurvePoint<F>& q) {
  return basis_of(p, q, detail::shared_coefficient(p, q));
}

/// @{
/// n is an `Order`, or the exponent of a prime that is given as a template argument.
template <unsigned... L, Field F>
[[nodiscard]] typename F::Mask has_order(const CurvePoint<F>& p,
                                         const detail::OrderOrExponent<F, L...>& n) {
  return has_order<L...>(p, n, p.coefficient());
}
template <unsigned... L, Field F>
[[nodiscard]] F weil_pairing(const CurvePoint<F>& p, const CurvePoint<F>& q,
                             const detail::OrderOrExponent<F, L...>& n) {
  return weil_pairing<L...>(p, q, detail::shared_coefficient(p, q), n);
}
template <unsigned... L, Field F>
[[nodiscard]] F tate_pairing(const CurvePoint<F>& p, const CurvePoint<F>& q,
                             const detail::OrderOrExponent<F, L...>& n) {
  return tate_pairing<L...>(p, q, detail::shared_coefficient(p, q), n);
}
template <unsigned... L, Field F>
[[nodiscard]] Coordinates<F> coordinates(const CurvePoint<F>& r, const CurvePoint<F>& p,
                                         const CurvePoint<F>& q,
                                         const detail::OrderOrExponent<F, L...>& n) {
  return coordinates<L...>(r, p, q, detail::shared_coefficient(r, p, q), n);
}
/// @}

/// @{
/// The domain is the kernel's curve.
template <Field F>
[[nodiscard]] ChainImage<F> smooth_isogeny(const CurvePoint<F>& kernel,
                                           const detail::AnyOrder<F>& degree,
                                           const detail::AnyPassengers<F>& points = {}) {
  return smooth_isogeny(kernel.coefficient(), kernel, degree, points);
}
template <unsigned L, Field F>
[[nodiscard]] ChainImage<F> isogeny_chain(const CurvePoint<F>& kernel, detail::Count exponent,
                                          const detail::AnyPassengers<F>& points = {}) {
  return isogeny_chain<L>(kernel.coefficient(), kernel, exponent, points);
}
template <Field F>
[[nodiscard]] ChainImage<F> dual_smooth_isogeny(const CurvePoint<F>& kernel,
                                                const CurvePoint<F>& complement,
                                                const detail::AnyOrder<F>& degree,
                                                const detail::AnyPassengers<F>& points) {
  return dual_smooth_isogeny(detail::shared_coefficient(kernel, complement), kernel, complement,
                             degree, points);
}
template <unsigned L, Field F>
[[nodiscard]] ChainImage<F> dual_isogeny_chain(const CurvePoint<F>& kernel,
                                               const CurvePoint<F>& complement,
                                               detail::Count exponent,
                                               const detail::AnyPassengers<F>& points) {
  return dual_isogeny_chain<L>(detail::shared_coefficient(kernel, complement), kernel, complement,
                               exponent, points);
}
/// @}

}  // namespace isosimd::inline ISOSIMD_TARGET
