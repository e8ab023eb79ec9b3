/// \file
/// Discrete logarithms in a group of any smooth order, from one for each prime.
#pragma once

#include <isosimd/curve/detail/pohlig_hellman.hpp>
#include <isosimd/curve/detail/prime_parts.hpp>
#include <isosimd/field/detail/secret_power.hpp>

#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Logarithms to one base g, whose order must divide |F| - 1.
///
/// Let that order be m n, where m has the early primes and n the late ones. The logarithm of v is
/// j + m k, where j is that of v^n to the base g^n, and k that of v / g^j to the base g^m. Both are
/// found in the same way, down to single primes. Unlike the Chinese remainder theorem, that needs
/// no arithmetic modulo the order, which would have to take constant time.
template <Field F>
class SmoothLogarithms {
 public:
  ISOSIMD_NOINLINE SmoothLogarithms(const F& base, PrimeFactors order)
      : order_(order), is_one_(equal(base, F::one())) {
    if (!order.empty()) prepare(inverse(base), order);
  }

  [[nodiscard]] Masked<Integers<F>> of(const F& value) const {
    if (order_.empty()) return {{}, is_one_ & equal(value, F::one())};
    return solve(value, order_, 0);
  }

 private:
  ISOSIMD_NOINLINE void prepare(F inverse_base, PrimeFactors factors) {
    if (factors.size() == 1) {
      groups_.emplace_back(inverse_base, factors[0]);
      return;
    }
    const std::size_t early = balanced_split(factors);
    F for_late = inverse_bases_.emplace_back(inverse_base);
    raise_to_factors(inverse_base, factors.subspan(early));
    raise_to_factors(for_late, factors.first(early));
    prepare(inverse_base, factors.first(early));
    prepare(for_late, factors.subspan(early));
  }

  /// `split` is the index in `inverse_bases_` for these factors, if there are several.
  [[nodiscard]] ISOSIMD_NOINLINE Masked<Integers<F>> solve(const F& value, PrimeFactors factors,
                                                           std::size_t split) const {
    if (factors.size() == 1) {
      return groups_[static_cast<std::size_t>(factors.data() - order_.data())].logarithm(value);
    }
    const PrimeFactors early = factors.first(balanced_split(factors));
    const PrimeFactors late = factors.subspan(early.size());
    F part = value;
    raise_to_factors(part, late);
    const auto j = solve(part, early, split + 1);

    auto exponents = j.value.scalars();
    const std::size_t size = (bit_count(product_of(early)) + 7) / 8;
    for (auto& bytes : exponents) bytes = bytes.first(size);
    part = value * secret_power(inverse_bases_[split], exponents);
    auto k = solve(part, late, split + early.size());
    multiply_and_add(k.value, early, j.value);
    return masked(k.value, j.valid & k.valid);
  }

  /// k becomes j + m k.
  static void multiply_and_add(Integers<F>& k, PrimeFactors m, const Integers<F>& j) {
    for (std::size_t lane = 0; lane < F::lanes; ++lane) {
      auto sum = words_from_bytes<order_words<F>>(k.bytes[lane]);
      for (const PrimePower& power : m) {
        for_each_word_factor(power, [&](std::uint64_t factor) { scale_words(sum, factor); });
      }
      add_words(sum, words_from_bytes<order_words<F>>(j.bytes[lane]));
      words_to_bytes(k.bytes[lane], sum);
    }
  }

  PrimeFactors order_;
  typename F::Mask is_one_;                ///< whether the base has order 1
  SecretVector<PohligHellman<F>> groups_;  ///< for each factor
  SecretVector<F> inverse_bases_;          ///< 1 / g at each split, in pre-order
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
