/// \file
/// The Jacobi symbol in constant time, by the binary algorithm on approximations
/// (Pornin, "Optimized Binary GCD for Modular Inversion", 2020).
#pragma once

#include <isosimd/detail/integer/words.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <std::size_t N>
class JacobiSymbol {
 public:
  /// All ones if (x | modulus) is -1. Needs an odd modulus of `bits` bits, and x below it and
  /// either coprime to it or zero; zero gives an arbitrary answer.
  static std::uint64_t is_negative(const Words<N>& x, const Words<N>& modulus, int bits) {
    JacobiSymbol state(x, modulus);
    // Each pass takes `steps` bits from the two lengths together, until a = 0 and b = 1.
    for (int remaining = 2 * bits - 1; remaining > 0; remaining -= steps) state.pass();
    return mask_from_bit(state.flips_ & 1);
  }

 private:
  static constexpr int steps = 31;

  /// A value after a pass is (of_a * a + of_b * b) / 2^steps.
  struct Combination {
    std::int64_t of_a;
    std::int64_t of_b;
  };

  JacobiSymbol(const Words<N>& a, const Words<N>& b) : a_(a), b_(b) {}

  /// The 33 leading bits, at the length of the longer, above the 31 lowest; exact if both are
  /// short.
  [[nodiscard]] std::array<std::uint64_t, 2> approximations() const {
    std::array<std::uint64_t, 2> high{};
    std::array<std::uint64_t, 2> low{};
    for (std::size_t i = 1; i < N; ++i) {
      const std::uint64_t leads = ~zero_mask(a_[i] | b_[i]);
      high = {choose(leads, a_[i], high[0]), choose(leads, b_[i], high[1])};
      low = {choose(leads, a_[i - 1], low[0]), choose(leads, b_[i - 1], low[1])};
    }
    const std::uint64_t is_short = zero_mask(high[0] | high[1]);
    const int shift = leading_zeros(high[0] | high[1] | 1);
    const auto approximate = [&](std::size_t i, std::uint64_t lowest) {
      const std::uint64_t leading = (high[i] << shift) | (low[i] >> 1 >> (63 - shift));
      return choose(is_short | low_bits_mask(steps), lowest, leading);
    };
    return {approximate(0, a_[0]), approximate(1, b_[0])};
  }

  void pass() {
    auto [a, b] = approximations();
    // The signs need three exact low bits to the end, which the approximations run out of.
    std::uint64_t low_a = a_[0];
    std::uint64_t low_b = b_[0];
    // Two signed factors per word, 32 bits apart.
    std::uint64_t factors_a = 1;
    std::uint64_t factors_b = std::uint64_t{1} << 32;

    for (int step = 0; step < steps; ++step) {
      const std::uint64_t odd = mask_from_bit(a & 1);
      const std::uint64_t swaps = odd & less_mask(a, b);
      flips_ ^= swaps & ((low_a & low_b) >> 1);  // Quadratic reciprocity.
      const auto subtract = [&](std::uint64_t& x, std::uint64_t& y) ISOSIMD_INLINE {
        const std::uint64_t exchange = (x ^ y) & swaps;
        y ^= exchange;
        x = (x ^ exchange) - (y & odd);
      };
      subtract(a, b);
      subtract(low_a, low_b);
      subtract(factors_a, factors_b);
      a >>= 1;
      low_a >>= 1;
      factors_b <<= 1;
      flips_ ^= (low_b + 2) >> 2;  // (2 | b) is -1 for b = 3 or 5 modulo 8.
    }

    // A wrong comparison can make one value negative, never both, so reciprocity still holds.
    Words<N> next_a;
    Words<N> next_b;
    const std::uint64_t a_was_negative = combine(next_a, separated(factors_a));
    combine(next_b, separated(factors_b));
    a_ = next_a;
    b_ = next_b;
    flips_ ^= a_was_negative & (b_[0] >> 1);  // (-1 | b)
  }

  /// Factors lie in (-2^31, 2^31].
  static Combination separated(std::uint64_t factors) {
    constexpr std::int64_t offset = (std::int64_t{1} << 31) - 1;
    factors += std::uint64_t{offset} * ((std::uint64_t{1} << 32) + 1);
    return {static_cast<std::int64_t>(factors & 0xffffffff) - offset,
            static_cast<std::int64_t>(factors >> 32) - offset};
  }

  /// Writes the combination's absolute value, and returns all ones if it was negative.
  std::uint64_t combine(Words<N>& result, Combination factors) const {
    Words<N + 1> total;
    SignedDoubleWord carry = 0;
    for (std::size_t i = 0; i < N; ++i) {
      carry += SignedDoubleWord{a_[i]} * factors.of_a + SignedDoubleWord{b_[i]} * factors.of_b;
      total[i] = static_cast<std::uint64_t>(carry);
      carry >>= 64;
    }
    total[N] = static_cast<std::uint64_t>(carry);

    const std::uint64_t negative = mask_from_bit(total[N] >> 63);
    for (std::size_t i = 0; i < N; ++i) {
      result[i] = ((total[i] >> steps) | (total[i + 1] << (64 - steps))) ^ negative;
    }
    add_words(result, Words<N>{negative & 1});
    return negative;
  }

  Words<N> a_;
  Words<N> b_;               ///< always odd
  std::uint64_t flips_ = 0;  ///< bit 0: the symbol is -(a | b)
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
