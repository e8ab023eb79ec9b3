/// \file
/// Double-length products of 64-bit words, with MULX or UMULH. The partial sum is a window of words
/// in registers. `slide_row` adds one word times a strip of words to it, returns its lowest word,
/// and moves it up by one.
#pragma once

#include <isosimd/field/detail/backend/scalar/costs.hpp>
#include <isosimd/field/detail/backend/scalar/limbs.hpp>

#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Writes the Rows + Count words of x * y. It takes y in strips that fit the window. `product` must
/// not overlap x or y.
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

/// Writes the 2 * Count words of x^2. The cross products come first: each strip times the words
/// below it, and then those within the strip. They are doubled, and the words' squares are added.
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
  using Wide = Words<2 * P::value.size()>;  ///< always below p * R
  static constexpr bool has_square = true;
  static constexpr Costs costs{scalar_velu_rows};

  /// A sum of products is kept modulo p * R, so any number of them can share a reduction.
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
