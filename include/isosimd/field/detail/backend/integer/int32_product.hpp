/// \file
/// Double-length products on the 32-bit multiplier. Karatsuba's method splits them into blocks
/// whose columns fit in registers.
#pragma once

#include <isosimd/field/detail/backend/integer/costs.hpp>
#include <isosimd/field/detail/backend/integer/int32.hpp>
#include <isosimd/field/detail/backend/integer/karatsuba.hpp>
#include <isosimd/field/detail/backend/integer/limbs.hpp>
#include <isosimd/simd/detail/simd.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The most limbs of a block. Of 16 registers, 12 hold columns, and the rest a factor, two products
/// and a carry.
inline constexpr int max_int32_block = 12;

/// The most limbs of a product that is unrolled completely. Longer ones use `KaratsubaLevel`.
inline constexpr int max_int32_unrolled = 32;

/// How many times Karatsuba's method splits an operand of this size.
constexpr int karatsuba_levels(int size) {
  return size <= max_int32_block ? 0 : 1 + karatsuba_levels((size + 1) / 2);
}

/// The products depend only on the lane count and the length, so primes of one length share the
/// code.
template <int Lanes>
class Int32Blocks {
 public:
  using V = IntegerVector<Lanes>;
  using Slot = typename V::Slot;
  static constexpr int spill = 0;

  template <int Size, bool Square>
    requires(Size > max_int32_unrolled)
  ISOSIMD_NOINLINE static void columns(Slot* product, const Slot* a, const Slot* b) {
    KaratsubaLevel<Int32Blocks, Size>::template multiply<Square>(product, a, b);
  }

  /// Writes the 2 * Size - 1 columns of a * b. A square ignores b.
  ///
  /// This is the method of `KaratsubaLevel`, but it combines each column as soon as a block yields
  /// it. Intermediate values may wrap modulo 2^64. Each level adds one bit to the limbs, which must
  /// stay below 2^32.
  template <int Size, bool Square, bool Splits = (Size > max_int32_block)>
    requires(Size <= max_int32_unrolled)
  ISOSIMD_NOINLINE static void columns(Slot* product, const Slot* a, const Slot* b) {
    NearSlots<Slot, 2 * Size - 1> lower(product);
    const auto store = [&](int c, V column) ISOSIMD_INLINE { lower[c] = column; };
    if constexpr (!Splits) {
      for_each_column<Size, Square>(a, b, store);
    } else {
      constexpr int split = (Size + 1) / 2;
      constexpr int upper_columns = 2 * (Size - split) - 1;
      const auto middle = [&](int c) ISOSIMD_INLINE -> Slot& { return lower[split + c]; };
      const auto upper = [&](int c) ISOSIMD_INLINE -> Slot& { return lower[2 * split + c]; };

      Limbs<V, split> storage[2];
      auto& sums = in_memory(storage);
      add_parts<Size>(sums[0].slot, a);
      if constexpr (!Square) add_parts<Size>(sums[1].slot, b);

      // Store L. Then store H, less the columns of L that overlap it. M completes the middle.
      for_each_column<split, Square>(a, b, store);
      for_each_column<Size - split, Square>(
          a + split, b + split, [&](int c, V column) ISOSIMD_INLINE {
            upper(c) = c < split - 1 ? column - middle(c) : column;
          });
      for_each_column<split, Square>(
          sums[0].slot, sums[1].slot, [&](int c, V column) ISOSIMD_INLINE {
            const V total = c < split ? column - lower[c] : column + middle(c);
            middle(c) = c < upper_columns ? total - upper(c) : total;
          });
    }
  }

 private:
  /// Calls output(c, column c of a * b) for c in [0, 2 * Size - 1), in order.
  template <int Size, bool Square, class Output>
  ISOSIMD_INLINE static void for_each_column(const Slot* a, const Slot* b, Output output) {
    forget_loads();
    if constexpr (Size > max_int32_block) {
      Limbs<V, 2 * Size - 1> product;
      columns<Size, Square>(product.slot, a, b);
      unrolled<0, 2 * Size - 1>([&]<int C>() ISOSIMD_INLINE { output(C, product[C]); });
    } else if constexpr (Square) {
      square_block<Size>(a, output);
    } else {
      multiply_block<Size>(a, b, output);
    }
  }

  /// Operand scanning with a ring of accumulators. Accumulator c holds column c until row c
  /// completes it, and then column c + Size. So every row has Size products, and no port idles at
  /// either end. For Size = 3, the rows add to these columns:
  ///
  ///     accumulator   0  1  2
  ///     row a0        0  1  2     column 0 is complete
  ///     row a1        3  1  2     column 1 is complete
  ///     row a2        3  4  2     columns 2, 3 and 4 are complete
  ///
  /// On AVX2 the loads are the bottleneck, so the spare registers hold the first limbs of b.
  template <int Size, class Output>
  ISOSIMD_INLINE static void multiply_block(const Slot* a, const Slot* b, Output output) {
    V sums[std::size_t{Size}];
    NearSlots<const Slot, Size> x(a);
    NearSlots<const Slot, Size> y(b);
    constexpr int in_registers =
        has_register(4) && vector_registers == 16 && V::parts == 1 ? std::min(Size, 14 - Size) : 0;
    V held[std::size_t{Size}];
    unrolled<0, in_registers>([&]<int J>() ISOSIMD_INLINE { held[J] = pinned(V(y[J])); });
    unrolled<0, Size>([&]<int I>() ISOSIMD_INLINE {
      const V multiplier = x[I];
      unrolled<0, Size>([&]<int J>() ISOSIMD_INLINE {
        V& sum = sums[(I + J) % Size];
        constexpr bool starts = I == 0 || J == Size - 1;
        if constexpr (J < in_registers && starts) {
          sum = pinned(multiply_narrow(multiplier, held[J]));
        } else if constexpr (J < in_registers) {
          add_product_32(sum, multiplier, held[J]);
        } else if constexpr (starts) {
          sum = first_product_32(multiplier, y[J]);
        } else {
          add_product_32(sum, multiplier, y[J]);
        }
      });
      output(I, sums[I]);
    });
    unrolled<0, Size - 1>([&]<int C>() ISOSIMD_INLINE { output(C + Size, sums[C]); });
  }

  /// Product scanning, with all of a in registers. Cross products are computed once and doubled.
  template <int Size, class Output>
  ISOSIMD_INLINE static void square_block(const Slot* a, Output output) {
    V limbs[std::size_t{Size}];
    unrolled<0, Size>([&]<int I>() ISOSIMD_INLINE { limbs[I] = pinned(V(a[I])); });
    unrolled<0, 2 * Size - 1>([&]<int C>() ISOSIMD_INLINE {
      constexpr int first = std::max(0, C - Size + 1);
      V sum = pinned(multiply_narrow(limbs[first], limbs[C - first]));
      if constexpr (2 * first < C) {
        unrolled<first + 1, (C + 1) / 2>(
            [&]<int I>() ISOSIMD_INLINE { add_product_32(sum, limbs[I], limbs[C - I]); });
        sum = sum + sum;
        if constexpr (C % 2 == 0) add_product_32(sum, limbs[C / 2], limbs[C / 2]);
      }
      output(C, sum);
    });
  }

  /// Adds the high part of x to its low part, which is a limb longer when Size is odd.
  template <int Size>
  ISOSIMD_INLINE static void add_parts(Slot* sum, const Slot* x) {
    constexpr int split = (Size + 1) / 2;
    NearSlots<Slot, split> sums(sum);
    NearSlots<const Slot, split> low(x);
    NearSlots<const Slot, split> high(x + split);
    unrolled<0, Size - split>([&]<int I>() ISOSIMD_INLINE { sums[I] = low[I] + high[I]; });
    if constexpr (Size % 2 == 1) sum[split - 1] = x[split - 1];
  }
};

template <class P>
constexpr int int32_limb_count(int width) {
  return unsigned_limb_count<P>(width, 3);
}

/// A column holds 2^(64 - 2 * width) products of carried limbs. The reduction takes
/// `reduction_terms` of them, a carry takes one, and each unit of weight takes `count`. A factor
/// has 32 - width spare bits, of which each level of Karatsuba's method takes one.
template <class P>
constexpr Limits int32_limits(int width, int reduction_terms) {
  const int count = int32_limb_count<P>(width);
  const std::int64_t room = (std::int64_t{1} << (64 - 2 * width)) - 1 - reduction_terms;
  return unsigned_limits<P>(width, count, (1 << (32 - width)) >> karatsuba_levels(count),
                            static_cast<int>(std::min<std::int64_t>(room / count, 1 << 16)));
}

/// Below 22 bits, a carry of 64 - width bits would exceed a limb product, for which it is counted.
template <class P>
constexpr bool int32_radix_fits(int width) {
  if (width < 22 || width > 30) return false;
  const Limits limits = int32_limits<P>(width, int32_limb_count<P>(width));
  return limits.operand_weight >= 1 && limits.weight_products >= 1;
}

/// The product schedule for one element per lane.
template <int Lanes, int Width, int Count, class V = IntegerVector<Lanes>>
struct Int32Product
    : SumsByAddition<Int32Product<Lanes, Width, Count>, Limbs<V, 2 * Count - 1>, Limbs<V, Count>> {
  using Multiplier = Int32Multiplier<Lanes, Width>;
  using Blocks = Int32Blocks<Lanes>;
  using Wide = Limbs<V, 2 * Count - 1>;
  static constexpr bool has_square = true;
  static constexpr Costs costs{int32_velu_rows};

  template <class Mod>
  static constexpr Limits limits(int terms) {
    return int32_limits<typename Mod::Prime>(Width, terms);
  }

  template <bool Square>
  static void multiply(Wide& wide, const Limbs<V, Count>& x, const Limbs<V, Count>& y) {
    Blocks::template columns<Count, Square>(wide.slot, x.slot, y.slot);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
