/// \file
/// The Karatsuba reduction for p = 2^l * F - 1, in 64-bit words.
#pragma once

#include <isosimd/field/detail/backend/common/karatsuba_shape.hpp>
#include <isosimd/field/detail/backend/scalar/product.hpp>

#include <algorithm>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The algorithm of `KaratsubaShape`. Computes T / R modulo p for T < p * R, and overwrites T.
template <class P>
class ScalarKaratsuba {
  static constexpr int count = WordModulus<P>::count;
  using Shape = KaratsubaShape<P, 64, count>;
  static constexpr int half = Shape::half;
  static constexpr int low = (half + 1) / 2;  ///< the words in a factor's low part
  static constexpr int high = half - low;
  using Part = Words<std::size_t{low}>;

  /// The low and high parts of F, and their difference as an absolute value and a sign.
  struct Factor {
    Part lower;
    Part upper;
    Part distance;
    bool negative;
  };

  static constexpr Factor factor = [] {
    const auto lower = resized<std::size_t{low}>(Shape::factor);
    const auto upper = resized<std::size_t{low}>(shifted_right(Shape::factor, 64 * low));
    const bool negative = words_less_mask(lower, upper) != 0;
    Part distance = negative ? upper : lower;
    subtract_words(distance, negative ? lower : upper);
    return Factor{lower, upper, distance, negative};
  }();

 public:
  static constexpr bool fits = Shape::balanced && Shape::excess == 0 && P::bits < 64 * count;

  static constexpr int terms = count;

  ISOSIMD_NOINLINE static void reduce(Residue<P>& reduced,
                                      typename ScalarProduct<P>::Wide& columns) {
    Word* const result = reduced.data();
    Word* const wide = columns.data();
    // The first step's sum stays below R^2, since p < R / 2. The second step's is added in two
    // pieces: the words below R only for their carry, and the words from R on modulo p.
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
  /// Writes `Length` words of Q * F * 2^shift, for the Q that clears the low `Size` words of t.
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
        multiple[I] |= product[I - 1] >> 1 >> (63 - Shape::shift);
      }
    });
  }

  /// Computes q * F by the subtractive form of Karatsuba's method, which needs no extra bit. The
  /// middle term is q0 * f0 + q1 * f1 - (q0 - q1)(f0 - f1). Its sign is applied by mask.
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
