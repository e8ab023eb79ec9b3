/// \file
/// From a curve's theta null point to the greatest of its six Montgomery coefficients.
#pragma once

#include <isosimd/curve/point.hpp>
#include <isosimd/field/fp2_functions.hpp>

#include <array>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail::theta {

template <Field F>
ISOSIMD_NOINLINE F times_i(const F& x) {
  static_assert(HasBase<F>, "theta chains need a root of -1: write Fp2<F> for the field");
  return F(-x.imaginary(), x.real());
}

/// Each of the changes (s : t), (s + t : s - t) and (s + it : s - it) turns the null point into a
/// pair (a : b), which has the two coefficients ±2 (a^4 + b^4) / (a^4 - b^4).
template <Field F>
class GreatestModel {
  using Mask = typename F::Mask;

 public:
  /// With P = a^2 + b^2, M = a^2 - b^2 and Q = 2ab for the null point itself, the coefficients are
  /// (P^2 + M^2) / PM, (P^2 + Q^2) / PQ and (M^2 - Q^2) / iMQ, and their negatives.
  ISOSIMD_NOINLINE explicit GreatestModel(const Point<F>& null) {
    const F p = (null.x + times_i(null.z)) * (null.x - times_i(null.z));
    const F m = (null.x + null.z) * (null.x - null.z);
    const F q = (null.x + null.x) * null.z;
    const F scale = inverse(p * m * q);
    is_sound_ = ~is_zero(scale);
    offer(0, F(square(p) + square(m)) * q * scale);
    offer(1, F(square(p) + square(q)) * m * scale);
    offer(2, times_i(F(F(square(q) - square(m)) * p * scale)));
  }

  /// The lanes in which a b (a^4 - b^4) is not zero, so that the pair belongs to a curve.
  [[nodiscard]] const Mask& is_sound() const { return is_sound_; }
  /// Zero in the lanes that are not sound.
  [[nodiscard]] const F& coefficient() const { return coefficient_; }

  /// The x-coordinate of a point in theta coordinates: (bs + at : ±(bs - at)), after the change.
  [[nodiscard]] ISOSIMD_NOINLINE Point<F> x_of(const Point<F>& point, const Point<F>& null) const {
    const auto [a, b] = changed(null);
    const auto [s, t] = changed(point);
    const auto [bs, at] = together(b * s, a * t);
    return {bs + at, select(is_negated_, at - bs, bs - at)};
  }

 private:
  ISOSIMD_NOINLINE void offer(std::size_t change, F candidate) {
    const F negative = -candidate;
    const Mask negates = is_less(candidate, negative);
    conditional_assign(negates, candidate, negative);
    const Mask wins = is_less(coefficient_, candidate);
    conditional_assign(wins, coefficient_, candidate);
    is_negated_ = (wins & negates) | (~wins & is_negated_);
    if (change > 0) is_mixed_ = is_mixed_ | wins;
    if (change == 2) is_turned_ = wins;
  }

  [[nodiscard]] ISOSIMD_NOINLINE Point<F> changed(Point<F> pair) const {
    conditional_assign(is_turned_, pair.z, times_i(pair.z));
    conditional_assign(is_mixed_, pair, Point<F>(pair.x + pair.z, pair.x - pair.z));
    return pair;
  }

  F coefficient_;
  Mask is_sound_;
  Mask is_mixed_;    ///< the second or the third change has won
  Mask is_turned_;   ///< the third has
  Mask is_negated_;  ///< with the minus sign
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::theta
