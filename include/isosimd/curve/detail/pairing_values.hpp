/// \file
/// Turns the results of cubical ladders into Weil and Tate pairings.
#pragma once

#include <isosimd/curve/basis.hpp>
#include <isosimd/curve/detail/cubical.hpp>
#include <isosimd/curve/detail/masked.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The lanes in which the curve is not singular, and it or its twist has these three points.
template <Field F>
typename F::Mask lies_on(const Basis<F>& pair, const F& a) {
  return is_difference(pair.p, pair.q, pair.difference, a) & ~is_singular(a);
}

/// The two points of a pairing. The ladders need affine x-coordinates, so masks mark the lanes in
/// which P, Q or P - Q is the identity.
template <Field F>
struct PointPair {
  using Mask = typename F::Mask;

  Basis<F> x;
  Mask exists;  ///< as for `lies_on`
  Mask p_is_identity{};
  Mask q_is_identity{};
  Mask are_equal{};  ///< There, `x` is that of P and -P.

  /// Q and P.
  [[nodiscard]] PointPair swapped() const {
    return {{x.q, x.p, x.difference}, exists, q_is_identity, p_is_identity, are_equal};
  }
};

template <Field F>
PointPair<F> pair_of(const Basis<F>& x, const F& a) {
  return {x, lies_on(x, a)};
}

/// For an odd order n, the cubical ladders give the square of the pairing. The power (n + 1) / 2
/// undoes that.
template <Field F>
F undo_squaring(const F& value, const PublicInteger& n) {
  return bit_test(n, 0) ? public_power(value, words_of<F>((n + 1) >> 1)) : value;
}

/// n must fit in `order_words<F>`. A ladder's test of its point's order reads that point alone, so
/// it holds also where the pairing is trivial.
template <Field F>
ISOSIMD_NOINLINE Masked<F> weil_pairing(const PointPair<F>& pair, const F& a,
                                        const PublicInteger& n) {
  const auto of_p = monodromy(pair.x.p, pair.x.q, pair.x.difference, a, n);
  const auto of_q = monodromy(pair.x.q, pair.x.p, pair.x.difference, a, n);
  const auto [numerator, denominator] =
      together(of_p.numerator * of_q.denominator, of_p.denominator * of_q.numerator);
  F value = undo_squaring<F>(numerator * inverse(denominator), n);
  conditional_assign(pair.p_is_identity | pair.q_is_identity | pair.are_equal, value, F::one());
  return masked(value, pair.exists & (of_p.is_torsion | pair.p_is_identity) &
                           (of_q.is_torsion | pair.q_is_identity));
}

/// The Tate pairing's final exponentiation: the fraction to the power (|F| - 1) / n.
template <Field F>
F final_power(const Monodromy<F>& fraction, const PublicInteger& n) {
  if constexpr (extension_degree<F> == 2) {
    const PublicInteger p = characteristic<F>();
    if ((p + 1) % n == 0) {
      // Raising to p - 1 is dividing the conjugate by the value. That removes any factor in Fp, so
      // the denominator can be replaced with its conjugate.
      const F value = fraction.numerator * conjugate(fraction.denominator);
      return public_power<F>(conjugate(value) * inverse(value), words_of<F>((p + 1) / n));
    }
    if ((p - 1) % n == 0) {
      // Raising to p + 1 is taking the norm, so the rest is a power in Fp.
      using Base = typename F::Base;
      const Base value = norm(fraction.numerator) * inverse(norm(fraction.denominator));
      return F(public_power(value, words_of<F>((p - 1) / n)), Base::zero());
    }
  }
  return public_power<F>(fraction.numerator * inverse(fraction.denominator),
                         words_of<F>(unit_count<F>() / n));
}

/// Completes a Tate pairing of even order n, at the cost of one Legendre symbol.
///
/// On B y^2 = x^3 + a x^2 + x, the monodromy lacks a factor B^(n / 2), which the final
/// exponentiation turns into the quadratic character of B. A point of order 2 lies on every twist,
/// so Q tells B if P has that order.
///
/// No ladder pairs a point of order 2 with itself, since P + Q and P - Q are both the identity. By
/// 2-descent, that pairing is the character of the cubic's slope at the point.
template <Field F>
ISOSIMD_NOINLINE F with_even_sign(F value, const PointPair<F>& pair, const F& a) {
  const F& x = pair.x.p;
  const F of_p = y_squared(Point<F>(x), a);
  F decides = select(is_zero(of_p), y_squared(Point<F>(pair.x.q), a), of_p);
  const auto is_own_negative = pair.are_equal & is_zero(of_p);
  conditional_assign(is_own_negative, decides, F(x * F(x + x + x + a + a)) + F::one());
  conditional_assign(is_own_negative, value, F::one());
  return select(is_square(decides), value, -value);
}

/// n must divide |F| - 1.
template <Field F>
ISOSIMD_NOINLINE Masked<F> tate_pairing(const PointPair<F>& pair, const F& a,
                                        const PublicInteger& n) {
  auto fraction = monodromy(pair.x.p, pair.x.q, pair.x.difference, a, n);
  // t(P, P) is 1 / t(P, -P).
  conditional_swap(pair.are_equal, fraction.numerator, fraction.denominator);
  F value = undo_squaring(final_power(fraction, n), n);
  if (!bit_test(n, 0)) value = with_even_sign(value, pair, a);
  conditional_assign(pair.p_is_identity | pair.q_is_identity, value, F::one());
  return masked(value, pair.exists & (fraction.is_torsion | pair.p_is_identity));
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
