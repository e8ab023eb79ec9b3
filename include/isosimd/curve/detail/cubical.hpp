/// \file
/// Cubical arithmetic: x-only arithmetic that keeps track of the common factor of X and Z, from
/// which pairings can be read (Robert, 2024; Pope, Reijnders, Robert, Sferlazza and Smith, 2025).
#pragma once

#include <isosimd/curve/detail/multiples.hpp>
#include <isosimd/curve/detail/public_integer.hpp>

#include <cstddef>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

namespace formula {

/// P + Q, from P, Q and P - Q = (x : 1). `weights` is (a - 2, a + x), for the curve's a. It uses
/// the formula for x(P + Q) + x(P - Q), where `add_points` uses the one for their product. So the
/// common factor is right without a division by x, and the difference may be (0, 0). Passing x = 0
/// for any P and Q gives x(P + Q) + x(P - Q). Cost: 6M + S.
template <class G>
ISOSIMD_NOINLINE void add_cubical_points(G& sum, const G& p, const G& q, const G& weights) {
  constexpr Form all = Form::way(0), sum_z = Form::way(1);
  const G crossed = p * mix<z, x>(q);
  const G r = (mix<x + z, none>(p) + mix<none, u - v>(crossed)) *
              (mix<x + z, none>(q) + mix<none, u - v>(crossed));
  const G weighted = weights * (mix<u + v, none>(crossed) + mix<none, sum_z>(r));
  const G first = mix<u + v, none>(crossed) * (mix<2 * all, none>(r) + mix<u, none>(weighted));
  sum = mix<u, none>(first) - mix<v, none>(weighted) + mix<none, sum_z>(r);
}

}  // namespace formula

template <Field F>
ISOSIMD_NOINLINE Pair<F> cubical_weights(const F& difference, const F& a) {
  return Pair<F>(F(a - F::one() - F::one()), F(a + difference));
}

/// `formula::add_cubical_points` for points that are not packed.
template <Field F>
ISOSIMD_NOINLINE Point<F> cubical_sum(const Point<F>& p, const Point<F>& q, const F& difference,
                                      const F& a) {
  Pair<F> sum = packed(p);
  formula::add_cubical_points(sum, sum, packed(q), cubical_weights(difference, a));
  return unpacked_point(sum);
}

/// The lanes in which these can be x(P), x(Q) and x(P - Q).
template <Field F>
ISOSIMD_NOINLINE typename F::Mask is_difference(const F& p, const F& q, const F& difference,
                                                const F& a) {
  const Point<F> sum = cubical_sum<F>({p, F::one()}, {q, F::one()}, difference, a);
  const auto [product, pq] = together(sum.x * difference, p * q);
  return equal(product, F(square(pq - F::one())));
}

/// A Tate pairing before its final exponentiation, as a fraction.
template <Field F>
struct Monodromy {
  F numerator;
  F denominator;
  typename F::Mask is_torsion;  ///< whether [n]P is the identity
};

/// [n]P and [n]P + Q, for a public, positive n. The curve's c24 must be one. Cost: 9M + 3S for each
/// trailing zero bit of n, and 15M + 4S for any other bit.
template <Field F>
ISOSIMD_NOINLINE std::pair<Point<F>, Point<F>> cubical_ladder(const F& p, const F& q,
                                                              const F& difference, const F& a,
                                                              const Curve<F>& curve,
                                                              const PublicInteger& n) {
  const std::size_t lowest_one = lsb(n);
  const auto unit = packed(curve, CurveShape::unit);
  const Pair<F> by_p = cubical_weights(p, a);
  const Pair<F> by_q = cubical_weights(q, a);
  const Pair<F> by_difference = cubical_weights(difference, a);
  Pair<F> low(F::one(), F::zero());
  Pair<F> high(p, F::one());
  Pair<F> sum(q, F::one());
  in_environment<F>([&] {
    for (unsigned bit = bit_count(n); bit-- > 0;) {
      const bool is_set = bit_test(n, bit);
      Pair<F>& twice = is_set ? high : low;
      formula::add_cubical_points(sum, sum, twice, is_set ? by_difference : by_q);
      if (bit >= lowest_one) formula::add_cubical_points(is_set ? low : high, low, high, by_p);
      formula::double_point(twice, twice, unit);
    }
  });
  return {unpacked_point(low), unpacked_point(sum)};
}

/// If [n]P is the identity, then [n]P + Q is Q with both coordinates scaled by a factor, the
/// monodromy. That is the square of the Tate pairing. For an even n, the ladder stops at T = [n /
/// 2]P, whose order is at most 2, and translates by T, which gives the pairing itself.
template <Field F>
ISOSIMD_NOINLINE Monodromy<F> monodromy(const F& p, const F& q, const F& difference, const F& a,
                                        const PublicInteger& n) {
  // The usual doubling gives the right common factor if c24 is one.
  const Curve<F> curve = unit_curve(a);
  const bool is_odd = bit_test(n, 0);
  const auto [t, sum] = cubical_ladder(p, q, difference, a, curve, is_odd ? n : n >> 1);
  if (is_odd) return {sum.z, t.x, is_identity(t)};

  // The translation is (x X_T - z Z_T : x Z_T - z X_T). For the identity and (0, 0), its second
  // coordinate has the other sign.
  const auto [first, second, denominator] =
      together(sum.x * t.z, sum.z * t.x, (t.x + t.z) * (t.x - t.z));
  return {select(is_zero(t.x) | is_zero(t.z), second - first, first - second), denominator,
          is_identity(doubled(t, curve))};
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
