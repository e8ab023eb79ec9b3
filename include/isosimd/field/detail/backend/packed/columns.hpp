/// \file
/// A product and its Montgomery reduction in one pass over the columns, on eight lanes of IFMA. The
/// result is the high columns, which are not carried.
#pragma once

#include <isosimd/field/detail/backend/integer/limbs.hpp>
#include <isosimd/simd/detail/simd.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// One limb of both factors of each product in a sum.
template <int Terms>
struct FactorLimbs {
  IntegerVector<8> left[std::size_t{Terms}];
  IntegerVector<8> right[std::size_t{Terms}];
};

template <class P>
class PackedColumns {
  using V = IntegerVector<8>;

 public:
  static constexpr int count = unsigned_limb_count<P>(52);
  using Mod = Modulus<P, 52, count>;

  /// Prepares a factor: adds Multiple * p to a signed value to make it positive, and carries it.
  /// `next` takes the limbs in order from the lowest. IFMA ignores a limb's top twelve bits, so
  /// they are not cleared.
  template <int Multiple>
  struct Carrier {
    V carry;

    template <int I>
    ISOSIMD_INLINE V next(V limb) {
      if constexpr (offset<Multiple>[I] != 0) {
        limb = add_broadcast(limb, in_memory(offset<Multiple>)[I]);
      }
      if constexpr (I > 0) limb = limb + carry;
      if constexpr (I + 1 < count) carry = shift_right_signed(limb, 52);
      return limb;
    }
  };

  /// Computes a sum T of `Terms` products, and calls output(i, limb i) for (T + m p) / R, which is
  /// below T / R + p. factors<I>() supplies limb I of the factors. It is called in order, and for
  /// all limbs before the first output, so the result may alias a factor.
  template <int Terms, bool Squares = false, class Factors, class Output>
  ISOSIMD_INLINE static void reduced_sum(Factors factors, Output output) {
    const auto& table = in_memory(addend);
    FactorLimbs<Terms> limbs[std::size_t{count}];
    V m[std::size_t{count}];  // the Montgomery multiplier of each column
    V spill = V::splat(0);    // the high parts of the products in the column below
    V carry = V::splat(0);
    unrolled<0, (2 * count - 2) / block + 1>([&]<int Block>() ISOSIMD_INLINE {
      constexpr int first = Block * block;
      constexpr int last = std::min(first + block, 2 * count - 1);
      unrolled<first, std::min(last, count)>(
          [&]<int I>() ISOSIMD_INLINE { limbs[I] = factors.template operator()<I>(); });

      // Stage 1: this block's columns of T. A square computes each cross product once, and doubles
      // it.
      V low[std::size_t{block}];
      V high[std::size_t{block}];
      unrolled<0, block>([&]<int C>() ISOSIMD_INLINE { low[C] = high[C] = V::splat(0); });
      const auto add = [&](int c, V x, V y) ISOSIMD_INLINE {
        add_product_52(low[c - first], high[c - first], x, y);
      };
      unrolled<0, count * Terms>([&]<int Row>() ISOSIMD_INLINE {
        constexpr int i = Row / Terms;
        constexpr int t = Row % Terms;
        unrolled<std::max(first - i, Squares ? i + 1 : 0), std::min(last - i, count)>(
            [&]<int J>() ISOSIMD_INLINE { add(i + J, limbs[i].left[t], limbs[J].right[t]); });
      });
      unrolled<first, Squares ? last : first>([&]<int C>() ISOSIMD_INLINE {
        low[C - first] = low[C - first] + low[C - first];
        high[C - first] = high[C - first] + high[C - first];
        if constexpr (C % 2 == 0) add(C, limbs[C / 2].left[0], limbs[C / 2].left[0]);
      });

      // Stage 2: add the multiples of p that earlier blocks found. Each column is then complete in
      // turn. A low one yields the next multiplier and a carry, and a high one is a limb of the
      // result.
      const auto add_multiple = [&]<int I>() ISOSIMD_INLINE {
        unrolled<std::max(first - I, Mod::zero_limbs), std::min(last - I, reach)>(
            [&]<int J>() ISOSIMD_INLINE { add(I + J, m[I], V::splat(table[J])); });
      };
      unrolled<0, std::min(first, count)>(add_multiple);
      unrolled<first, last>([&]<int C>() ISOSIMD_INLINE {
        V& column = low[C - first];
        if constexpr (C > 0) column = column + spill;
        if constexpr (C > 0 && C <= count) column = column + carry;
        if constexpr (C < count) {
          m[C] =
              sparse ? column : multiply_add_52<false>(V::splat(0), column, V::splat(table[count]));
          add_multiple.template operator()<C>();
          carry = column >> 52;
        } else {
          output(C - count, column);
        }
        spill = high[C - first];
      });
    });
    output(count - 1, count == 1 ? spill + carry : spill);
  }

 private:
  static constexpr bool sparse = Mod::zero_limbs > 0;
  /// The columns in a block. Each has two accumulators, and two IFMA ports with a latency of four
  /// cycles need at least eight.
  static constexpr int block = 6;
  /// The length of p + 1 in limbs.
  static constexpr int reach = Mod::zero_limbs + Mod::nonzero_limbs;

  /// The limbs of `Modulus::addend`, followed by -1 / p.
  static constexpr auto addend = tabulated<count + 1>([](int i) {
    return i < count ? Mod::limb(Mod::template addend<sparse>, i) : Mod::minus_inverse;
  });

  /// Multiple * p, written as Multiple * (p + 1) - Multiple. The zero limbs of p + 1 then need no
  /// addition.
  template <int Multiple>
  static constexpr auto offset = tabulated<count>([](int i) {
    auto multiple = prime_successor<P>;
    scale_words(multiple, Multiple);
    return Mod::limb(multiple, i) - (i == 0 ? Multiple : 0);
  });
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
