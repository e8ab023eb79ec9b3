/// \file
/// Powers in constant time, for exponents that may be secret.
#pragma once

#include <isosimd/core/detail/integer/words.hpp>
#include <isosimd/core/detail/modes.hpp>
#include <isosimd/field/detail/primality.hpp>
#include <isosimd/field/predicates.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// base^exponent by fixed windows of two bits. Each window reads the whole table of powers. Each
/// lane has its own exponent, and all are equally long.
template <class F>
F secret_power(const F& base,
               const std::array<std::span<const std::uint8_t>, F::lanes>& exponents) {
  const ModeScope<TimingControl> modes;
  std::array<F, 4> powers{F::one(), base};
  powers[2] = square(powers[1]);
  powers[3] = powers[2] * powers[1];

  F result = F::one();
  for (std::size_t window = 4 * exponents[0].size(); window-- > 0;) {
    const auto digit = [&](std::size_t lane) {
      return (std::uint64_t{exponents[lane][window / 4]} >> (window % 4 * 2)) & 3;
    };
    F factor = powers[0];
    for (std::size_t i = 1; i < powers.size(); ++i) {
      const auto chosen =
          F::Mask::from_words([&](std::size_t lane) { return equal_mask(digit(lane), i); });
      conditional_assign(chosen, factor, powers[i]);
    }
    result = square(square(result)) * factor;
  }
  return result;
}

/// The same with one exponent for all lanes.
template <class F>
F secret_power(const F& base, std::span<const std::uint8_t> exponent) {
  std::array<std::span<const std::uint8_t>, F::lanes> exponents;
  exponents.fill(exponent);
  return secret_power(base, exponents);
}

/// base^exponent, for an exponent whose magnitude fits `size` bytes. The sign is secret too, so the
/// inverse is always computed. A composite modulus has none, and refuses a negative exponent.
template <class F>
F signed_power(F base, const AnyInteger& exponent, std::size_t size) {
  if (has_prime_modulus<F>()) {
    conditional_assign(F::Mask::from_words([&](std::size_t) { return exponent.negative; }), base,
                       inverse(base));
  } else if (declassify(exponent.negative) != 0) {
    refuse_composite_modulus();
  }
  std::array<std::uint8_t, 16> bytes{};
  words_to_bytes(bytes, exponent.magnitude);
  return secret_power(base, std::span(bytes).first(size));
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
