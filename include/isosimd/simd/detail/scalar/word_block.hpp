/// \file
/// Carry chains over a block of words that stays in registers: the scalar backend's only assembly.
#pragma once

#include <isosimd/core/detail/integer/words.hpp>
#include <isosimd/core/detail/unrolled.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

using Word = std::uint64_t;

/// With blocks of this size, no assembly statement needs more than 12 registers. x86-64 has that
/// many free even at -O0 under sanitizers.
inline constexpr int max_word_block = 8;

/// Loads and stores go word by word. A vector load of words that were just stored would stall.
template <int Size>
ISOSIMD_INLINE inline void load_block(Word* block, const Word* source) {
  unrolled<0, Size>([&]<int I>() ISOSIMD_INLINE { block[I] = source[I]; });
}

template <int Size>
ISOSIMD_INLINE inline void store_block(volatile Word* destination, const Word* block) {
  unrolled<0, Size>([&]<int I>() ISOSIMD_INLINE { destination[I] = block[I]; });
}

// Each assembly statement is a macro, STATEMENT(REST, TOP), which serves every block size. REST(F)
// expands to F(j, j - 1) for each word j after the first, and TOP names the last word. The block
// is `w`, and the other operand is `y`.
// clang-format off
#define ISOSIMD_REST_1(F)
#define ISOSIMD_REST_2(F) F(1, 0)
#define ISOSIMD_REST_3(F) ISOSIMD_REST_2(F) F(2, 1)
#define ISOSIMD_REST_4(F) ISOSIMD_REST_3(F) F(3, 2)
#define ISOSIMD_REST_5(F) ISOSIMD_REST_4(F) F(4, 3)
#define ISOSIMD_REST_6(F) ISOSIMD_REST_5(F) F(5, 4)
#define ISOSIMD_REST_7(F) ISOSIMD_REST_6(F) F(6, 5)
#define ISOSIMD_REST_8(F) ISOSIMD_REST_7(F) F(7, 6)
#define ISOSIMD_FOR_SIZE(STATEMENT)                            \
  if constexpr (Size == 1) STATEMENT(ISOSIMD_REST_1, "%[w0]"); \
  if constexpr (Size == 2) STATEMENT(ISOSIMD_REST_2, "%[w1]"); \
  if constexpr (Size == 3) STATEMENT(ISOSIMD_REST_3, "%[w2]"); \
  if constexpr (Size == 4) STATEMENT(ISOSIMD_REST_4, "%[w3]"); \
  if constexpr (Size == 5) STATEMENT(ISOSIMD_REST_5, "%[w4]"); \
  if constexpr (Size == 6) STATEMENT(ISOSIMD_REST_6, "%[w5]"); \
  if constexpr (Size == 7) STATEMENT(ISOSIMD_REST_7, "%[w6]"); \
  if constexpr (Size == 8) STATEMENT(ISOSIMD_REST_8, "%[w7]")
#define ISOSIMD_W(j, i) , [w##j] "+&r"(w[j])
#define ISOSIMD_CHAIN(REST, BEFORE, STEP, AFTER)     \
  asm(BEFORE STEP(0, ) REST(STEP) AFTER              \
      : [c] "+&r"(c) ISOSIMD_W(0, ) REST(ISOSIMD_W)  \
      : ISOSIMD_Y(REST) : ISOSIMD_CLOBBERS)

#if defined(__x86_64__)
#define ISOSIMD_Y(REST) [y] "r"(y)
#define ISOSIMD_CLOBBERS "cc", "memory"
#define ISOSIMD_ADC(j, i) "adc 8*" #j "(%[y]), %[w" #j "]\n\t"
#define ISOSIMD_SBB(j, i) "sbb 8*" #j "(%[y]), %[w" #j "]\n\t"
#define ISOSIMD_MOVE(j, i) "cmovnz 8*" #j "(%[y]), %[w" #j "]\n\t"
#define ISOSIMD_ADD(REST, TOP) ISOSIMD_CHAIN(REST, "neg %[c]\n\t", ISOSIMD_ADC, "sbb %[c], %[c]")
#define ISOSIMD_SUBTRACT(REST, TOP) ISOSIMD_CHAIN(REST, "neg %[c]\n\t", ISOSIMD_SBB, "sbb %[c], %[c]")
#define ISOSIMD_ASSIGN(REST, TOP) ISOSIMD_CHAIN(REST, "test %[c], %[c]\n\t", ISOSIMD_MOVE, "")
#if defined(__BMI2__) && defined(__ADX__)
// The high word of each product goes to the register that has just been added to the one below.
#define ISOSIMD_MULX(j, i)                      \
  "adox %[w" #j "], %[w" #i "]\n\t"             \
  "mulx 8*" #j "(%[y]), %[t], %[w" #j "]\n\t"   \
  "adcx %[t], %[w" #i "]\n\t"
#define ISOSIMD_ROW(REST, TOP)                                             \
  asm("xor %k[t], %k[t]\n\tadox %[w0], %[low]\n\t"                         \
      "mulx (%[y]), %[t], %[w0]\n\tadcx %[t], %[low]\n\t"                  \
      REST(ISOSIMD_MULX)                                                   \
      "mov $0, %k[t]\n\tadox %[t], " TOP "\n\tadcx %[t], " TOP             \
      : [low] "+&r"(addend), [t] "=&r"(t) ISOSIMD_W(0, ) REST(ISOSIMD_W)   \
      : "d"(x), ISOSIMD_Y(REST) : ISOSIMD_CLOBBERS)
#endif

#elif defined(__aarch64__)
#define ISOSIMD_Y_WORD(j, i) , [y##j] "r"(y[j])
#define ISOSIMD_Y(REST) [y0] "r"(y[0]) REST(ISOSIMD_Y_WORD)
#define ISOSIMD_CLOBBERS "cc"
#define ISOSIMD_ADC(j, i) "adcs %[w" #j "], %[w" #j "], %[y" #j "]\n\t"
#define ISOSIMD_SBB(j, i) "sbcs %[w" #j "], %[w" #j "], %[y" #j "]\n\t"
#define ISOSIMD_MOVE(j, i) "csel %[w" #j "], %[y" #j "], %[w" #j "], ne\n\t"
#define ISOSIMD_ADD(REST, TOP) ISOSIMD_CHAIN(REST, "cmp %[c], #1\n\t", ISOSIMD_ADC, "csetm %[c], cs")
#define ISOSIMD_SUBTRACT(REST, TOP) ISOSIMD_CHAIN(REST, "cmp xzr, %[c]\n\t", ISOSIMD_SBB, "csetm %[c], cc")
#define ISOSIMD_ASSIGN(REST, TOP) ISOSIMD_CHAIN(REST, "cmp %[c], #0\n\t", ISOSIMD_MOVE, "")
// The first pass adds the products' low words and moves the block down by one word. The second
// adds the addend and the products' high words.
#define ISOSIMD_MUL(j, i) "mul %[t], %[x], %[y" #j "]\n\tadcs %[w" #i "], %[w" #j "], %[t]\n\t"
#define ISOSIMD_UMULH(j, i) "umulh %[t], %[x], %[y" #j "]\n\tadcs %[w" #j "], %[w" #j "], %[t]\n\t"
#define ISOSIMD_ROW(REST, TOP)                                             \
  asm("mul %[t], %[x], %[y0]\n\tadds %[low], %[w0], %[t]\n\t"              \
      REST(ISOSIMD_MUL)                                                    \
      "adc " TOP ", xzr, xzr\n\tadds %[low], %[low], %x[addend]\n\t"       \
      ISOSIMD_UMULH(0, ) REST(ISOSIMD_UMULH)                               \
      : [low] "=&r"(addend), [t] "=&r"(t) ISOSIMD_W(0, ) REST(ISOSIMD_W)   \
      : [x] "r"(x), [addend] "rZ"(addend), ISOSIMD_Y(REST) : ISOSIMD_CLOBBERS)
#endif
// clang-format on

/// w += y + carry. A carry is all ones or zero.
template <int Size>
ISOSIMD_INLINE inline Word add_block(Word* w, const Word* y, Word c) {
#ifdef ISOSIMD_ADD
  ISOSIMD_FOR_SIZE(ISOSIMD_ADD);
#else
  for (int i = 0; i < Size; ++i) {
    const DoubleWord total = DoubleWord{w[i]} + y[i] + (c & 1);
    w[i] = static_cast<Word>(total);
    c = 0 - static_cast<Word>(total >> 64);
  }
#endif
  return c;
}

/// w -= y + borrow. A borrow is all ones or zero.
template <int Size>
ISOSIMD_INLINE inline Word subtract_block(Word* w, const Word* y, Word c) {
#ifdef ISOSIMD_SUBTRACT
  ISOSIMD_FOR_SIZE(ISOSIMD_SUBTRACT);
#else
  for (int i = 0; i < Size; ++i) {
    const DoubleWord total = DoubleWord{w[i]} - y[i] - (c & 1);
    w[i] = static_cast<Word>(total);
    c = static_cast<Word>(total >> 64);
  }
#endif
  return c;
}

/// w = y if the mask c is set.
template <int Size>
ISOSIMD_INLINE inline void assign_block_if(Word* w, const Word* y, Word c) {
#ifdef ISOSIMD_ASSIGN
  ISOSIMD_FOR_SIZE(ISOSIMD_ASSIGN);
#else
  for (int i = 0; i < Size; ++i) w[i] = choose(c, y[i], w[i]);
#endif
}

/// One row of a schoolbook product: w + x * y + addend, which fits in Size + 1 words. Returns the
/// lowest word and leaves the others in w, ready for the next row.
template <int Size>
ISOSIMD_INLINE inline Word slide_row(Word* w, Word x, const Word* y, Word addend = 0) {
#ifdef ISOSIMD_ROW
  Word t;
  ISOSIMD_FOR_SIZE(ISOSIMD_ROW);
#else
  Word carry = addend;
  unrolled<0, Size>([&]<int I>() ISOSIMD_INLINE {
    const DoubleWord total = DoubleWord{x} * y[I] + w[I] + carry;
    (I == 0 ? addend : w[I == 0 ? 0 : I - 1]) = static_cast<Word>(total);
    carry = static_cast<Word>(total >> 64);
  });
  w[Size - 1] = carry;
#endif
  return addend;
}

/// wide = 2 * wide + the sum of x[i]^2 * 2^(128 i), which must fit in 2 * Size words.
template <int Size>
ISOSIMD_INLINE inline void double_and_add_squares(Word* wide, const Word* x) {
#if defined(__x86_64__) && defined(ISOSIMD_ROW)
  Word low;
  Word high;
  Word t;
  asm volatile(
      "xor %k[t], %k[t]\n\t.set .Lisosimd_at, 0\n\t.rept %c[size]\n\t"
      "mov .Lisosimd_at(%[x]), %%rdx\n\tmulx %%rdx, %[low], %[high]\n\t"
      "mov 2*.Lisosimd_at(%[wide]), %[t]\n\tadcx %[t], %[t]\n\tadox %[low], %[t]\n\t"
      "mov %[t], 2*.Lisosimd_at(%[wide])\n\t"
      "mov 8+2*.Lisosimd_at(%[wide]), %[t]\n\tadcx %[t], %[t]\n\tadox %[high], %[t]\n\t"
      "mov %[t], 8+2*.Lisosimd_at(%[wide])\n\t"
      ".set .Lisosimd_at, .Lisosimd_at+8\n\t.endr"
      : [low] "=&r"(low), [high] "=&r"(high), [t] "=&r"(t)
      : [wide] "r"(wide), [x] "r"(x), [size] "n"(Size)
      : "rdx", "cc", "memory");
#else
  Word carry = 0;
  Word below = 0;
  unrolled<0, (Size + 3) / 4>([&]<int Block>() ISOSIMD_INLINE {
    constexpr int size = 2 * std::min(4, Size - 4 * Block);
    Word doubled[std::size_t{size}];
    Word squares[std::size_t{size}];
    unrolled<0, size>([&]<int I>() ISOSIMD_INLINE {
      const Word word = wide[8 * Block + I];
      const Word root = x[4 * Block + I / 2];
      doubled[I] = (word << 1) | (std::exchange(below, word) >> 63);
      squares[I] = static_cast<Word>((DoubleWord{root} * root) >> (I % 2 * 64));
    });
    carry = add_block<size>(doubled, squares, carry);
    store_block<size>(wide + 8 * Block, doubled);
  });
#endif
}

#undef ISOSIMD_REST_1
#undef ISOSIMD_REST_2
#undef ISOSIMD_REST_3
#undef ISOSIMD_REST_4
#undef ISOSIMD_REST_5
#undef ISOSIMD_REST_6
#undef ISOSIMD_REST_7
#undef ISOSIMD_REST_8
#undef ISOSIMD_FOR_SIZE
#undef ISOSIMD_W
#undef ISOSIMD_CHAIN
#undef ISOSIMD_Y
#undef ISOSIMD_CLOBBERS
#undef ISOSIMD_ADC
#undef ISOSIMD_SBB
#undef ISOSIMD_MOVE
#undef ISOSIMD_ADD
#undef ISOSIMD_SUBTRACT
#undef ISOSIMD_ASSIGN
#undef ISOSIMD_MULX
#undef ISOSIMD_ROW
#undef ISOSIMD_Y_WORD
#undef ISOSIMD_MUL
#undef ISOSIMD_UMULH

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
