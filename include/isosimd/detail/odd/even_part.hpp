/// \file
/// Removes the power of two in p + 1 from the order of points.
#pragma once

#include <isosimd/curve/montgomery/point.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <tuple>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// From so many doublings on, it pays to divide by the curve's denominator first.
inline constexpr int many_doublings = 64;

/// Two points on four ways. Cost: two waves of squares and one of products each. The two terms of
/// each coordinate are kept apart, as their sums would need reducing.
template <Field F>
ISOSIMD_NOINLINE void double_abreast(Point<F>& p, Point<F>& q, const F& a, int count) {
  std::array x{p.x, F::zero(), q.x, F::zero()};
  std::array z{p.z, F::zero(), q.z, F::zero()};
  const auto first_wave = [&](std::size_t i) {
    return doubling::squared(x[i] + z[i] + z[i + 1] - x[i + 1],
                             x[i] - (z[i] + z[i + 1] + x[i + 1]));
  };
  for (int i = 0; i < count; ++i) {
    assign_values(std::tie(x[0], x[1], x[2], x[3]), first_wave(0), first_wave(2));
    const auto [ps, pd] = add_sub(x[0], x[1]);
    const auto [qs, qd] = add_sub(x[2], x[3]);
    assign_values(std::tie(x[0], x[1], x[2], x[3]), doubling::squared(ps, pd),
                  doubling::squared(qs, qd));
    assign_values(std::tie(z[0], z[1], z[2], z[3]), doubling::z_terms(ps, pd, a, x[1]),
                  doubling::z_terms(qs, qd, a, x[3]));
  }
  p = {x[0] - x[1], z[0] + z[1]};
  q = {x[2] - x[3], z[2] + z[3]};
}

/// Multiplies one point or two by 2^k, for p + 1 = 2^k * (an odd number).
template <Field F>
ISOSIMD_NOINLINE void clear_even_part(std::span<Point<F>* const> points, const Curve<F>& curve) {
  constexpr int count = low_ones<typename F::Prime>;
  if constexpr (count < many_doublings) {
    for (Point<F>* point : points) {
      for (int i = 0; i < count; ++i) double_into(*point, *point, curve);
    }
  } else if constexpr (F::ways >= 4) {
    double_abreast(*points.front(), *points.back(), curve.coefficient(), count);
  } else {
    const UnitCurve<F> unit{curve.a24 * inverse(curve.c24)};
    for (Point<F>* point : points) {
      for (int i = 0; i < count; ++i) double_into(*point, *point, unit);
    }
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
