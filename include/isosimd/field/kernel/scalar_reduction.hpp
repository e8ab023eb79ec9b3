/// \file
/// Montgomery reductions in full words. Each takes T < p * R, overwrites it, and gives T / R mod p.
#pragma once

#include <algorithm>
#include <cstddef>
#include <isosimd/field/constants.hpp>
#include <isosimd/field/kernel/karatsuba_shape.hpp>
#include <isosimd/field/kernel/word_arithmetic.hpp>
#include <isosimd/field/policies.hpp>
#include <isosimd/simd/barrier.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// p's words, read from memory: building them from immediates takes more instructions.
template <class P>
ISOSIMD_INLINE inline const Word* prime_words() {
  return in_memory(P::value).data();
}

template <class P, class Policy>
struct ScalarReduction {
  static constexpr bool fits = false;
};

template <class P>
struct ScalarReduction<P, WordByWordReduction> {
 private:
  static constexpr int count = static_cast<int>(P::value.size());
  static constexpr int zeros = std::min(low_ones<P> / 64, count - 1);
  static constexpr int rest = count - zeros;

  /// p + 1 without its zero words. A prime of whole words is never all ones.
  static constexpr auto successor = [] {
    auto words = P::value;
    scale_words(words, 1, 1);
    return resized<std::size_t{rest}>(shifted_right(words, 64 * zeros));
  }();

 public:
  static constexpr bool fits = true;

  ISOSIMD_INLINE static void reduce(Word* result, Word* wide) {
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
  /// -1 / p is 1, so each word is its own multiplier, and one window covers p + 1.
  ISOSIMD_INLINE static void add_multiple_of_successor(Word* carries, Word* wide) {
    const Word* const factor = in_memory(successor).data();
    unrolled<0, count>([&]<int I>() ISOSIMD_INLINE { carries[I] = 0; });
    unrolled<0, count>([&]<int I>() ISOSIMD_INLINE {
      wide[zeros + I] = slide_row<rest>(carries + zeros, wide[I], factor, wide[zeros + I]);
    });
  }

  /// Adds the multiple of p that clears `Size` words, but leaves its top `Size` words in `carries`.
  /// The low words of p give the multipliers, which then serve as the strip for the others.
  template <int Size>
  ISOSIMD_INLINE static void clear_block(Word* carries, Word* wide) {
    constexpr bool rolled = count > max_word_block;
    Word window[std::size_t{Size}]{};
    if constexpr (zeros >= Size) {
      const Word* const factor = in_memory(successor).data();
      for_each_word<zeros, count, rolled>([&](int i) ISOSIMD_INLINE {
        wide[i] = slide_row<Size>(window, factor[i - zeros], wide, wide[i]);
      });
    } else {
      const Word* const p = prime_words<P>();
      load_block<Size>(window, wide);
      for_each_word<0, Size, rolled>([&](int i) ISOSIMD_INLINE {
        const Word multiplier = window[0] * minus_prime_inverse<P>;
        if constexpr (rolled) wide[i] = multiplier;
        slide_row<Size>(window, multiplier, p);
      });
      for_each_word<Size, count, rolled>(
          [&](int i) ISOSIMD_INLINE { wide[i] = slide_row<Size>(window, p[i], wide, wide[i]); });
    }
    if constexpr (rolled) {
      store_block<Size>(carries, window);
    } else {
      load_block<Size>(carries, window);
    }
  }
};

template <class P>
struct ScalarReduction<P, KaratsubaReduction> {
 private:
  static constexpr int count = static_cast<int>(P::value.size());
  using Shape = KaratsubaShape<P, 64, count>;
  static constexpr int half = Shape::half;
  static constexpr int low = (half + 1) / 2;  ///< words in the longer half of a factor
  static constexpr int high = half - low;
  using Quarter = Words<std::size_t{low}>;

  /// The halves of F, and their difference as a size and a sign.
  struct Factor {
    Quarter lower;
    Quarter upper;
    Quarter distance;
    bool negative;
  };

  static constexpr Factor factor = [] {
    const auto lower = resized<std::size_t{low}>(Shape::factor);
    const auto upper = resized<std::size_t{low}>(shifted_right(Shape::factor, 64 * low));
    const bool negative = words_less_mask(lower, upper) != 0;
    Quarter distance = negative ? upper : lower;
    subtract_words(distance, negative ? lower : upper);
    return Factor{lower, upper, distance, negative};
  }();

 public:
  static constexpr bool fits = Shape::balanced && Shape::excess == 0 && P::bits < 64 * count;

  ISOSIMD_INLINE static void reduce(Word* result, Word* wide) {
    // The first sum cannot overflow, as p < R / 2. The second is split at R, to be reduced there.
    constexpr int first = Shape::offset;
    constexpr int second = half + Shape::offset;
    Word multiple[std::size_t{2 * count}];
    clearing_multiple<half, 2 * count - first>(multiple, wide);
    sum_words<2 * count - first>(wide + first, wide + first, multiple);
    clearing_multiple<count - half, 2 * count - second>(multiple, wide + half);
    constexpr int below = std::max(0, count - second);
    const Word carry = sum_words<below>(wide + second, wide + second, multiple);
    if constexpr (second > count) {
      Word aligned[std::size_t{count}]{};
      load_block<2 * count - second>(aligned + (second - count), multiple);
      sum_words_modulo<count>(result, aligned, wide + count, prime_words<P>());
    } else {
      sum_words_modulo<count>(result, multiple + below, wide + count, prime_words<P>(), carry);
    }
  }

 private:
  /// `Length` words of Q * F * 2^shift, for the Q that clears `Size` words of t.
  template <int Size, int Length>
  ISOSIMD_INLINE static void clearing_multiple(Word* multiple, const Word* t) {
    Word q[std::size_t{2 * low}]{};
    load_block<Size>(q, t);
    if constexpr (Shape::offset < Size) q[Size - 1] += (t[0] * Shape::factor[0]) << Shape::shift;
    Word product[std::size_t{4 * low}];
    times_factor(product, q);
    unrolled<0, Length>([&]<int I>() ISOSIMD_INLINE {
      multiple[I] = 0;
      if constexpr (I < 2 * half) multiple[I] = product[I] << Shape::shift;
      if constexpr (I > 0 && I <= 2 * half && Shape::shift > 0) {
        multiple[I] |= product[I - 1] >> (64 - Shape::shift);
      }
    });
  }

  /// Karatsuba's method with differences, which need no extra bit: the middle term is
  /// q0 * f0 + q1 * f1 - (q0 - q1)(f0 - f1).
  ISOSIMD_INLINE static void times_factor(Word* product, const Word* q) {
    const Factor& f = in_memory(factor);
    multiply_words<low, low>(product, q, f.lower.data());
    multiply_words<high, high>(product + 2 * low, q + low, f.upper.data());
    unrolled<2 * half, 4 * low>([&]<int I>() ISOSIMD_INLINE { product[I] = 0; });

    Word distance[std::size_t{low}];
    Word opposite[std::size_t{low}];
    sum_words<low, true>(opposite, q + low, q);
    const Word negative = sum_words<low, true>(distance, q, q + low);
    select_words<low>(distance, negative, opposite, distance);
    Word cross[std::size_t{2 * low}];
    multiply_words<low, low>(cross, distance, f.distance.data());

    const Word subtracts = factor.negative ? negative : ~negative;
    unrolled<0, 2 * low>([&]<int I>() ISOSIMD_INLINE { cross[I] = opaque(cross[I] ^ subtracts); });
    Word middle[std::size_t{3 * low}]{};
    Word top = subtracts - sum_words<2 * low>(middle, product, product + 2 * low);
    top -= sum_words<2 * low>(middle, middle, cross, subtracts);
    middle[2 * low] = top;
    sum_words<2 * half - low>(product + low, product + low, middle);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
