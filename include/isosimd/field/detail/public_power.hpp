/// \file
/// Powers with public exponents, and the exponents that are derived from the prime.
#pragma once

#include <isosimd/core/detail/integer/residue.hpp>
#include <isosimd/core/detail/modes.hpp>
#include <isosimd/core/detail/workspace.hpp>
#include <isosimd/field/detail/expression/nodes.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// base^exponent by sliding windows. Its time depends on the exponent alone.
template <class F, std::size_t N>
ISOSIMD_NOINLINE F public_power(const F& base, const Words<N>& exponent) {
  const ModeScope<TimingControl> modes;
  constexpr int window = 4;
  Workspace<std::array<F, std::size_t{1} << (window - 1)>> table;  // Too large for a small stack.
  auto& odd_powers = *table;
  odd_powers[0] = base;
  F result = Square<const F&>{base};
  for (std::size_t i = 1; i < odd_powers.size(); ++i) odd_powers[i] = odd_powers[i - 1] * result;

  result = F::one();
  for (int end = bit_length_vartime(exponent); end > 0;) {
    int begin = bit_field(exponent, end - 1, 1) == 0 ? end - 1 : std::max(0, end - window);
    while (begin < end - 1 && bit_field(exponent, begin, 1) == 0) ++begin;
    const std::uint64_t digit = bit_field(exponent, begin, end - begin);
    for (; end > begin; --end) result = Square<const F&>{result};
    if (digit != 0) result *= odd_powers[digit / 2];
  }
  return result;
}

/// (p - subtracted) / 2^shift, rounded down.
template <class P>
constexpr Residue<P> prime_exponent(std::uint64_t subtracted, int shift) {
  Residue<P> exponent = P::value;
  subtract_words(exponent, Residue<P>{subtracted});
  return shifted_right(exponent, shift);
}

/// The largest s for which 2^s divides p - 1.
template <class P>
constexpr int two_adicity() {
  int s = 1;
  while (bit_field(P::value, s, 1) == 0) ++s;
  return s;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
