/// \file
/// Isogenies of a smooth degree that is known only at run time.
#pragma once

#include <isosimd/curve/chain.hpp>
#include <isosimd/curve/detail/order_argument.hpp>
#include <isosimd/curve/detail/other_calls.hpp>
#include <isosimd/curve/detail/smooth_chain.hpp>

#include <span>

namespace isosimd::inline ISOSIMD_TARGET {

/// `isogeny_chain` for any `Order` as the degree. The kernel point must have exactly that order,
/// and may lie on the twist. Constant time: the time depends on the degree and the number of points
/// alone.
///
/// As for `isogeny_chain<2>`, the codomain of an even degree may lack a model, and a degree that is
/// twice an odd number costs a square root.
template <detail::AnyCurve C, Field F = detail::CurveField<C>>
[[nodiscard]] ChainImage<F> smooth_isogeny(const C& domain, const detail::XOnly<F>& kernel,
                                           const detail::AnyOrder<F>& degree,
                                           const detail::AnyPassengers<F>& points = {}) {
  ChainImage<F> image{detail::curve_of(domain), {}};
  if (!degree) return image;
  const auto is_on_domain = kernel.lies_on(image.codomain);
  image.valid = is_on_domain & points.replace(image.codomain, [&](std::span<Point<F>> pushed) {
    return detail::run_smooth_chain<detail::any_prime>(image.codomain, kernel.point(),
                                                       degree.factors(), pushed);
  });
  return image;
}

/// \cond
ISOSIMD_REFUSE_OTHER_CALLS(
    smooth_isogeny,
    "write smooth_isogeny(curve, kernel, degree, points), with one kernel point and its order, all "
    "over one field");
/// \endcond

}  // namespace isosimd::inline ISOSIMD_TARGET
