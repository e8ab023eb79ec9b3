/// \file
/// The j-invariant without an inversion.
#pragma once

#include <isosimd/curve/point.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// j = 256 (a^2 - 3)^3 / (a^2 - 4), as a numerator x and a denominator z.
template <Field F>
ISOSIMD_NOINLINE Point<F> projective_j_invariant(const Curve<F>& e) {
  // With t = a24 / c24, a^2 - 4 is 16t(t - 1), and j = 16 (16t(t - 1) + 1)^3 / (t(t - 1)).
  const auto sixteen_times = [](F& x) {
    for (int i = 0; i < 4; ++i) x += x;
  };
  auto [t, cc] = together(e.a24 * (e.a24 - e.c24), e.c24 * e.c24);
  Point<F> j{t, t * square(cc)};
  sixteen_times(j.x);
  j.x += cc;
  j.x *= square(j.x);
  sixteen_times(j.x);
  return j;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
