/// \file
/// The kernel of `Lanes<1>, Radix<64>`: one element in full words, always below p.
#pragma once

#include <cstddef>
#include <cstdint>
#include <isosimd/field/bound.hpp>
#include <isosimd/field/constants.hpp>
#include <isosimd/field/kernel/scalar_reduction.hpp>
#include <isosimd/field/mask.hpp>
#include <isosimd/simd/rounding.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <class P, class Reduction = WordByWordReduction>
class ScalarKernel {
  static constexpr int count = static_cast<int>(P::value.size());

 public:
  using Prime = P;
  using Element = Residue<P>;
  using Wide = Words<2 * P::value.size()>;  ///< below p * R
  using Environment = AnyRounding;
  static constexpr std::size_t lanes = 1;
  static constexpr int width = 64;
  static constexpr int montgomery_bits = 64 * count;
  static constexpr Limits limits{.reduced = {1, magnitude_of_prime},
                                 .storable = {1, magnitude_of_prime},
                                 .operand_weight = 1,
                                 .weight_products = 1 << 16,
                                 .magnitude_products = std::int64_t{1} << 32,
                                 .reduces_sums = true};

  static constexpr Bound negated(Bound x) { return x; }

  ISOSIMD_NOINLINE static void add(Element& result, const Element& x, const Element& y) {
    sum_words_modulo<count>(result.data(), x.data(), y.data(), prime_words<P>());
  }

  template <Bound>
  static void subtract(Element& result, const Element& x, const Element& y) {
    difference(result, x, y);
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

  ISOSIMD_NOINLINE static void square(Element& result, const Element& x) {
    Wide wide;
    square_words<count>(wide.data(), x.data());
    reduce(result, wide);
  }

  ISOSIMD_NOINLINE static void product(Wide& wide, const Element& x, const Element& y) {
    multiply_words<count, count>(wide.data(), x.data(), y.data());
  }

  /// Modulo p * R, so that any number of products share a reduction.
  ISOSIMD_NOINLINE static void add_product(Wide& wide, const Element& x, const Element& y) {
    Wide term;
    product(term, x, y);
    Word* const upper = wide.data() + count;
    const Word carry = sum_words<count>(wide.data(), wide.data(), term.data());
    sum_words_modulo<count>(upper, upper, term.data() + count, prime_words<P>(), carry);
  }

  ISOSIMD_NOINLINE static void reduce(Element& result, Wide& wide) {
    ScalarReduction<P, Reduction>::reduce(result.data(), wide.data());
  }

  static void select(Element& result, const Mask<1>& mask, const Element& if_set,
                     const Element& if_clear) {
    select_words<count>(result.data(), mask.words()[0], if_set.data(), if_clear.data());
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
  ISOSIMD_NOINLINE static void difference(Element& result, const Element& x, const Element& y) {
    sum_words_modulo<count, true>(result.data(), x.data(), y.data(), prime_words<P>());
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
