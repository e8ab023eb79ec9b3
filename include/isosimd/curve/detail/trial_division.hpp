/// \file
/// Finds the small prime factors of a public integer.
#pragma once

#include <isosimd/curve/detail/public_integer.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The powers are public, but their padding bytes come from the stack, which may have held secrets.
using PrimePowers = SecretVector<PrimePower>;

/// Tests whether an odd prime divides a long integer, word by word from the lowest, with two
/// products in place of each division (Jebelean, 1993).
class DivisibilityTest {
 public:
  explicit DivisibilityTest(std::uint32_t prime)
      : prime_(prime), inverse_(inverse_of_odd_word(prime)) {}

  void take(std::uint64_t word) {
    const std::uint64_t quotient = (word - owed_) * inverse_;
    owed_ = static_cast<std::uint64_t>(DoubleWord{quotient} * prime_ >> 64) + (word < owed_);
  }

  [[nodiscard]] std::uint32_t prime() const { return static_cast<std::uint32_t>(prime_); }
  [[nodiscard]] bool divides() const { return owed_ == 0 || owed_ == prime_; }

 private:
  std::uint64_t prime_;
  std::uint64_t inverse_;
  std::uint64_t owed_ = 0;
};

/// A test for each prime between the even numbers `first` and `last`, by the sieve of Eratosthenes.
/// `last` must be at most twice `first`.
inline SecretVector<DivisibilityTest> tests_between(std::uint32_t first, std::uint32_t last) {
  SecretVector<std::uint8_t> is_composite((last - first) / 2);
  for (std::uint32_t d = 3; d * d < last; d += 2) {
    for (std::uint32_t n = ((first + d - 1) / d | 1) * d; n < last; n += 2 * d) {
      is_composite[(n - first) / 2] = 1;
    }
  }
  SecretVector<DivisibilityTest> tests;
  for (std::uint32_t n = first + 1; n < last; n += 2) {
    if (is_composite[(n - first) / 2] == 0) tests.emplace_back(n);
  }
  return tests;
}

/// Divides a positive n by all its prime factors below `smoothness_bound`, and returns them. The
/// primes are tried in blocks, which start small and grow to what the processor's first cache
/// holds.
inline PrimePowers remove_smooth_part(PublicInteger& n) {
  PrimePowers factors;
  const auto divide_out = [&](std::uint32_t prime) {
    std::size_t exponent = 0;
    for (; n % prime == 0; n /= prime) ++exponent;
    factors.push_back({prime, exponent});
  };
  if (const auto twos = lsb(n); twos > 0) {
    factors.push_back({2, twos});
    n >>= twos;
  }
  constexpr std::uint32_t widest_block = 1 << 14;
  for (std::uint32_t first = 2; first < smoothness_bound && n >= std::uint64_t{first} * first;) {
    const std::uint32_t last = first + std::min(first, widest_block);
    auto tests = tests_between(first, last);
    SecretVector<std::uint64_t> words;
    export_bits(n, std::back_inserter(words), 64, false);
    for (const std::uint64_t word : words) {
      for (DivisibilityTest& test : tests) test.take(word);
    }
    for (const DivisibilityTest& test : tests) {
      if (test.divides()) divide_out(test.prime());
    }
    first = last;
  }
  if (n > 1 && n < smoothness_bound) divide_out(static_cast<std::uint32_t>(n));
  return factors;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
