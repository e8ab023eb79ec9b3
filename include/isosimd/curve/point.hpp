/// \file
/// x-only arithmetic on Montgomery curves C y^2 = C x^3 + A x^2 + C x, over any field.
/// Each lane is its own curve and point. M is a multiplication and S a squaring.
#pragma once

#include <isosimd/curve/detail/any_curve.hpp>
#include <isosimd/curve/detail/other_calls.hpp>
#include <isosimd/curve/detail/packed_point.hpp>
#include <isosimd/curve/projective.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// The lanes that hold no elliptic curve: C is 0, or A is 2C or -2C. Constant time.
template <detail::AnyCurve C, Field F = detail::CurveField<C>>
[[nodiscard]] ISOSIMD_NOINLINE typename F::Mask is_singular(const C& curve) {
  const Curve<F>& e = detail::curve_of(curve);
  return is_zero(e.c24) | is_zero(e.a24) | equal(e.a24, e.c24);
}

/// The lanes in which P and Q have the same x, so that P is Q or -Q. (0 : 0) is not a point, and
/// equals nothing. Constant time. Cost: 2M.
template <Field F>
[[nodiscard]] typename F::Mask equal(const Point<F>& p, const Point<F>& q) {
  return detail::have_same_x(p, q) & detail::is_point(p) & detail::is_point(q);
}

/// `equal(p, q)`. Constant time.
template <Field F>
[[nodiscard]] typename F::Mask operator==(const Point<F>& p, const Point<F>& q) {
  return equal(p, q);
}

/// The other lanes. Constant time.
template <Field F>
[[nodiscard]] typename F::Mask operator!=(const Point<F>& p, const Point<F>& q) {
  return ~equal(p, q);
}

/// The lanes in which both curves have the same coefficient. Constant time. Cost: 2M.
template <Field F>
[[nodiscard]] typename F::Mask operator==(const Curve<F>& e, const Curve<F>& f) {
  return Point<F>(e.a24, e.c24) == Point<F>(f.a24, f.c24);
}

/// The other lanes. Constant time.
template <Field F>
[[nodiscard]] typename F::Mask operator!=(const Curve<F>& e, const Curve<F>& f) {
  return ~(e == f);
}

/// [2]P. Constant time. Cost: 4M + 2S.
template <Field F, detail::AnyCurveOver<F> C = Curve<F>>
Point<F> doubled(const Point<F>& p, const C& curve) {
  return detail::times_small_power<2>(p, 1, detail::curve_of(curve));
}

/// P + Q from P, Q and P - Q, which must be neither the identity nor (0, 0). Constant time. Cost:
/// 4M + 2S.
template <Field F>
ISOSIMD_NOINLINE Point<F> differential_sum(const Point<F>& p, const Point<F>& q,
                                           const Point<F>& difference) {
  auto pair = detail::packed(p);
  detail::formula::add_points(pair, pair, detail::packed(q), detail::packed(difference));
  return detail::unpacked_point(pair);
}

/// One step of the Montgomery ladder: (P, Q) becomes ([2]P, P + Q), given P - Q. Constant time.
/// Cost: 8M + 4S, as three packed products of four elements each.
template <Field F, detail::AnyCurveOver<F> C = Curve<F>>
ISOSIMD_NOINLINE void ladder_step(Point<F>& p, Point<F>& q, const Point<F>& difference,
                                  const C& curve) {
  const Curve<F>& e = detail::curve_of(curve);
  Packed<F, 4> points(p.x, p.z, q.x, q.z);
  detail::formula::ladder_step(points, Packed<F, 4>(e.c24, e.a24, difference.x, difference.z));
  points.unpack(p.x, p.z, q.x, q.z);
}

/// \cond
ISOSIMD_REFUSE_OTHER_CALLS(
    doubled, "write doubled(p, curve) for a Point, or multiple(p, 2, curve) for a point with y");
/// \endcond

}  // namespace isosimd::inline ISOSIMD_TARGET
