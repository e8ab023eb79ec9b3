/// \file
/// Sums and differences of multi-word numbers, one block of registers at a time.
#pragma once

#include <isosimd/simd/detail/scalar/word_block.hpp>

#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Calls body<Begin, Size>() for blocks of about equal size that cover [Begin, End), in order.
template <int End, int Begin = 0, class Body>
ISOSIMD_INLINE inline void for_each_word_block(Body body) {
  if constexpr (Begin < End) {
    constexpr int size = even_block_size(End - Begin, max_word_block);
    body.template operator()<Begin, size>();
    for_each_word_block<End, Begin + size>(body);
  }
}

/// result = x + y + carry, or x - y - carry. A carry is all ones or zero.
template <int Count, bool Subtracts = false>
ISOSIMD_INLINE inline Word sum_words(Word* result, const Word* x, const Word* y, Word carry = 0) {
  for_each_word_block<Count>([&]<int Begin, int Size>() ISOSIMD_INLINE {
    Word block[std::size_t{Size}];
    load_block<Size>(block, x + Begin);
    if constexpr (Subtracts) {
      carry = subtract_block<Size>(block, y + Begin, carry);
    } else {
      carry = add_block<Size>(block, y + Begin, carry);
    }
    store_block<Size>(result + Begin, block);
  });
  return carry;
}

template <int Count>
ISOSIMD_INLINE inline void select_words(Word* result, Word mask, const Word* if_set,
                                        const Word* if_clear) {
  for_each_word_block<Count>([&]<int Begin, int Size>() ISOSIMD_INLINE {
    Word block[std::size_t{Size}];
    load_block<Size>(block, if_clear + Begin);
    assign_block_if<Size>(block, if_set + Begin, mask);
    store_block<Size>(result + Begin, block);
  });
}

/// result = x + y - p if that is not negative, and else x + y. Or, if `Subtracts`, x - y if that is
/// not negative, and else x - y + p. `carry` is all ones or zero.
template <int Count, bool Subtracts = false>
ISOSIMD_INLINE inline void sum_words_modulo(Word* result, const Word* x, const Word* y,
                                            const Word* p, Word carry = 0) {
  const auto uncorrected = [](Word first, Word second)
                               ISOSIMD_INLINE { return Subtracts ? ~first : second & ~first; };
  if constexpr (Count <= max_word_block) {
    Word block[std::size_t{Count}];
    load_block<Count>(block, x);
    carry = Subtracts ? subtract_block<Count>(block, y, carry) : add_block<Count>(block, y, carry);
    store_block<Count>(result, block);
    const Word second =
        Subtracts ? add_block<Count>(block, p, 0) : subtract_block<Count>(block, p, 0);
    assign_block_if<Count>(block, result, uncorrected(carry, second));
    store_block<Count>(result, block);
  } else {
    Word corrected[std::size_t{Count}];
    carry = sum_words<Count, Subtracts>(result, x, y, carry);
    const Word keep = uncorrected(carry, sum_words<Count, !Subtracts>(corrected, result, p));
    select_words<Count>(result, keep, result, corrected);
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
