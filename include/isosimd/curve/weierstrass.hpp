/// \file
/// Curves and points to and from the short Weierstrass form, which Sage and Magma print.
#pragma once

#include <isosimd/curve/curve_point.hpp>
#include <isosimd/curve/detail/montgomery_search.hpp>
#include <isosimd/curve/isomorphism.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// The curve y^2 = x^3 + a4 x + a6, which is Sage's `EllipticCurve([a4, a6])`. Its points are
/// `Point`s and `FullPoint`s. To compute on it, move to its Montgomery model.
template <Field F>
struct WeierstrassCurve {
  using Mask = typename F::Mask;  ///< A truth value for each lane.

  F a4;  ///< The coefficient of x.
  F a6;  ///< The constant term.

  /// y^2 = x^3, which is singular.
  WeierstrassCurve() = default;
  /// From two elements or built-in integers.
  template <detail::Coordinate<F> A = F, detail::Coordinate<F> B = F>
  WeierstrassCurve(const A& linear, const B& constant)
      : a4(detail::element_of<F>(linear)), a6(detail::element_of<F>(constant)) {}
};

/// Two elements give the field.
template <Field F>
WeierstrassCurve(const F&, const F&) -> WeierstrassCurve<F>;

/// The lanes that hold no elliptic curve. Constant time.
template <Field F>
[[nodiscard]] typename F::Mask is_singular(const WeierstrassCurve<F>& w) {
  return is_zero(detail::CubicRoots<F>(-w.a4, w.a6).discriminant());
}

/// The j-invariant, which is 0 for a singular curve. Constant time. Costs an inversion.
template <Field F>
[[nodiscard]] F j_invariant(const WeierstrassCurve<F>& w) {
  const F scale =
      F::from_integer(-6912) * inverse(detail::CubicRoots<F>(-w.a4, w.a6).discriminant());
  return F(square(w.a4)) * F(w.a4 * scale);
}

/// One curve in both forms. The isomorphism takes the Montgomery point (x, y) to the Weierstrass
/// point (u^2 x + r, u^3 y). Its maps are constant-time, and cost a few products.
///
/// A lane that is not `valid` holds two singular curves, and maps every point to zeros.
template <Field F>
struct ModelPair {
  Curve<F> montgomery;              ///< The Montgomery curve, with C = 1.
  WeierstrassCurve<F> weierstrass;  ///< The short Weierstrass curve.
  F u;                              ///< The scale.
  F r;                              ///< The x-coordinate of the image of (0, 0).
  typename F::Mask valid;           ///< The lanes in which both curves exist.

  /// The image of a point of the Montgomery curve, or of its twist.
  [[nodiscard]] Point<F> to_weierstrass(const Point<F>& p) const {
    Point<F> image = p;
    Isomorphism<F>{square(u), r}.push(image);
    conditional_assign(~valid, image, Point<F>());
    return image;
  }

  /// The same with y. A point that is not on the Montgomery curve gives (0 : 0 : 0).
  [[nodiscard]] FullPoint<F> to_weierstrass(const FullPoint<F>& p) const {
    const FullPoint<F> image{to_weierstrass(Point<F>(p.x, p.z)).x, F(square(u)) * F(u * p.y), p.z};
    return detail::masked(image, is_on_curve(p, coefficient())).value;
  }

  /// The preimage of a point of the Weierstrass curve, or of its twist.
  [[nodiscard]] Point<F> to_montgomery(const Point<F>& p) const {
    Point<F> image{p.x - r * p.z, F(square(u)) * p.z};
    conditional_assign(~valid, image, Point<F>());
    return image;
  }

  /// The same with y. A point that is not on the Weierstrass curve gives (0 : 0 : 0).
  [[nodiscard]] CurvePoint<F> to_montgomery(const FullPoint<F>& p) const {
    const Point<F> image = to_montgomery(Point<F>(p.x, p.z));
    return {coefficient(), FullPoint<F>(u * image.x, p.y, u * image.z)};
  }

 private:
  /// With C = 1 this needs no inversion.
  [[nodiscard]] F coefficient() const { return montgomery.a24 - F::one() - F::one(); }
};

/// The short Weierstrass model that Sage's `short_weierstrass_model()` gives: u is 6 and r is 12a,
/// but y^2 = x^3 + x stays as it is. Not `valid` for a singular curve, or if p is 3. Constant time.
template <detail::AnyCurve C, Field F = detail::CurveField<C>>
[[nodiscard]] ISOSIMD_NOINLINE ModelPair<F> weierstrass_model(const C& curve) {
  const F& a = detail::coefficient_of(curve);
  const auto valid = detail::has_short_models<F> ? ~is_singular(a) : typename F::Mask();
  const F u = select(is_zero(a), F::one(), F::from_integer(6));
  const F r = F::from_integer(12) * a;
  // r is a root of the cubic, and the cubic's slope there is u^4.
  const auto [rr, uu] = together(square(r), square(u));
  const F a4 = square(uu) - rr - rr - rr;
  const auto kept = [&](const F& x) { return detail::masked(x, valid).value; };
  return {detail::curve_if(valid, a), {kept(a4), kept(-r * (rr + a4))}, kept(u), kept(r), valid};
}

/// The Montgomery model y^2 = x^3 + a x^2 + x that is isomorphic to the curve over the field, with
/// the a that `canonical_coefficient` gives. Not `valid` where there is none, as for a curve
/// without a point of order 2, where the curve is singular, or if p is 3. Its time depends on the
/// curve. Costs a root of a cubic and five square roots.
template <Field F>
[[nodiscard]] ModelPair<F> montgomery_model_vartime(const WeierstrassCurve<F>& w) {
  const auto [a, u, r, valid] = detail::least_montgomery_model_vartime(w.a4, w.a6);
  const auto kept = [is_kept = valid](const F& x) { return detail::masked(x, is_kept).value; };
  return {detail::curve_if(valid, a), {kept(w.a4), kept(w.a6)}, kept(u), kept(r), valid};
}

/// \cond
template <Field F, class... Coordinates>
CurvePoint(const WeierstrassCurve<F>&, const Coordinates&...) -> CurvePoint<F>;  // which refuses it

ISOSIMD_REFUSE("the search for a model takes variable time: write montgomery_model_vartime(curve)",
               detail::Refused montgomery_model(const R&));
/// \endcond

}  // namespace isosimd::inline ISOSIMD_TARGET
