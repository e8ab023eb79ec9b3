/// \file
/// Splits a member of a group into one part for each prime of a smooth order. A product tree takes
/// about log k multiplications by the order for k primes, where one cofactor for each would take k.
#pragma once

#include <isosimd/curve/detail/trial_division.hpp>

#include <cstddef>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// How many of at least two factors to take, so that they are about as long as the rest.
inline std::size_t balanced_split(PrimeFactors factors) {
  const auto length = [](const PrimePower& power) {
    return power.exponent * static_cast<std::size_t>(bit_length_vartime(power.prime - 1));
  };
  std::size_t total = 0;
  for (const PrimePower& power : factors) total += length(power);
  std::size_t count = 1;
  std::size_t taken = length(factors[0]);
  while (count + 1 < factors.size() && 2 * taken + length(factors[count]) < total) {
    taken += length(factors[count++]);
  }
  return count;
}

/// `parts[0]` holds the member on entry. The recursion keeps no member on the stack.
template <class T, class Multiply>
void split_in_place(std::span<T> parts, PrimeFactors factors, const Multiply& multiply) {
  if (factors.size() < 2) return;
  const std::size_t early = balanced_split(factors);
  parts[early] = parts[0];
  multiply(parts[0], factors.subspan(early));
  multiply(parts[early], factors.first(early));
  split_in_place(parts.first(early), factors.first(early), multiply);
  split_in_place(parts.subspan(early), factors.subspan(early), multiply);
}

/// For each factor, x times all the others. multiply(y, some) must multiply y by those factors.
template <class T, class Multiply>
SecretVector<T> prime_parts(const T& x, PrimeFactors factors, const Multiply& multiply) {
  SecretVector<T> parts(factors.size(), x);
  split_in_place(std::span(parts), factors, multiply);
  return parts;
}

/// x becomes its power by the product of the factors.
template <Field F>
void raise_to_factors(F& x, PrimeFactors factors) {
  x = public_power(x, words_of<F>(product_of(factors)));
}

/// P times the product of the factors.
template <Field F>
Point<F> times_factors(const Point<F>& p, PrimeFactors factors, const Curve<F>& e) {
  if (factors.size() == 1 && factors[0].prime <= 3) return times_power(p, factors[0], e);
  return factors.empty() ? p : times_cofactor(p, product_of(factors), e);
}

/// [n / l]P for each prime l of the product n. The order of P is n exactly if each has order l.
template <Field F>
ISOSIMD_NOINLINE SecretVector<Point<F>> lowest_multiples(const Point<F>& p, PrimeFactors factors,
                                                         const Curve<F>& e) {
  // The repeated factors come off first, so the tree multiplies by each prime's first power alone.
  PrimePowers primes;
  PrimePowers repeated;
  for (const auto& [prime, exponent] : factors) {
    primes.push_back({prime, 1});
    if (exponent > 1) repeated.push_back({prime, exponent - 1});
  }
  return prime_parts(times_factors(p, repeated, e), primes, [&](Point<F>& part, PrimeFactors some) {
    part = times_factors(part, some, e);
  });
}

/// The lanes in which the curve is not singular, and the order of P is the product of the factors.
template <Field F>
ISOSIMD_NOINLINE typename F::Mask has_exact_order(const Point<F>& p, PrimeFactors factors,
                                                  const Curve<F>& e) {
  if (factors.empty()) return has_order_one(p, e);
  const auto lowest = lowest_multiples(p, factors, e);
  auto valid = has_prime_order(lowest[0], factors[0].prime, e);
  for (const Point<F>& multiple : std::span(lowest).subspan(1))
    valid = valid & ~is_zero(multiple.z);
  return valid;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
