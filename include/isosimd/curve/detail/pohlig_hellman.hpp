/// \file
/// Discrete logarithms in a group whose order is a power of a small prime.
#pragma once

#include <isosimd/curve/detail/chain_driver.hpp>
#include <isosimd/curve/detail/masked.hpp>
#include <isosimd/curve/detail/prime_factors.hpp>
#include <isosimd/curve/integers.hpp>
#include <isosimd/field/detail/expression/frame.hpp>
#include <isosimd/field/fp2_functions.hpp>
#include <isosimd/strategy/optimal.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Logarithms to a base g of order l^e, digit by digit (Pohlig and Hellman, 1978). This has the
/// shape of an isogeny chain, and runs on its driver: raising to the power l corresponds to
/// multiplying a point, and dividing out the latest digit corresponds to pushing one. An optimal
/// strategy then needs about e log e operations.
template <Field F>
class PohligHellman {
  using Mask = typename F::Mask;
  using Digit = std::array<std::uint64_t, F::lanes>;

 public:
  /// From 1 / g, for an exponent of at least 1.
  ISOSIMD_NOINLINE PohligHellman(const F& inverse_base, PrimePower order)
      : order_(order),
        digit_bits_(static_cast<std::size_t>(bit_length_vartime(order.prime - 1))),
        strategy_(optimal_strategy(order.exponent, costs())),
        inverse_powers_(order.exponent * digit_bits_) {
    F power = inverse_base;
    for (std::size_t i = 0; i < order.exponent; ++i, power = raised(power)) {
      F* const row = &inverse_powers_[i * digit_bits_];
      row[0] = power;
      for (std::size_t bit = 1; bit < digit_bits_; ++bit) row[bit] = square(row[bit - 1]);
    }
    has_order_ = equal(power, F::one()) & ~equal(inverse_root(), F::one());
  }

  [[nodiscard]] ISOSIMD_NOINLINE Masked<Integers<F>> logarithm(const F& value) const {
    SecretVector<Digit> digits(order_.exponent);
    Mask valid = has_order_;
    const auto raise = [&](Remainder& rest, StepRange steps) {
      rest.height += steps.size();
      for (std::size_t i = 0; i < steps.size(); ++i) rest.power = raised(rest.power);
    };
    const auto find_digit = [&](std::size_t step, const Remainder& root,
                                std::span<Remainder> waiting) {
      if (step == 0) valid = valid & equal(raised(root.power), F::one());
      digits[step] = digit_of(root.power);
      for (Remainder& rest : waiting) divide_out(rest.power, digits[step], step + rest.height);
    };
    in_environment<F>(
        [&] { drive_plain_chain<Remainder>(strategy_, {value, 0}, {}, raise, find_digit); });
    return masked(number_of(digits), valid);
  }

 private:
  /// The value with the known digits divided out, raised to the power l^height.
  struct Remainder {
    F power;
    std::size_t height = 0;
  };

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

  /// The logarithm of a value whose order divides l. It tries every digit, to take constant time.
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
      Words<words_for(int{Integers<F>::bits})> words{};
      for (std::size_t i = digits.size(); i-- > 0;)
        scale_words(words, order_.prime, digits[i][lane]);
      words_to_bytes(number.bytes[lane], words);
    }
    return number;
  }

  PrimePower order_;
  std::size_t digit_bits_;
  Strategy strategy_;
  SecretVector<F> inverse_powers_;  ///< g^-(l^i 2^bit), at index i * digit_bits + bit
  Mask has_order_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
