/// \file
/// Points and Montgomery curves in projective coordinates. point.hpp adds their arithmetic.
///
/// Wherever a function takes a curve, it takes a `Curve` or the coefficient a alike. Where its
/// formulas need a, a `Curve` costs one more inversion.
#pragma once

#include <isosimd/curve/detail/mistakes.hpp>
#include <isosimd/field/lazy.hpp>
#include <isosimd/field/power.hpp>
#include <isosimd/field/together.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// The pair of points with x-coordinate x / z. The identity is (x : 0) with x not zero.
template <Field F>
struct Point : detail::curve_mistakes::PointTag {
  F x;  ///< The numerator.
  F z;  ///< The denominator.

  /// (0 : 0), which is not a point.
  Point() = default;
  /// From x and z.
  Point(const F& numerator, const F& denominator) : x(numerator), z(denominator) {}
  /// The two points that have this x-coordinate.
  explicit Point(const F& affine_x) : x(affine_x), z(F::one()) {}
  /// The same for a built-in integer.
  template <detail::IntegerLike Integer>
  explicit Point(Integer affine_x) : Point(F::from_integer(affine_x)) {}
  /// Leaves x and z uninitialised. For the library's own use.
  explicit Point(detail::Unset unset) : x(unset), z(unset) {}

  /// The identity in every lane.
  static Point identity() { return {F::one(), F::zero()}; }
};

/// The curve with (A + 2C : 4C) = (a24 : c24).
template <Field F>
struct Curve : detail::curve_mistakes::CurveTag {
  F a24;  ///< A + 2C.
  F c24;  ///< 4C.

  /// (0 : 0), which is singular.
  Curve() = default;
  /// From a24 and c24.
  Curve(const F& a_plus_2c, const F& four_c) : a24(a_plus_2c), c24(four_c) {}
  /// \cond
  ISOSIMD_REFUSE("a Curve has the two members a24 and c24: write Curve<F>::from_coefficient(a)",
                 Curve(const F&));
  ISOSIMD_REFUSE(
      "a Curve is y^2 = x^3 + a x^2 + x: write Curve<F>::from_coefficient(a), or "
      "montgomery_model_vartime(WeierstrassCurve<F>(a4, a6))",
      Curve(R, ...) requires detail::IntegerLike<R>);
  /// \endcond

  /// The curve y^2 = x^3 + a x^2 + x. Constant time.
  static Curve from_coefficient(const F& a) {
    using namespace borrowing;
    const auto two = lazy(F::one() + F::one());
    return {a + two, two + two};
  }

  /// The same for an integer a, in every lane.
  template <detail::IntegerLike Integer>
  static Curve from_coefficient(Integer a) {
    return from_coefficient(F::from_integer(a));
  }

  /// The coefficient a = A / C. Where C is 0 it is -2, so that the curve stays singular. Constant
  /// time. Costs an inversion.
  [[nodiscard]] F coefficient() const {
    using namespace borrowing;
    const F half_a = (a24 + a24) * inverse(c24) - F::one();
    return half_a + half_a;
  }
};

/// The lanes that hold the identity. (0 : 0) is not a point, so it does not count. Constant time.
template <Field F>
[[nodiscard]] typename F::Mask is_identity(const Point<F>& p) {
  return is_zero(p.z) & ~is_zero(p.x);
}

/// p becomes q in the lanes of the mask. Constant time.
template <Field F>
void conditional_assign(const typename F::Mask& mask, Point<F>& p, const Point<F>& q) {
  conditional_assign(mask, p.x, q.x);
  conditional_assign(mask, p.z, q.z);
}

/// Exchanges p and q in the lanes of the mask. Constant time.
template <Field F>
void conditional_swap(const typename F::Mask& mask, Point<F>& p, Point<F>& q) {
  conditional_swap(mask, p.x, q.x);
  conditional_swap(mask, p.z, q.z);
}

}  // namespace isosimd::inline ISOSIMD_TARGET
