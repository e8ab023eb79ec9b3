/// \file
/// Discrete logarithms among the roots of unity in which pairings take their values.
#pragma once

#include <isosimd/curve/basis.hpp>
#include <isosimd/curve/montgomery/prime_power.hpp>
#include <isosimd/detail/core/workspace.hpp>
#include <isosimd/detail/curve/masked.hpp>
#include <isosimd/detail/expression/frame.hpp>
#include <isosimd/field/fp2_functions.hpp>
#include <isosimd/strategy/optimal.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// An integer for each lane of F, below the number of F's elements.
template <Field F>
struct Integers {
  using Mask = typename F::Mask;  ///< A truth value for each lane.
  /// How many bits each integer has room for.
  static constexpr std::size_t bits = 8 * sizeof(typename F::Bytes);

  std::array<typename F::Bytes, F::lanes> bytes{};  ///< Each lane's integer, little-endian.

  /// A view of the bytes, for `multiple` and `three_point_ladder`.
  [[nodiscard]] Scalars<F::lanes> scalars() const& {
    Scalars<F::lanes> view;
    for (std::size_t lane = 0; lane < F::lanes; ++lane) view[lane] = bytes[lane];
    return view;
  }
  /// A view of a temporary would dangle.
  void scalars() const&& = delete;
};

/// m becomes n in the lanes of the mask. Constant time.
template <Field F>
void conditional_assign(const typename F::Mask& mask, Integers<F>& m, const Integers<F>& n) {
  for (std::size_t lane = 0; lane < F::lanes; ++lane) {
    for (std::size_t i = 0; i < m.bytes[lane].size(); ++i) {
      m.bytes[lane][i] = static_cast<std::uint8_t>(
          detail::choose(mask.words()[lane], n.bytes[lane][i], m.bytes[lane][i]));
    }
  }
}

namespace detail {

/// Logarithms to a base g of order l^e, digit by digit (Pohlig and Hellman, 1978). The digits are
/// found as a chain finds its kernels: powers by l stand for multiples, and to push a waiting value
/// is to divide the latest digit out of it. So a strategy brings the cost down to about e log e.
template <Field F>
class PohligHellman {
  using Mask = typename F::Mask;
  using Digit = std::array<std::uint64_t, F::lanes>;

 public:
  /// For an exponent of at least 1.
  ISOSIMD_NOINLINE PohligHellman(const F& base, PrimePower order)
      : order_(order),
        digit_bits_(static_cast<std::size_t>(bit_length_vartime(order.prime - 1))),
        strategy_(optimal_strategy(order.exponent, costs())),
        inverse_powers_(order.exponent * digit_bits_) {
    F power = inverse(base);
    for (std::size_t i = 0; i < order.exponent; ++i, power = raised(power)) {
      F* const row = &inverse_powers_[i * digit_bits_];
      row[0] = power;
      for (std::size_t bit = 1; bit < digit_bits_; ++bit) row[bit] = square(row[bit - 1]);
    }
    has_order_ = equal(power, F::one()) & ~equal(inverse_root(), F::one());
  }

  [[nodiscard]] ISOSIMD_NOINLINE Masked<Integers<F>> logarithm(const F& value) const {
    // A slot holds what is left of the value, to the power l^height.
    SecretVector<F> stack(strategy_.depth(), value);
    std::vector<std::size_t> heights(strategy_.depth());
    SecretVector<Digit> digits(order_.exponent);
    Mask valid = has_order_;
    in_environment<F>([&] {
      walk(
          strategy_,
          [&](std::size_t slot, StepRange range) {
            heights[slot + 1] = heights[slot] + range.size();
            F& power = stack[slot + 1] = stack[slot];
            for (std::size_t i = 0; i < range.size(); ++i) power = raised(power);
          },
          [&](std::size_t slot, std::size_t step) {
            if (step == 0) valid = valid & equal(raised(stack[slot]), F::one());
            digits[step] = digit_of(stack[slot]);
          },
          [&](std::size_t waiting, std::size_t step) {
            for (std::size_t slot = 0; slot < waiting; ++slot) {
              divide_out(stack[slot], digits[step], step + heights[slot]);
            }
          });
    });
    return masked(number_of(digits), valid);
  }

 private:
  [[nodiscard]] StepCosts costs() const {
    return {.multiplication = order_.prime == 2 ? 70 : 120 * digit_bits_,
            .evaluation = {110 * digit_bits_}};
  }

  /// g^-(l^(e - 1)), of order l.
  [[nodiscard]] const F& inverse_root() const {
    return inverse_powers_[(order_.exponent - 1) * digit_bits_];
  }

  /// x^l.
  [[nodiscard]] ISOSIMD_NOINLINE F raised(const F& x) const {
    F power = x;
    for (int bit = bit_length_vartime(order_.prime) - 1; bit-- > 0;) {
      power = square(power);
      if ((order_.prime >> bit & 1) != 0) power *= x;
    }
    return power;
  }

  /// The logarithm of a value whose order divides l, by trying every digit.
  [[nodiscard]] ISOSIMD_NOINLINE Digit digit_of(F root) const {
    Digit digit{};
    for (std::uint64_t tried = 1; tried < order_.prime; ++tried) {
      root *= inverse_root();
      const Mask found = equal(root, F::one());
      for (std::size_t lane = 0; lane < F::lanes; ++lane)
        digit[lane] |= found.words()[lane] & tried;
    }
    return digit;
  }

  /// Divides x by g^(digit l^place).
  ISOSIMD_NOINLINE void divide_out(F& x, const Digit& digit, std::size_t place) const {
    for (std::size_t bit = 0; bit < digit_bits_; ++bit) {
      const auto is_set =
          Mask::from_words([&](std::size_t lane) { return mask_from_bit(digit[lane] >> bit); });
      conditional_assign(is_set, x, x * inverse_powers_[place * digit_bits_ + bit]);
    }
  }

  [[nodiscard]] Integers<F> number_of(const SecretVector<Digit>& digits) const {
    Integers<F> number;
    for (std::size_t lane = 0; lane < F::lanes; ++lane) {
      Natural<F> words{};
      for (std::size_t i = digits.size(); i-- > 0;)
        scale_words(words, order_.prime, digits[i][lane]);
      words_to_bytes(number.bytes[lane], words);
    }
    return number;
  }

  PrimePower order_;
  std::size_t digit_bits_;
  Strategy strategy_;
  SecretVector<F> inverse_powers_;  ///< g^-(l^i 2^bit), at i * digit_bits + bit
  Mask has_order_;
};

}  // namespace detail

/// The k below n = L^exponent with base^k = value. Not `valid` unless the base has order exactly n
/// and the value is a power of it. Constant time. Each of the `exponent` digits costs L products
/// and comparisons, and a number of products that grows with the exponent's logarithm.
template <unsigned L, Field F>
[[nodiscard]] Masked<Integers<F>> discrete_log(const F& value, const F& base,
                                               std::size_t exponent) {
  const PrimePower order = detail::power_of<L>(exponent);
  if (exponent == 0) return {{}, equal(value, F::one()) & equal(base, F::one())};
  if (!detail::cofactor_of(detail::unit_count<F>(), order)) return {};
  return detail::PohligHellman<F>(base, order).logarithm(value);
}

}  // namespace isosimd::inline ISOSIMD_TARGET
