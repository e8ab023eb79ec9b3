/// \file
/// The Weil and Tate pairings, from x-coordinates alone.
#pragma once

#include <isosimd/curve/basis.hpp>
#include <isosimd/detail/curve/cubical.hpp>
#include <isosimd/detail/curve/masked.hpp>

#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET {
namespace detail {

template <Field F>
typename F::Mask lies_on(const Basis<F>& pair, const F& a) {
  return is_difference(pair.p, pair.q, pair.difference, a) &
         ~is_singular(Curve<F>::from_coefficient(a));
}

/// A pairing of order n, from what its monodromies give: for an odd n, that is its square.
template <Field F>
F undo_squaring(const F& value, Natural<F> n) {
  if (n[0] % 2 == 0) return value;
  add_words(n, {1});
  return public_power(value, shifted_right(n, 1));
}

template <Field F>
ISOSIMD_NOINLINE Masked<F> weil_pairing(const Basis<F>& pair, const F& a, PrimePower order) {
  const auto n = value_of<F>(order);
  if (!n) return {};
  const auto of_p = monodromy(pair.p, pair.q, pair.difference, a, *n);
  const auto of_q = monodromy(pair.q, pair.p, pair.difference, a, *n);
  const auto [numerator, denominator] =
      together(of_p.numerator * of_q.denominator, of_p.denominator * of_q.numerator);
  return masked(undo_squaring<F>(numerator * inverse(denominator), *n),
                of_p.is_torsion & of_q.is_torsion & lies_on(pair, a));
}

/// The fraction to the power (|F| - 1) / order, given that quotient.
template <Field F>
F final_power(const Monodromy<F>& fraction, PrimePower order, const Natural<F>& quotient) {
  if constexpr (extension_degree<F> == 2) {
    if (const auto rest = cofactor_of(prime_successor<typename F::Prime>, order)) {
      // The power p - 1 is a conjugate over the value, and removes any factor in Fp.
      const F value = fraction.numerator * conjugate(fraction.denominator);
      return public_power<F>(conjugate(value) * inverse(value), *rest);
    }
  }
  return public_power<F>(fraction.numerator * inverse(fraction.denominator), quotient);
}

/// For a pair that `lies_on` the curve or its twist. A point of order 2 lies on both.
template <Field F>
typename F::Mask needs_twist(const Basis<F>& pair, const F& a) {
  const F of_p = y_squared<F>({pair.p, F::one()}, a);
  return ~is_square(select(is_zero(of_p), y_squared<F>({pair.q, F::one()}, a), of_p));
}

template <Field F>
ISOSIMD_NOINLINE Masked<F> tate_pairing(const Basis<F>& pair, const F& a, PrimePower order) {
  const auto quotient = cofactor_of(unit_count<F>(), order);
  if (!quotient) return {};
  const Natural<F> n = *value_of<F>(order);
  const auto fraction = monodromy(pair.p, pair.q, pair.difference, a, n);
  F value = undo_squaring(final_power(fraction, order, *quotient), n);
  // On B y^2 = x^3 + a x^2 + x, an even order's monodromy lacks a factor B^(n / 2). The final power
  // makes that the quadratic character of B.
  if (n[0] % 2 == 0) conditional_assign(needs_twist(pair, a), value, -value);
  return masked(value, fraction.is_torsion & lies_on(pair, a));
}

}  // namespace detail

/// The Weil pairing of order n = L^exponent on y^2 = x^3 + a x^2 + x: PARI's
/// `ellweilpairing(E, P, Q, n)`. P and Q may be any points whose orders divide n, and need not be
/// independent. Constant time.
///
/// The result is 0, which no pairing is, in a lane whose curve is singular, whose points have other
/// orders, or whose `difference` is not theirs. So `is_zero` gives the mask of those lanes.
template <unsigned L, Field F>
[[nodiscard]] F weil_pairing(const Basis<F>& pair, const F& a, std::size_t exponent) {
  return detail::weil_pairing(pair, a, detail::power_of<L>(exponent)).value;
}

/// The reduced Tate pairing of order n = L^exponent over a field of q elements: PARI's
/// `elltatepairing(E, P, Q, n)^((q - 1) / n)`. The order of P must divide n, which must divide
/// q - 1. Q may have any order. Points of the quadratic twist get the twist's pairing. Constant
/// time, and 0 in a bad lane, as `weil_pairing`.
template <unsigned L, Field F>
[[nodiscard]] F tate_pairing(const Basis<F>& pair, const F& a, std::size_t exponent) {
  return detail::tate_pairing(pair, a, detail::power_of<L>(exponent)).value;
}

}  // namespace isosimd::inline ISOSIMD_TARGET
