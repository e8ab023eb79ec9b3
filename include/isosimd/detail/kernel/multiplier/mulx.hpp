/// \file
/// The scalar multiplier, MULX or UMULH. Its columns are a window of words with carry flags between
/// them, which `slide_row` moves along a product.
#pragma once

#include <isosimd/detail/kernel/limbs/scalar.hpp>

#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Writes the Rows + Count words of x * y, a strip of y at a time. `product` overlaps neither.
template <int Rows, int Count>
ISOSIMD_INLINE inline void multiply_words(Word* __restrict product, const Word* x, const Word* y) {
  for_each_word_block<Count>([&]<int Begin, int Size>() ISOSIMD_INLINE {
    Word window[std::size_t{Size}]{};
    for_each_index<0, Rows, (Count <= max_word_block)>([&](int i) ISOSIMD_INLINE {
      Word& column = product[Begin + i];
      column = slide_row<Size>(window, x[i], y + Begin, Begin == 0 ? 0 : column);
    });
    store_block<Size>(product + Begin + Rows, window);
  });
}

/// Writes the 2 * Count words of x^2. Each strip meets the words below it, and then itself in a
/// window that narrows.
template <int Count>
ISOSIMD_INLINE inline void square_words(Word* __restrict square, const Word* x) {
  for_each_word_block<Count>([&]<int Begin, int Size>() ISOSIMD_INLINE {
    Word window[std::size_t{Size}]{};
    for_each_index<0, Begin, false>([&](int i) ISOSIMD_INLINE {
      square[Begin + i] = slide_row<Size>(window, x[i], x + Begin, square[Begin + i]);
    });
    unrolled<0, Size>([&]<int I>() ISOSIMD_INLINE {
      constexpr int at = Begin + I;
      square[2 * at] = window[I];
      if constexpr (I + 1 < Size) {
        square[2 * at + 1] = slide_row<Size - 1 - I>(window + I + 1, x[at], x + at + 1);
      } else {
        square[2 * at + 1] = 0;
      }
    });
  });
  double_and_add_squares<Count>(square, x);
}

template <class P>
struct ScalarProduct {
  static constexpr int count = WordModulus<P>::count;
  using Element = Residue<P>;
  using Wide = Words<2 * P::value.size()>;  ///< below p * R
  static constexpr bool has_square = true;

  /// Sums are kept modulo p * R, so any number of products share a reduction.
  template <class Mod>
  static constexpr Limits limits(int /*terms*/) {
    return canonical_limits(std::int64_t{1} << 32);
  }

  template <bool Square>
  ISOSIMD_INLINE static void multiply(Wide& wide, const Element& x,
                                      [[maybe_unused]] const Element& y) {
    if constexpr (Square) {
      square_words<count>(wide.data(), x.data());
    } else {
      start_sum(wide, x, y);
    }
  }

  ISOSIMD_NOINLINE static void start_sum(Wide& wide, const Element& x, const Element& y) {
    multiply_words<count, count>(wide.data(), x.data(), y.data());
  }

  ISOSIMD_NOINLINE static void add_to_sum(Wide& wide, const Element& x, const Element& y) {
    Wide term;
    start_sum(term, x, y);
    Word* const upper = wide.data() + count;
    const Word carry = sum_words<count>(wide.data(), wide.data(), term.data());
    sum_words_modulo<count>(upper, upper, term.data() + count, prime_words<P>(), carry);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
