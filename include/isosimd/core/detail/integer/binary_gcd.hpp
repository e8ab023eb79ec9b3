/// \file
/// Jacobi symbols and inverses in constant time, by the binary algorithm on approximations
/// (Pornin, "Optimized Binary GCD for Modular Inversion", 2020).
#pragma once

#include <isosimd/core/detail/integer/words.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The modulus must be odd and have `bits` bits. x must be below it, and be zero or coprime to it.
///
/// The state starts as a = x and b = modulus, and ends as a = 0 and b = 1. Each pass runs 31 steps
/// of the binary GCD on one-word approximations of a and b, and then applies them to the full
/// numbers.
template <std::size_t N>
class BinaryGcd {
 public:
  /// All ones if (x | modulus) is -1. Zero gives an arbitrary answer.
  static std::uint64_t jacobi_is_negative(const Words<N>& x, const Words<N>& modulus, int bits) {
    BinaryGcd state(x, modulus);
    for (int pass = 0; pass < passes(bits); ++pass) state.pass();
    return mask_from_bit(state.sign_flips_ & 1);
  }

  /// 1 / x, or zero for zero. `minus_inverse` is -1 / modulus modulo 2^64.
  static Words<N> inverse(const Words<N>& x, const Words<N>& modulus, int bits,
                          std::uint64_t minus_inverse) {
    BinaryGcd state(x, modulus);
    Words<N> u{1};  // Invariant: a = u x and b = v x, modulo the modulus.
    Words<N> v{};
    const auto next_cofactor = [&](Combination factors) {
      // As in Montgomery reduction, adding a multiple of the modulus m makes the division by
      // 2^steps exact. The quotient lies between -m and 2m, and is then brought into [0, m).
      auto total = factors.of(u, v);
      auto multiple = resized<N + 1>(modulus);
      scale_words(multiple, total[0] * minus_inverse & low_bits_mask(steps));
      add_words(total, multiple);
      const std::uint64_t negative = mask_from_bit(total[N] >> 63);
      Words<N> quotient = divided(total, 0);
      Words<N> correction{};
      assign_words_if(negative, correction, modulus);
      add_words(quotient, correction);
      subtract_if_possible(quotient, modulus, total[N] >> steps & ~negative & 1);
      return quotient;
    };
    for (int pass = 0; pass < passes(bits); ++pass) {
      const auto [for_a, for_b] = state.pass();
      const Words<N> next_u = next_cofactor(for_a);
      v = next_cofactor(for_b);
      u = next_u;
    }
    return v;
  }

 private:
  static constexpr int steps = 31;

  /// Each pass shortens len(a) + len(b) by at least 31 bits, so ⌈(2·bits − 1)/31⌉ passes suffice
  /// (Pornin, 2020).
  static constexpr int passes(int bits) { return (2 * bits - 1 + steps - 1) / steps; }

  /// The effect of a pass on a or on b: it becomes (of_a * a + of_b * b) / 2^steps, where |of_a| +
  /// |of_b| <= 2^steps.
  struct Combination {
    std::int64_t of_a;
    std::int64_t of_b;

    /// of_a * a + of_b * b, in two's complement.
    [[nodiscard]] Words<N + 1> of(const Words<N>& a, const Words<N>& b) const {
      Words<N + 1> total;
      SignedDoubleWord carry = 0;
      for (std::size_t i = 0; i < N; ++i) {
        carry += SignedDoubleWord{a[i]} * of_a + SignedDoubleWord{b[i]} * of_b;
        total[i] = static_cast<std::uint64_t>(carry);
        carry >>= 64;
      }
      total[N] = static_cast<std::uint64_t>(carry);
      return total;
    }

    [[nodiscard]] Combination negated_if(std::uint64_t mask) const {
      const auto sign = static_cast<std::int64_t>(mask);
      return {(of_a ^ sign) - sign, (of_b ^ sign) - sign};
    }
  };

  BinaryGcd(const Words<N>& a, const Words<N>& b) : a_(a), b_(b) {}

  /// One word each for a and b: the top 33 bits, counted from the length of the longer number, and
  /// the low 31 bits. If both numbers fit in a word, these are the numbers themselves.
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

  /// Runs `steps` steps, and returns the combinations that it applied to a and to b.
  ISOSIMD_NOINLINE std::array<Combination, 2> pass() {
    auto [a, b] = approximations();
    // Each step of the Jacobi symbol needs the three low bits of a and b. The approximations have
    // too few exact bits for the last steps, so the low words are updated beside them.
    std::uint64_t low_a = a_[0];
    std::uint64_t low_b = b_[0];
    // Each word packs the two signed factors of a `Combination`, 32 bits apart.
    std::uint64_t factors_a = 1;
    std::uint64_t factors_b = std::uint64_t{1} << 32;

    for (int step = 0; step < steps; ++step) {
      const std::uint64_t odd = mask_from_bit(a & 1);
      const std::uint64_t swaps = odd & less_mask(a, b);
      sign_flips_ ^= swaps & ((low_a & low_b) >> 1);  // Quadratic reciprocity.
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
      sign_flips_ ^= (low_b + 2) >> 2;  // (2 | b) is -1 for b = 3 or 5 modulo 8.
    }

    // Comparing approximations can go wrong and make a or b negative. They are never both negative,
    // so quadratic reciprocity still holds.
    const std::array factors{unpacked(factors_a), unpacked(factors_b)};
    const std::array totals{factors[0].of(a_, b_), factors[1].of(a_, b_)};
    const std::uint64_t a_is_negative = mask_from_bit(totals[0][N] >> 63);
    const std::uint64_t b_is_negative = mask_from_bit(totals[1][N] >> 63);
    a_ = divided(totals[0], a_is_negative);
    b_ = divided(totals[1], b_is_negative);
    sign_flips_ ^= a_is_negative & (b_[0] >> 1);  // (-1 | b) is -1 for b = 3 modulo 4.
    return {factors[0].negated_if(a_is_negative), factors[1].negated_if(b_is_negative)};
  }

  /// Splits a word into its two factors, each of which lies in (-2^31, 2^31].
  static Combination unpacked(std::uint64_t factors) {
    constexpr std::int64_t offset = (std::int64_t{1} << 31) - 1;
    factors += std::uint64_t{offset} * ((std::uint64_t{1} << 32) + 1);
    return {static_cast<std::int64_t>(factors & 0xffffffff) - offset,
            static_cast<std::int64_t>(factors >> 32) - offset};
  }

  /// total / 2^steps, negated if the mask is set.
  static Words<N> divided(const Words<N + 1>& total, std::uint64_t negates) {
    Words<N> result;
    for (std::size_t i = 0; i < N; ++i)
      result[i] = ((total[i] >> steps) | (total[i + 1] << (64 - steps))) ^ negates;
    add_words(result, Words<N>{negates & 1});
    return result;
  }

  Words<N> a_;
  Words<N> b_;                    ///< always odd
  std::uint64_t sign_flips_ = 0;  ///< If bit 0 is set, the wanted symbol is -(a | b).
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
