/// \file
/// Cubical arithmetic: x-only arithmetic in which the common factor of X and Z has a meaning
/// (Robert, 2024; Pope, Reijnders, Robert, Sferlazza and Smith, 2025).
#pragma once

#include <isosimd/detail/curve/multiples.hpp>

#include <cstddef>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// P + Q, from P, Q and P - Q = (difference : 1). It uses the sum of x(P + Q) and x(P - Q), where
/// `differential_sum` uses their product. So it needs no division to be exact, and (0, 0) may be
/// the difference. With 0 in its place, the result is that sum. Cost: 6M + S.
template <Field F>
ISOSIMD_NOINLINE Point<F> cubical_sum(const Point<F>& p, const Point<F>& q, const F& difference,
                                      const F& a) {
  const auto [xz, zx, all] = together(p.x * q.z, p.z * q.x, (p.x + p.z) * (q.x + q.z));
  const auto [crossed, apart] = add_sub(xz, zx);
  const auto [z, weighted] = together(square(apart), a * crossed);
  const auto straight = lazy(all - crossed);  // x x' + z z'
  const auto [first, second] =
      together(crossed * (straight + straight + weighted), z * (a + difference));
  return {first - second, z};
}

/// The lanes in which these can be x(P), x(Q) and x(P - Q).
template <Field F>
ISOSIMD_NOINLINE typename F::Mask is_difference(const F& p, const F& q, const F& difference,
                                                const F& a) {
  const Point<F> sum = cubical_sum<F>({p, F::one()}, {q, F::one()}, difference, a);
  const auto [product, pq] = together(sum.x * difference, p * q);
  return equal(product, F(square(pq - F::one())));
}

/// A Tate pairing before its final power, as a fraction.
template <Field F>
struct Monodromy {
  F numerator;
  F denominator;
  typename F::Mask is_torsion;  ///< whether [n]P is the identity
};

/// [n]P and [n]P + Q, for a public n. Cost: 10M + 3S for each of the zeros that end n, and
/// 16M + 4S for any other bit.
template <Field F, std::size_t N>
ISOSIMD_NOINLINE std::pair<Point<F>, Point<F>> cubical_ladder(const F& p, const F& q,
                                                              const F& difference, const F& a,
                                                              const Curve<F>& curve,
                                                              const Words<N>& n) {
  int lowest_one = 0;
  while (bit_field(n, lowest_one, 1) == 0) ++lowest_one;
  Point<F> low{F::one(), F::zero()};
  Point<F> high{p, F::one()};
  Point<F> sum{q, F::one()};
  in_environment<F>([&] {
    for (int bit = bit_length_vartime(n); bit-- > 0;) {
      const bool is_set = bit_field(n, bit, 1) == 1;
      Point<F>& twice = is_set ? high : low;
      sum = cubical_sum(sum, twice, is_set ? difference : q, a);
      if (bit >= lowest_one) (is_set ? low : high) = cubical_sum(low, high, p, a);
      twice = doubled(twice, curve);
    }
  });
  return {low, sum};
}

/// If [n]P is the identity, then [n]P + Q is Q again but for a factor, which is the square of the
/// Tate pairing. For an even n, the ladder stops halfway and translates by the point T of order at
/// most 2 that it has reached, which gives the pairing itself.
template <Field F, std::size_t N>
ISOSIMD_NOINLINE Monodromy<F> monodromy(const F& p, const F& q, const F& difference, const F& a,
                                        const Words<N>& n) {
  // Doubling is exact if c24 is one.
  const Curve<F> curve{(a + F::one() + F::one()) * F::template power_of_two<-2>(), F::one()};
  const bool is_odd = n[0] % 2 == 1;
  const auto [t, sum] =
      cubical_ladder(p, q, difference, a, curve, is_odd ? n : shifted_right(n, 1));
  if (is_odd) return {sum.z, t.x, is_identity(t)};

  // The translation is (x X_T - z Z_T : x Z_T - z X_T). For the identity and (0, 0), its second
  // coordinate has the other sign.
  const auto [first, second, denominator] =
      together(sum.x * t.z, sum.z * t.x, (t.x + t.z) * (t.x - t.z));
  return {select(is_zero(t.x) | is_zero(t.z), second - first, first - second), denominator,
          is_identity(doubled(t, curve))};
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
