/// \file
/// Moves points and curves into packed values and back.
#pragma once

#include <isosimd/curve/detail/formula/montgomery.hpp>
#include <isosimd/curve/projective.hpp>

#include <algorithm>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The lanes that are not (0 : 0).
template <Field F>
typename F::Mask is_point(const Point<F>& p) {
  return ~(is_zero(p.x) & is_zero(p.z));
}

/// Unlike `equal`, this holds if either is (0 : 0).
template <Field F>
ISOSIMD_NOINLINE typename F::Mask have_same_x(const Point<F>& p, const Point<F>& q) {
  const auto [left, right] = together(p.x * q.z, q.x * p.z);
  return equal(left, right);
}

/// The curve y^2 = x^3 + a x^2 + x, normalised to c24 = 1 as `CurveShape::unit` requires.
template <Field F>
ISOSIMD_NOINLINE Curve<F> unit_curve(const F& a) {
  return {(a + F::one() + F::one()) * F::template power_of_two<-2>(), F::one()};
}

template <Field F>
Pair<F> packed(const Point<F>& p) {
  return Pair<F>(p.x, p.z);
}

template <Field F>
PackedCurve<Pair<F>> packed(const Curve<F>& e, CurveShape shape = CurveShape::general) {
  return {Pair<F>(e.c24, e.a24), shape};
}

template <Field F>
Point<F> unpacked_point(const Pair<F>& pair) {
  Point<F> p(Unset{});
  pair.unpack(p.x, p.z);
  return p;
}

/// Packs the point source(i) into pair i, for each i below `count`. Any further pairs get copies of
/// the last point.
template <class G, class Source>
void pack_points(G& points, std::size_t count, Source source) {
  pack_ways(points, [&](std::size_t way) -> auto& {
    const auto& p = source(std::min(way / 2, count - 1));
    return way % 2 == 0 ? p.x : p.z;
  });
}

/// Unpacks pair i into the point destination(i), for each i below `count`.
template <class G, class Destination>
void unpack_points(const G& points, std::size_t count, Destination destination) {
  unpack_ways(points, 2 * count, [&](std::size_t way) -> auto& {
    return way % 2 == 0 ? destination(way / 2).x : destination(way / 2).z;
  });
}

/// Packs the constants of one curve into every pair.
template <class G>
void pack_curve(PackedCurve<G>& curves, const Curve<typename G::Way>& e) {
  pack_ways(curves.constants,
            [&](std::size_t way) -> auto& { return way % 2 == 0 ? e.c24 : e.a24; });
}

/// y^2 = x^3 + a x^2 + x, for each point of a packed value.
template <class G>
ISOSIMD_NOINLINE void pack_unit_curve(PackedCurve<G>& curves, const typename G::Way& a) {
  pack_curve(curves, unit_curve(a));
  curves.shape = CurveShape::unit;
}

/// [L^exponent]P, for L = 2 or 3.
template <unsigned L, Field F>
ISOSIMD_NOINLINE Point<F> times_small_power(const Point<F>& p, std::size_t exponent,
                                            const Curve<F>& e,
                                            CurveShape shape = CurveShape::general) {
  Pair<F> pair = packed(p);
  formula::multiply_by_power<L>(pair, packed(e, shape), exponent);
  return unpacked_point(pair);
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
