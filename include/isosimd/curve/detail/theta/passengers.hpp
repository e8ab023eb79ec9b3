/// \file
/// The images of a caller's points under the gluing.
#pragma once

#include <isosimd/curve/detail/theta/gluing.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail::theta {

/// P + Q from P - Q, for every difference. If that is the identity, the sum is [2]Q. If it is
/// (0, 0), the sum is [2]Q + (0, 0), whose x-coordinate is the reciprocal. Those two cases do not
/// use P, so they check it, and give (0 : 0) if it is not Q or Q + (0, 0).
template <Field F>
ISOSIMD_NOINLINE Point<F> any_differential_sum(const Point<F>& p, const Point<F>& q,
                                               const Point<F>& difference, const F& a) {
  Point<F> sum = differential_sum(p, q, difference);
  const Point<F> twice = doubled(q, Curve<F>::from_coefficient(a));
  const auto at_identity = is_zero(difference.z);
  const auto at_origin = is_zero(difference.x);
  conditional_assign(at_identity, sum, twice);
  conditional_assign(at_origin, sum, Point<F>(twice.z, twice.x));
  const auto is_false =
      (at_identity & ~have_same_x(p, q)) | (at_origin & ~equal(p.x * q.x, p.z * q.z));
  conditional_assign(is_false, sum, Point<F>(F::zero(), F::zero()));
  return sum;
}

/// A point W of the domain, and the reciprocal of its image in dual coordinates.
template <Field F>
struct Anchor {
  const CurveProduct<F>& domain;
  const ProductPoint<F>& point;
  const ThetaPoint<F>& divisor;
};

/// The image of X in dual coordinates, from X - W.
template <Field F>
ISOSIMD_NOINLINE void glue_beside(ThetaPoint<F>& image, Gluing<F>& gluing, const ProductPoint<F>& x,
                                  const ProductPoint<F>& difference, const Anchor<F>& anchor) {
  const auto& [domain, w, divisor] = anchor;
  const ProductPoint<F> sum{
      any_differential_sum(x.first, w.first, difference.first, domain.first),
      any_differential_sum(x.second, w.second, difference.second, domain.second)};
  gluing.image(image, sum, difference, divisor);
}

/// The same, but where X has the identity as a component, `difference` is ignored and may be null.
///
/// Bad input needs no check here, since the splitting refuses an image that is not on the surface.
/// If the anchor's image has a zero, for example, the divisor has three. The image then ends as
/// (x, 0, 0, 0), which is no point of a product.
template <Field F>
ISOSIMD_NOINLINE void glue_passenger(ThetaPoint<F>& image, Gluing<F>& gluing,
                                     const ProductPoint<F>& x, const ProductPoint<F>* difference,
                                     const Anchor<F>& anchor) {
  ThetaPoint<F> general;  // Without a difference it stays zero, which the splitting refuses too.
  if (difference != nullptr) glue_beside(general, gluing, x, *difference, anchor);
  gluing.image_on_axis(image, x);
  conditional_assign(~(is_identity(x.first) | is_identity(x.second)), image, general);
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::theta
