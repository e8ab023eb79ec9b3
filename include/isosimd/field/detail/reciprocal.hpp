/// \file
/// 1 / n for an integer n. A small constant needs no inversion in the field.
#pragma once

#include <isosimd/core/detail/integer/big_integer.hpp>
#include <isosimd/field/detail/expression/scalar_nodes.hpp>
#include <isosimd/field/detail/primality.hpp>

#include <array>
#include <cstdint>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The k below n with k r = -1 modulo n, for coprime r and n, by Euclid's extended algorithm.
constexpr int minus_inverse_vartime(int r, int n) {
  int k = 0;  // k r = -divisor, and next_k r = -rest
  int next_k = -1;
  for (int divisor = n, rest = r; rest != 0; divisor = std::exchange(rest, divisor % rest)) {
    k = std::exchange(next_k, k - divisor / rest * next_k);
  }
  return k < 0 ? k + n : k;
}

/// 1 / n in every lane of the prime field F, for n >= 0, or 0 if p divides n. It is the integer (k
/// p + 1) / n, for the k that makes this division exact.
template <class F>
F reciprocal_vartime(int n) {
  constexpr auto& p = F::Prime::value;
  const auto divisor = static_cast<std::uint64_t>(n);
  if (n == 0 || (p.size() == 1 && divisor % p[0] == 0)) return F::zero();
  BigInteger reciprocal(p);
  const auto rest = static_cast<int>(BigInteger(p).divide_by_word(divisor));
  reciprocal.scale(static_cast<std::uint64_t>(minus_inverse_vartime(rest, n)), 1);
  reciprocal.divide_by_word(divisor);
  std::array<typename F::Bytes, F::lanes> bytes;
  words_to_bytes(bytes[0], reciprocal.magnitude<p.size()>());
  for (auto& lane : bytes) lane = bytes[0];
  return F::from_bytes_masked(bytes).value;
}

/// 1 / n in every lane of the prime field F. It takes constant time unless n is a small constant.
template <class F>
ISOSIMD_NOINLINE F reciprocal(const IntegerOperand& n) {
  if (!n.is_small) return inverse(F::from_integer(n.value));
  require_prime_modulus<F>();  // `inverse` does too, so the level of optimisation changes nothing.
  const F magnitude = reciprocal_vartime<F>(n.small < 0 ? -n.small : n.small);
  return n.small < 0 ? F(-magnitude) : magnitude;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
