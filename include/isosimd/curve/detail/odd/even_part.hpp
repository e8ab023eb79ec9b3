/// \file
/// Removes the power of two in p + 1 from the order of points.
#pragma once

#include <isosimd/curve/point.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// From this many doublings on, an inversion that normalises the curve pays for itself.
inline constexpr int many_doublings = 64;

/// Multiplies one point or two by 2^k, for p + 1 = 2^k * (an odd number).
template <Field F>
ISOSIMD_NOINLINE void clear_even_part(std::span<Point<F>* const> points, const Curve<F>& curve) {
  constexpr int count = low_ones<typename F::Prime>;
  constexpr std::size_t width = std::min<std::size_t>(pairs_at_once<F>, 2);
  constexpr bool by_squares = count >= many_doublings && width > 1;
  using G = Packed<F, 2 * width>;
  PackedCurve<G> curves;
  if constexpr (by_squares) {
    const F a = curve.coefficient();
    pack_ways(curves.constants, [&](std::size_t) -> const F& { return a; });
  } else if constexpr (count >= many_doublings) {
    curves = {G(F::one(), F(curve.a24 * inverse(curve.c24))), CurveShape::unit};
  } else {
    pack_curve(curves, curve);
  }

  for (std::size_t first = 0; first < points.size(); first += width) {
    const std::size_t size = std::min(width, points.size() - first);
    const auto point = [&](std::size_t i) -> Point<F>& { return *points[first + i]; };
    std::conditional_t<by_squares, Sums<G>, G> multiples(Unset{});
    pack_points(multiples, size, point);
    for (int i = 0; i < count; ++i) {
      if constexpr (by_squares) {
        formula::double_by_squares(multiples, curves.constants);
      } else {
        formula::double_point(multiples, multiples, curves);
      }
    }
    unpack_points<G>(multiples, size, point);
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
