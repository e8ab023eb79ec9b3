/// \file
/// Montgomery's word-by-word reduction in 64-bit words, with the sliding window of product.hpp.
#pragma once

#include <isosimd/field/detail/backend/scalar/product.hpp>

#include <algorithm>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Computes T / R modulo p for T < p * R, and overwrites T.
///
/// 1. Add the m * p that clears the low `count` words, where m < R. The words that leave the window
///    at the top are kept in `carries`, so no carry has to run up through T.
/// 2. The high words of T plus `carries` are (T + m p) / R, which is below 2p. One modular addition
///    sums them and reduces the sum below p.
template <class P>
class ScalarWordByWord {
  using Mod = WordModulus<P>;
  static constexpr int count = Mod::count;
  static constexpr int zeros = std::min(Mod::zero_limbs, count - 1);
  static constexpr int rest = count - zeros;

  /// p + 1 without its zero words. It does not overflow, since 2^(64 * count) - 1 is not prime.
  static constexpr auto successor =
      resized<std::size_t{rest}>(shifted_right(Mod::template addend<true>, 64 * zeros));

 public:
  static constexpr int terms = count;

  ISOSIMD_NOINLINE static void reduce(Residue<P>& reduced,
                                      typename ScalarProduct<P>::Wide& columns) {
    Word* const result = reduced.data();
    Word* const wide = columns.data();
    Word carries[std::size_t{count}];
    if constexpr (zeros > 0 && rest <= max_word_block) {
      add_multiple_of_successor(carries, wide);
    } else {
      for_each_word_block<count>([&]<int Begin, int Size>() ISOSIMD_INLINE {
        clear_block<Size>(carries + Begin, wide + Begin);
      });
    }
    sum_words_modulo<count>(result, carries, wide + count, prime_words<P>());
  }

 private:
  /// Stage 1 for a sparse prime whose nonzero words fit one window. As -1 / p = 1 modulo 2^64, each
  /// low word is its own Montgomery multiplier.
  ISOSIMD_INLINE static void add_multiple_of_successor(Word* carries, Word* wide) {
    const Word* const factor = in_memory(successor).data();
    unrolled<0, count>([&]<int I>() ISOSIMD_INLINE { carries[I] = 0; });
    unrolled<0, count>([&]<int I>() ISOSIMD_INLINE {
      wide[zeros + I] = slide_row<rest>(carries + zeros, wide[I], factor, wide[zeros + I]);
    });
  }

  /// Stage 1 for `Size` words: adds the multiple of p that clears them, but leaves its top `Size`
  /// words in `carries`. The multipliers are found with the low words of p. They then form the
  /// strip by which p's other words are multiplied.
  template <int Size>
  ISOSIMD_INLINE static void clear_block(Word* carries, Word* wide) {
    constexpr bool rolled = count > max_word_block;  // Loops keep a long prime's code small.
    Word window[std::size_t{Size}]{};
    if constexpr (zeros >= Size) {
      const Word* const factor = in_memory(successor).data();
      for_each_index<zeros, count, !rolled>([&](int i) ISOSIMD_INLINE {
        wide[i] = slide_row<Size>(window, factor[i - zeros], wide, wide[i]);
      });
    } else {
      const Word* const p = prime_words<P>();
      load_block<Size>(window, wide);
      for_each_index<0, Size, !rolled>([&](int i) ISOSIMD_INLINE {
        const Word multiplier = window[0] * Mod::minus_inverse;
        if constexpr (rolled) wide[i] = multiplier;
        slide_row<Size>(window, multiplier, p);
      });
      for_each_index<Size, count, !rolled>(
          [&](int i) ISOSIMD_INLINE { wide[i] = slide_row<Size>(window, p[i], wide, wide[i]); });
    }
    if constexpr (rolled) {
      store_block<Size>(carries, window);
    } else {
      load_block<Size>(carries, window);
    }
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
