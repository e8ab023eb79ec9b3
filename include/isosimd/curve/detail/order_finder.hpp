/// \file
/// Finds a point's order from a smooth multiple of it, and tests an element's, in constant time.
#pragma once

#include <isosimd/curve/detail/masked.hpp>
#include <isosimd/curve/detail/prime_parts.hpp>
#include <isosimd/curve/integers.hpp>

#include <array>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The order of P, which is valid if it divides the product of the factors and fits. P is split
/// into one part for each prime, and each part is multiplied by its prime as often as the factors
/// allow. Each time that the part is not yet the identity, the order gains that prime.
template <Field F>
ISOSIMD_NOINLINE Masked<Integers<F>> order_dividing(const Point<F>& p, PrimeFactors factors,
                                                    const Curve<F>& e) {
  std::array<Words<order_words<F>>, F::lanes> orders;
  orders.fill({1});
  auto parts = prime_parts(
      p, factors, [&](Point<F>& part, PrimeFactors some) { part = times_factors(part, some, e); });
  for (std::size_t i = 0; i < factors.size(); ++i) {
    const auto [prime, exponent] = factors[i];
    for (std::size_t step = 0; step < exponent; ++step) {
      const auto is_done = is_zero(parts[i].z);
      for (std::size_t lane = 0; lane < F::lanes; ++lane) {
        scale_words(orders[lane], choose(is_done.words()[lane], 1, prime));
      }
      parts[i] = times_power(parts[i], {prime, 1}, e);
    }
  }

  Integers<F> order;
  const auto fits = F::Mask::from_words([&](std::size_t lane) {
    words_to_bytes(order.bytes[lane], orders[lane]);
    return words_zero_mask(shifted_right(orders[lane], int{Integers<F>::bits}));
  });
  // Every part has now been multiplied by all the factors.
  return {order, fits & is_identity(parts.empty() ? p : parts[0])};
}

/// The lanes in which x^n is 1 for the product n of the factors, but no x^(n / l) for a prime l.
template <Field F>
ISOSIMD_NOINLINE typename F::Mask has_unit_order(const F& x, PrimeFactors factors) {
  if (factors.empty()) return equal(x, F::one());
  auto parts = prime_parts(x, factors, raise_to_factors<F>);
  auto valid = F::Mask::all();
  for (std::size_t i = 0; i < factors.size(); ++i) {
    raise_to_factors(parts[i], std::array{PrimePower{factors[i].prime, factors[i].exponent - 1}});
    valid = valid & ~equal(parts[i], F::one());
  }
  return valid & equal(public_power(parts[0], Words<1>{factors[0].prime}), F::one());
}

/// On a supersingular curve or its twist, each point's order divides p + 1 or p - 1. This is the
/// smooth part of their least common multiple. Over Fp, p + 1 is all that occurs.
template <Field F>
const PrimePowers& smooth_supersingular_exponent() {
  static const PrimePowers factors = [] {
    PublicInteger exponent =
        extension_degree<F> == 2 ? unit_count<F>() / 2 : characteristic<F>() + 1;
    return remove_smooth_part(exponent);
  }();
  return factors;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
