/// \file
/// Points with a y-coordinate on y^2 = x^3 + a x^2 + x.
#pragma once

#include <isosimd/curve/detail/affine_basis.hpp>
#include <isosimd/curve/detail/cubical.hpp>
#include <isosimd/curve/detail/masked.hpp>
#include <isosimd/curve/detail/other_calls.hpp>
#include <isosimd/curve/invariants.hpp>
#include <isosimd/curve/multiple.hpp>

#include <array>
#include <cstddef>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET {

/// The point (x / z, y / z). The identity is (0 : y : 0) with y not zero. (0 : 0 : 0) is not a
/// point, and nor is any sum or multiple of it.
template <Field F>
struct FullPoint : detail::curve_mistakes::PointTag {
  using Mask = typename F::Mask;  ///< A truth value for each lane.

  F x;  ///< The numerator of the x-coordinate.
  F y;  ///< The numerator of the y-coordinate.
  F z;  ///< The denominator of both.

  /// (0 : 0 : 0), which is not a point.
  FullPoint() = default;
  /// From x, y and z. Without z, it is the affine point (x, y).
  FullPoint(const F& x_numerator, const F& y_numerator, const F& denominator = F::one())
      : x(x_numerator), y(y_numerator), z(denominator) {}
  /// The affine point (x, y), if either is a built-in integer.
  template <detail::Coordinate<F> X, detail::Coordinate<F> Y>
    requires(detail::IntegerLike<X> || detail::IntegerLike<Y>)
  FullPoint(const X& affine_x, const Y& affine_y)
      : FullPoint(detail::element_of<F>(affine_x), detail::element_of<F>(affine_y)) {}
  /// \cond
  ISOSIMD_REFUSE("a FullPoint needs its y: write FullPoint<F>{x, y}, or lift_x(x, a)",
                 FullPoint(const F&));
  /// \endcond

  /// The identity in every lane.
  static FullPoint identity() { return {F::zero(), F::one(), F::zero()}; }

  /// The x-coordinate alone, which P shares with -P. Constant time.
  [[nodiscard]] Point<F> x_only() const { return {select(is_zero(z), y, x), z}; }

  /// -P. Constant time.
  [[nodiscard]] FullPoint operator-() const { return {x, -y, z}; }
};

/// p becomes q in the lanes of the mask. Constant time.
template <Field F>
void conditional_assign(const typename F::Mask& mask, FullPoint<F>& p, const FullPoint<F>& q) {
  conditional_assign(mask, p.x, q.x);
  conditional_assign(mask, p.y, q.y);
  conditional_assign(mask, p.z, q.z);
}

/// The lanes that hold the identity. (0 : 0 : 0) is not a point, so it does not count. Constant
/// time.
template <Field F>
[[nodiscard]] typename F::Mask is_identity(const FullPoint<F>& p) {
  return is_zero(p.x) & ~is_zero(p.y) & is_zero(p.z);
}

/// The lanes in which the curve is not singular and P lies on it: the precondition of the functions
/// that take a `FullPoint`. Constant time.
template <Field F, detail::AnyCurveOver<F> C = F>
[[nodiscard]] ISOSIMD_NOINLINE typename F::Mask is_on_curve(const FullPoint<F>& p, const C& curve) {
  using namespace borrowing;
  const F& a = detail::coefficient_of(curve);
  const F yz = p.y * p.z;
  const auto satisfies = equal(F(square(yz)), detail::y_squared<F>({p.x, p.z}, a));
  return satisfies & (~is_zero(p.z) | is_identity(p)) & ~is_singular(a);
}

/// The lanes in which P and Q are the same point. (0 : 0 : 0) equals nothing. Constant time. Cost:
/// 4M.
template <Field F>
[[nodiscard]] ISOSIMD_NOINLINE typename F::Mask equal(const FullPoint<F>& p,
                                                      const FullPoint<F>& q) {
  return detail::have_same_x<F>({p.x, p.z}, {q.x, q.z}) &
         equal(Point<F>(p.y, p.z), Point<F>(q.y, q.z));
}

/// `equal(p, q)`. Constant time.
template <Field F>
[[nodiscard]] typename F::Mask operator==(const FullPoint<F>& p, const FullPoint<F>& q) {
  return equal(p, q);
}

/// The other lanes. Constant time.
template <Field F>
[[nodiscard]] typename F::Mask operator!=(const FullPoint<F>& p, const FullPoint<F>& q) {
  return ~equal(p, q);
}

/// The point with this x-coordinate whose y is the root that `sqrt` gives, with z = 1. x is an
/// element or a built-in integer. Not `valid` where y lies outside the field, or the curve is
/// singular. Constant time. Costs a square root.
template <detail::AnyCurve C, Field F = detail::CurveField<C>, detail::Coordinate<F> X = F>
[[nodiscard]] ISOSIMD_NOINLINE Masked<FullPoint<F>> lift_x(const X& affine_x, const C& curve) {
  const F& a = detail::coefficient_of(curve);
  const F& x = detail::element_of<F>(affine_x);
  const FullPoint<F> lifted{x, sqrt(detail::y_squared<F>({x, F::one()}, a)), F::one()};
  return detail::masked(lifted, is_on_curve(lifted, a));
}

/// The same for any `Point`, the identity included. Constant time. Costs one more inversion, so
/// that the sign of y does not depend on how x and z are scaled.
template <Field F, detail::AnyCurveOver<F> C = F>
[[nodiscard]] ISOSIMD_NOINLINE Masked<FullPoint<F>> lift_x(const Point<F>& p, const C& curve) {
  auto [lifted, valid] = lift_x(F(p.x * inverse(p.z)), curve);  // (0, 0) if z is zero
  conditional_assign(is_zero(p.z), lifted, FullPoint<F>::identity());
  return detail::masked(lifted, valid & detail::is_point(p));
}

/// P + Q, for any two points: equal, opposite or the identity. No single formula is complete on a
/// curve of even order, so the chord and the tangent are both computed. Constant time. Cost: 18M +
/// 2S.
template <Field F, detail::AnyCurveOver<F> C = F>
[[nodiscard]] ISOSIMD_NOINLINE FullPoint<F> point_sum(const FullPoint<F>& p, const FullPoint<F>& q,
                                                      const C& curve) {
  using namespace borrowing;
  const F& a = detail::coefficient_of(curve);
  const auto [px, py, qx, qy] = together(p.x * q.z, p.y * q.z, q.x * p.z, q.y * p.z);
  const auto [zz, az, yz, pzz] = together(p.z * q.z, a * p.z, p.y * p.z, p.z * p.z);
  const auto [tangent, azz] = together(p.x * (p.x + p.x + p.x + az + az), az * q.z);

  // The slope is rise / run. For a vertical line, run is zero and the formula gives the identity.
  const auto same = equal(px, qx) & equal(py, qy);
  const F rise = select(same, tangent + pzz, qy - py);
  const F run = select(same, yz + yz, qx - px);
  const auto [rise2, run2] = together(square(rise), square(run));
  const auto [steep, others, run3, start] =
      together(rise2 * zz, run2 * (azz + px + qx), run2 * run, run2 * px);
  const F x = steep - others;
  const auto [sum_x, climb, height, sum_z] =
      together(run * x, rise * (start - x), run3 * py, run3 * zz);

  FullPoint<F> sum{sum_x, climb - height, sum_z};
  conditional_assign(is_zero(p.z) & ~is_zero(p.y), sum, q);
  conditional_assign(is_zero(q.z) & ~is_zero(q.y), sum, p);
  return sum;
}

/// [k]P, for the lowest `bits` bits of each lane's secret k, and any P. The Montgomery ladder runs
/// on x alone, and y is recovered from [k]P and [k + 1]P (Okeya and Sakurai, 2001). Constant time.
template <Field F, detail::AnyCurveOver<F> C = F>
[[nodiscard]] ISOSIMD_NOINLINE FullPoint<F> multiple(const FullPoint<F>& p,
                                                     const Scalars<F::lanes>& scalars,
                                                     detail::Count bits, const C& curve) {
  using namespace borrowing;
  const F& a = detail::coefficient_of(curve);
  const Point<F> base = p.x_only();
  const auto [own, next] =
      detail::consecutive_multiples(base, scalars, bits, detail::curve_of(curve));

  // With R = [k]P, x(R - P) - x(R + P) is 4 y(R) y(P) / (x(R) - x(P))^2.
  const Point<F> both = detail::cubical_sum(own, base, F::zero(), a);
  const auto [total, ahead, yz, zz] =
      together(both.x * next.z, both.z * next.x, (p.y + p.y) * p.z, (own.z + own.z) * next.z);
  const F scale = yz * zz;
  FullPoint<F> result{own.x * scale, total - ahead - ahead, own.z * scale};

  // The scale is zero if R is the identity or -P. For a P of order 2, one of these always holds.
  conditional_assign(is_zero(next.z), result, -p);
  conditional_assign(is_identity(own), result, FullPoint<F>::identity());
  return result;
}

/// [k]P, for a scalar of any kind, as for a `Point`. Constant time.
template <Field F, detail::AnyCurveOver<F> C = F>
[[nodiscard]] FullPoint<F> multiple(const FullPoint<F>& p, const detail::AnyScalar<F>& k,
                                    const C& curve) {
  return multiple(FullPoint<F>{p.x, select(k.is_negative(), -p.y, p.y), p.z}, k.magnitudes(),
                  k.bits(), curve);
}

/// x(P), x(Q) and x(P - Q), as the pairings and the three-point ladder take them. Not `valid` where
/// one of the three is the identity, or a point is not on the curve. Constant time. Costs an
/// inversion.
template <Field F, detail::AnyCurveOver<F> C = F>
[[nodiscard]] ISOSIMD_NOINLINE Masked<Basis<F>> basis_of(const FullPoint<F>& p,
                                                         const FullPoint<F>& q, const C& curve) {
  const F& a = detail::coefficient_of(curve);
  const FullPoint<F> difference = point_sum(p, -q, a);
  const auto is_affine = ~(is_zero(p.z) | is_zero(q.z) | is_zero(difference.z));
  return detail::masked(detail::affine_basis(p.x_only(), q.x_only(), difference.x_only()),
                        is_affine & is_on_curve(p, a) & is_on_curve(q, a));
}

/// The points of a `Basis`, with their y-coordinates.
template <Field F>
struct LiftedBasis {
  FullPoint<F> p;  ///< P, as `lift_x` gives it.
  FullPoint<F> q;  ///< Q, with the sign that makes the difference right.
  /// The lanes in which the curve has such points. The results in the others mean nothing.
  typename F::Mask valid;
};

/// P and Q, which a `Basis` fixes up to a common sign. Constant time. Costs two square roots.
template <Field F, detail::AnyCurveOver<F> C = F>
[[nodiscard]] ISOSIMD_NOINLINE LiftedBasis<F> lift_basis(const Basis<F>& basis, const C& curve) {
  const F& a = detail::coefficient_of(curve);
  const auto p = lift_x(basis.p, a);
  auto q = lift_x(basis.q, a);
  const auto is_swapped =
      detail::have_same_x<F>(point_sum(p.value, q.value, a).x_only(), {basis.difference, F::one()});
  conditional_assign(is_swapped, q.value, -q.value);
  return {p.value, q.value,
          p.valid & q.valid & detail::is_difference(basis.p, basis.q, basis.difference, a)};
}

/// \cond
ISOSIMD_REFUSE_OTHER_CALLS(
    is_on_curve,
    "write is_on_curve(p, curve) for a point with y, or lift_x(p, curve).valid for a Point");
ISOSIMD_REFUSE_OTHER_CALLS(
    point_sum,
    "write point_sum(p, q, curve) for points with y on a Montgomery curve, or differential_sum for "
    "Points");
/// \endcond

}  // namespace isosimd::inline ISOSIMD_TARGET
