/// \file
/// A point that knows its curve, so that the group law reads as `3 * P + Q`.
#pragma once

#include <isosimd/curve/full_point.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// A `FullPoint` with its curve. Every function that takes a `FullPoint` takes it too. Everything
/// here is constant-time.
///
/// A lane whose precondition broke holds (0 : 0 : 0), which is not a point: its coordinates were
/// not on the curve, or two operands lay on different curves. Like a NaN, it stays so through every
/// operator and equals nothing. `is_on_curve(p)` is the mask of the other lanes.
template <Field F>
class CurvePoint : public FullPoint<F> {
  using Scalar = detail::AnyScalar<F>;

 public:
  using Mask = typename F::Mask;  ///< A truth value for each lane.

  /// (0 : 0 : 0) in every lane.
  CurvePoint() = default;

  /// The point on this curve. A `Curve` costs an inversion, since the formulas need its
  /// coefficient.
  template <detail::AnyCurveOver<F> C>
  CurvePoint(const C& curve, const FullPoint<F>& point)
      : FullPoint<F>(point), a_(detail::coefficient_of(curve)) {
    keep(is_on_curve(point, a_));
  }

  /// The same for the result of `lift_x`.
  template <detail::AnyCurveOver<F> C>
  CurvePoint(const C& curve, const Masked<FullPoint<F>>& lifted)
      : CurvePoint(curve, lifted.value) {}

  /// The point (x, y) or (x : y : z), as Sage's `E(x, y)`. Each coordinate is an element or a
  /// built-in integer.
  template <detail::AnyCurveOver<F> C, detail::Coordinate<F>... Coordinates>
    requires(sizeof...(Coordinates) == 2 || sizeof...(Coordinates) == 3)
  CurvePoint(const C& curve, const Coordinates&... coordinates)
      : CurvePoint(curve, FullPoint<F>(detail::element_of<F>(coordinates)...)) {}

  /// \cond
  ISOSIMD_REFUSE("a CurvePoint needs its y: write CurvePoint(curve, lift_x(x, curve))",
                 CurvePoint(const L&, const Point<F>&));
  ISOSIMD_REFUSE(
      "a CurvePoint needs two coordinates: write CurvePoint(curve, x, y), "
      "CurvePoint(curve, lift_x(x, curve)) or CurvePoint<F>::identity(curve)",
      CurvePoint(const L&,
                 const R&) requires(detail::AnyCurveOver<L, F>&& detail::Coordinate<R, F>));
  ISOSIMD_REFUSE(
      "a CurvePoint lies on a Montgomery curve over its own field: for a WeierstrassCurve, write "
      "montgomery_model_vartime(curve).to_montgomery(p)",
      CurvePoint(const L&, const R&, ...) requires(!detail::AnyCurveOver<L, F>));
  ISOSIMD_REFUSE("is_zero is no method: write is_identity(p)", detail::Refused is_zero() const);
  /// \endcond

  /// The identity of this curve, as Sage's `E(0)`.
  template <detail::AnyCurveOver<F> C>
  static CurvePoint identity(const C& curve) {
    return {curve, FullPoint<F>::identity()};
  }

  /// The curve.
  [[nodiscard]] Curve<F> curve() const { return Curve<F>::from_coefficient(a_); }
  /// The curve's coefficient a.
  [[nodiscard]] const F& coefficient() const { return a_; }

  /// -P.
  [[nodiscard]] CurvePoint operator-() const { return with(FullPoint<F>::operator-()); }

  /// P + Q, by `point_sum`.
  [[nodiscard]] friend CurvePoint operator+(const CurvePoint& p, const CurvePoint& q) {
    CurvePoint sum = p.with(point_sum(p, q, p.a_));
    sum.keep(equal(p.a_, q.a_));
    return sum;
  }
  /// P - Q.
  [[nodiscard]] friend CurvePoint operator-(const CurvePoint& p, const CurvePoint& q) {
    return p + -q;
  }
  /// [k]P, for a scalar of any kind, by `multiple`.
  [[nodiscard]] friend CurvePoint operator*(const Scalar& k, const CurvePoint& p) {
    return p.with(multiple(p, k, p.a_));
  }
  /// [k]P.
  [[nodiscard]] friend CurvePoint operator*(const CurvePoint& p, const Scalar& k) { return k * p; }

  /// P becomes P + Q.
  CurvePoint& operator+=(const CurvePoint& q) { return *this = *this + q; }
  /// P becomes P - Q.
  CurvePoint& operator-=(const CurvePoint& q) { return *this = *this - q; }
  /// P becomes [k]P.
  CurvePoint& operator*=(const Scalar& k) { return *this = k * *this; }

  /// The lanes in which P and Q are the same point of the same curve.
  [[nodiscard]] friend Mask equal(const CurvePoint& p, const CurvePoint& q) {
    return equal(p.a_, q.a_) & equal(static_cast<const FullPoint<F>&>(p), q);
  }
  /// `equal(p, q)`.
  [[nodiscard]] friend Mask operator==(const CurvePoint& p, const CurvePoint& q) {
    return equal(p, q);
  }
  /// The other lanes.
  [[nodiscard]] friend Mask operator!=(const CurvePoint& p, const CurvePoint& q) {
    return ~equal(p, q);
  }

  /// The lanes in which P lies on its curve.
  [[nodiscard]] friend Mask is_on_curve(const CurvePoint& p) { return is_on_curve(p, p.a_); }

  /// p becomes q, with its curve, in the lanes of the mask.
  friend void conditional_assign(const Mask& mask, CurvePoint& p, const CurvePoint& q) {
    conditional_assign(mask, static_cast<FullPoint<F>&>(p), q);
    conditional_assign(mask, p.a_, q.a_);
  }

 private:
  void keep(const Mask& valid) {
    conditional_assign(~valid, static_cast<FullPoint<F>&>(*this), FullPoint<F>());
  }

  /// The result of an operator on this point. It stays on the curve, so that is not tested.
  [[nodiscard]] CurvePoint with(const FullPoint<F>& result) const {
    CurvePoint p = *this;
    static_cast<FullPoint<F>&>(p) = result;
    return p;
  }

  F a_;
};

/// The curve gives the field, as in `CurvePoint p(curve, x, y)`.
template <detail::AnyCurve C, class... Coordinates>
CurvePoint(const C&, const Coordinates&...) -> CurvePoint<detail::CurveField<C>>;

}  // namespace isosimd::inline ISOSIMD_TARGET
