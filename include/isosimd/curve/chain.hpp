/// \file
/// Isogenies whose degree is a power of a prime, as chains of small ones.
#pragma once

#include <isosimd/curve/detail/other_calls.hpp>
#include <isosimd/curve/detail/passenger_argument.hpp>
#include <isosimd/curve/detail/power_chain.hpp>
#include <isosimd/curve/detail/x_only_argument.hpp>
#include <isosimd/curve/small_isogeny.hpp>

#include <span>

namespace isosimd::inline ISOSIMD_TARGET {

/// The end of a chain of isogenies.
template <Field F>
struct ChainImage {
  Curve<F> codomain;  ///< The last curve.
  /// The lanes whose curve and kernel were as required. The results in the others mean nothing.
  typename F::Mask valid;
};

/// The isogeny of degree L^exponent, for a prime L, whose kernel `kernel` generates. That is a
/// `Point`, an x-coordinate or a point with y, and must have exactly that order.
///
/// Replaces `points` with their images. They are one `Point` or `Basis`, or an array, vector or
/// span of either. Bases cost an inversion each, and one more. A lane is not `valid` if its basis
/// belongs to another curve, or has a point in the kernel: a `Basis` cannot hold the identity.
///
/// It follows the strategy that is cheapest for this field's layout and this many points. From
/// L = 5 on, each step uses Vélu's formulas or square-root Vélu, whichever is cheaper. Constant
/// time: the time depends on the degree and the number of points alone.
///
/// The codomain is the isogenous curve, and never its quadratic twist. For L = 2 it may have no
/// model y^2 = x^3 + a x^2 + x, and the lane is then not `valid`. Over Fp2 only the model that the
/// formulas give is tried, which is right for every supersingular curve. An isogeny of degree
/// exactly 2 costs a square root.
template <unsigned L, detail::AnyCurve C, Field F = detail::CurveField<C>>
[[nodiscard]] ChainImage<F> isogeny_chain(const C& domain, const detail::XOnly<F>& kernel,
                                          detail::Count exponent,
                                          const detail::AnyPassengers<F>& points = {}) {
  ChainImage<F> image{detail::curve_of(domain), {}};
  Curve<F>& curve = image.codomain;
  // No point over F has an order with more factors than an element has bits.
  if (exponent > 8 * sizeof(typename F::Bytes)) return image;
  const auto is_on_domain = kernel.lies_on(curve);
  image.valid = is_on_domain & points.replace(curve, [&](std::span<Point<F>> pushed) {
    if (exponent == 0) return detail::has_order_one(kernel.point(), curve);
    return detail::run_power_chain<L>(curve, kernel.point(), detail::power_of<L>(exponent), pushed);
  });
  return image;
}

/// \cond
ISOSIMD_REFUSE_OTHER_CALLS(
    isogeny_chain,
    "write isogeny_chain<L>(curve, kernel, e, points) for the degree L^e, or smooth_isogeny(curve, "
    "kernel, degree, points)");
/// \endcond

}  // namespace isosimd::inline ISOSIMD_TARGET
