/// \file
/// Turns each way of writing an order into its sorted factors.
#pragma once

#include <isosimd/curve/detail/trial_division.hpp>
#include <isosimd/curve/order_error.hpp>
#include <isosimd/field/detail/big_exponent.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <span>
#include <string_view>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The same limit as for a formula.
inline constexpr std::size_t most_order_bits = 64 * BigInteger::capacity;

template <class T>
concept OrderSource = IntegerLike<T> || BoostInteger<T> || std::same_as<T, PrimePower> ||
                      std::convertible_to<const T&, std::span<const PrimePower>> ||
                      std::convertible_to<const T&, std::string_view>;

using FactorsOrError = Result<PrimePowers, OrderError>;

template <BoostInteger Integer>
FactorsOrError factors_of_integer(const Integer& n) {
  if (n <= 0) return OrderError{OrderError::Cause::not_positive};
  if (msb(n) >= most_order_bits) return OrderError{OrderError::Cause::too_large};
  PublicInteger rest(n);
  PrimePowers factors = remove_smooth_part(rest);
  if (rest != 1) return OrderError{OrderError::Cause::not_smooth};
  return factors;
}

/// `prime` is what p stands for, or null.
inline FactorsOrError factors_of_text(std::string_view text, const BigInteger* prime) {
  const IntegerFormula formula(text, prime);
  if (formula.failed) return OrderError{OrderError::Cause::malformed_text, formula.error};
  const PublicInteger magnitude = integer_of_words(formula.value.magnitude());
  return factors_of_integer(formula.value.is_negative() ? -magnitude : magnitude);
}

/// Sorts the powers by their primes, and merges those of one prime.
inline FactorsOrError factors_of_powers(std::span<const PrimePower> powers) {
  PrimePowers factors;
  PublicInteger product = 1;
  for (const PrimePower& power : powers) {
    if (power.prime >= smoothness_bound) return OrderError{OrderError::Cause::not_smooth};
    if (!is_prime(power.prime)) return OrderError{OrderError::Cause::not_prime};
    if (power.exponent == 0) continue;
    if (power.exponent >= most_order_bits) return OrderError{OrderError::Cause::too_large};
    product *= product_of({&power, 1});
    if (bit_count(product) > most_order_bits) return OrderError{OrderError::Cause::too_large};
    auto place = std::ranges::lower_bound(factors, power.prime, {}, &PrimePower::prime);
    if (place == factors.end() || place->prime != power.prime) {
      place = factors.insert(place, {power.prime, 0});
    }
    place->exponent += power.exponent;
  }
  return factors;
}

/// In a text, p stands for `prime`.
template <OrderSource T>
FactorsOrError factors_of(const T& source, const BigInteger* prime = nullptr) {
  if constexpr (IntegerLike<T>) {
    const AnyInteger n(source);
    const PublicInteger magnitude = integer_of_words(n.magnitude);
    return factors_of_integer(n.negative != 0 ? -magnitude : magnitude);
  } else if constexpr (BoostInteger<T>) {
    return factors_of_integer<typename Evaluated<T>::type>(source);
  } else if constexpr (std::same_as<T, PrimePower>) {
    return factors_of_powers({&source, 1});
  } else if constexpr (std::convertible_to<const T&, std::string_view>) {
    return factors_of_text(source, prime);
  } else {
    return factors_of_powers(source);
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
