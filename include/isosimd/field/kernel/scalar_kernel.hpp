/// \file
/// The kernel of `Lanes<1>, Radix<64>`: one element in full words, always below p.
#pragma once

#include <cstddef>
#include <cstdint>
#include <isosimd/field/bound.hpp>
#include <isosimd/field/constants.hpp>
#include <isosimd/field/mask.hpp>
#include <isosimd/simd/rounding.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <class P>
class ScalarKernel {
  static constexpr std::size_t count = P::value.size();

 public:
  using Prime = P;
  using Element = Words<count>;
  using Wide = Words<2 * count>;  ///< below p * R
  using Environment = AnyRounding;
  static constexpr std::size_t lanes = 1;
  static constexpr int width = 64;
  static constexpr int montgomery_bits = 64 * static_cast<int>(count);
  static constexpr Limits limits{.reduced = {1, magnitude_of_prime},
                                 .storable = {1, magnitude_of_prime},
                                 .operand_weight = 1,
                                 .weight_products = 1 << 16,
                                 .magnitude_products = std::int64_t{1} << 32,
                                 .reduces_sums = true};

  static constexpr Bound negated(Bound x) { return x; }

  static void add(Element& result, Element x, const Element& y) {
    const std::uint64_t overflow = add_words(x, y);
    subtract_if_possible(x, P::value, overflow);
    result = x;
  }

  template <Bound>
  static void subtract(Element& result, Element x, const Element& y) {
    Element correction{};
    assign_words_if(mask_from_bit(subtract_words(x, y)), correction, P::value);
    add_words(x, correction);
    result = x;
  }

  static void carry(Element& result, const Element& x) { result = x; }

  template <Bound>
  static void shrink(Element& result, const Element& x) {
    result = x;
  }

  ISOSIMD_NOINLINE static void multiply(Element& result, const Element& x, const Element& y) {
    Wide wide;
    product(wide, x, y);
    reduce(result, wide);
  }

  static void square(Element& result, const Element& x) { multiply(result, x, x); }

  ISOSIMD_NOINLINE static void product(Wide& wide, const Element& x, const Element& y) {
    wide = {};
    for (std::size_t i = 0; i < count; ++i) wide[i + count] = add_row(&wide[i], x[i], y);
  }

  ISOSIMD_NOINLINE static void add_product(Wide& wide, const Element& x, const Element& y) {
    Wide term;
    product(term, x, y);
    Wide modulus{};
    for (std::size_t i = 0; i < count; ++i) modulus[count + i] = P::value[i];
    const std::uint64_t overflow = add_words(wide, term);
    subtract_if_possible(wide, modulus, overflow);
  }

  ISOSIMD_NOINLINE static void reduce(Element& result, Wide& wide) {
    Element carries;
    Element upper;
    for (std::size_t i = 0; i < count; ++i) {
      carries[i] = add_row(&wide[i], wide[i] * minus_prime_inverse<P>, P::value);
    }
    for (std::size_t i = 0; i < count; ++i) upper[i] = wide[count + i];
    add(result, upper, carries);
  }

  static void select(Element& result, const Mask<1>& mask, const Element& if_set,
                     const Element& if_clear) {
    const std::uint64_t chosen = opaque(mask.words()[0]);
    for (std::size_t i = 0; i < count; ++i) result[i] = choose(chosen, if_set[i], if_clear[i]);
  }

  static constexpr void copy_lane(Element& result, std::size_t, const Element& source,
                                  std::size_t) {
    result = source;
  }
  static constexpr void write(Element& result, std::size_t, const Element& value) {
    result = value;
  }
  static Element read(const Element& x, std::size_t) { return x; }

 private:
  /// Adds factor * y to `count` words, and returns the carry.
  static std::uint64_t add_row(std::uint64_t* sum, std::uint64_t factor, const Element& y) {
    std::uint64_t carry = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const DoubleWord total = DoubleWord{factor} * y[i] + sum[i] + carry;
      sum[i] = static_cast<std::uint64_t>(total);
      carry = static_cast<std::uint64_t>(total >> 64);
    }
    return carry;
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
