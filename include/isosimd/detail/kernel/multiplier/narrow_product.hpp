/// \file
/// Double-length products on a 32 x 32-bit multiplier: Karatsuba over blocks that fit in registers.
#pragma once

#include <isosimd/detail/kernel/limbs/unsigned.hpp>
#include <isosimd/detail/kernel/multiplier/karatsuba.hpp>
#include <isosimd/detail/kernel/multiplier/narrow.hpp>
#include <isosimd/detail/simd/simd.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The most columns held in registers at once: 12 sums, a multiplier, two products and a carry.
inline constexpr int max_narrow_block = 12;

/// The longest operand whose product is straight-line code, with Karatsuba's sums in the blocks.
inline constexpr int max_narrow_unrolled = 32;

/// How many times Karatsuba's method splits an operand of this size.
constexpr int karatsuba_levels(int size) {
  return size <= max_narrow_block ? 0 : 1 + karatsuba_levels((size + 1) / 2);
}

/// Depends on the lane count alone, so primes share the code.
template <int Lanes>
class NarrowBlocks {
 public:
  using V = IntegerVector<Lanes>;
  using Slot = typename V::Slot;
  static constexpr int spill = 0;

  template <int Size, bool Square>
    requires(Size > max_narrow_unrolled)
  ISOSIMD_NOINLINE static void columns(Slot* product, const Slot* a, const Slot* b) {
    KaratsubaLevel<NarrowBlocks, Size>::template multiply<Square>(product, a, b);
  }

  /// Writes the 2 * Size - 1 columns of a * b. A square ignores b.
  ///
  /// a * b = L + (M - L - H)X + HX^2, where L, H and M are the products of the lower halves, the
  /// upper halves and the sums of halves. The coefficients of X and X^2 both need (lower half of
  /// H) - (upper half of L), so it is computed once. Intermediate values may wrap modulo 2^64.
  /// Each level adds one bit to the limbs, which must stay below 2^32.
  template <int Size, bool Square, bool Splits = (Size > max_narrow_block)>
    requires(Size <= max_narrow_unrolled)
  ISOSIMD_NOINLINE static void columns(Slot* product, const Slot* a, const Slot* b) {
    NearSlots<Slot, 2 * Size - 1> lower(product);
    const auto store = [&](int c, V column) ISOSIMD_INLINE { lower[c] = column; };
    if constexpr (!Splits) {
      for_each_column<Size, Square>(a, b, store);
    } else {
      constexpr int half = (Size + 1) / 2;
      constexpr int upper_columns = 2 * (Size - half) - 1;
      const auto middle = [&](int c) ISOSIMD_INLINE -> Slot& { return lower[half + c]; };
      const auto upper = [&](int c) ISOSIMD_INLINE -> Slot& { return lower[2 * half + c]; };

      Limbs<V, half> storage[2];
      auto& sums = in_memory(storage);
      add_halves<Size>(sums[0].slot, a);
      if constexpr (!Square) add_halves<Size>(sums[1].slot, b);

      for_each_column<half, Square>(a, b, store);
      for_each_column<Size - half, Square>(a + half, b + half, [&](int c, V column) ISOSIMD_INLINE {
        upper(c) = c < half - 1 ? column - middle(c) : column;
      });
      for_each_column<half, Square>(
          sums[0].slot, sums[1].slot, [&](int c, V column) ISOSIMD_INLINE {
            const V total = c < half ? column - lower[c] : column + middle(c);
            middle(c) = c < upper_columns ? total - upper(c) : total;
          });
    }
  }

 private:
  /// Calls output(c, column c of a * b) for c in [0, 2 * Size - 1), in order.
  template <int Size, bool Square, class Output>
  ISOSIMD_INLINE static void for_each_column(const Slot* a, const Slot* b, Output output) {
    forget_loads();
    if constexpr (Size > max_narrow_block) {
      Limbs<V, 2 * Size - 1> product;
      columns<Size, Square>(product.slot, a, b);
      unrolled<0, 2 * Size - 1>([&]<int C>() ISOSIMD_INLINE { output(C, product[C]); });
    } else if constexpr (Square) {
      square_block<Size>(a, output);
    } else {
      multiply_block<Size>(a, b, output);
    }
  }

  /// Cyclic scan. An accumulator serves column c up to row c and column c + Size after it, so
  /// every row is full: there are no ramps with idle ports. On AVX2 a load for each product is
  /// the bottleneck, so the registers that the sums leave hold the first limbs of b.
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

  /// Column scan, with all of a in registers.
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

  /// Adds the upper half of x to the lower half, which is the longer one when Size is odd.
  template <int Size>
  ISOSIMD_INLINE static void add_halves(Slot* sum, const Slot* x) {
    constexpr int half = (Size + 1) / 2;
    NearSlots<Slot, half> sums(sum);
    NearSlots<const Slot, half> low(x);
    NearSlots<const Slot, half> high(x + half);
    unrolled<0, Size - half>([&]<int I>() ISOSIMD_INLINE { sums[I] = low[I] + high[I]; });
    if constexpr (Size % 2 == 1) sum[half - 1] = x[half - 1];
  }
};

template <class P>
constexpr int narrow_limb_count(int width) {
  return unsigned_limb_count<P>(width, 3);
}

/// A column sums `count` products per unit of weight, the reduction's and a carry, below 2^64.
/// Karatsuba's sums of limbs must fit the multiplier.
template <class P>
constexpr Limits narrow_limits(int width, int reduction_terms) {
  const int count = narrow_limb_count<P>(width);
  const std::int64_t room = (std::int64_t{1} << (64 - 2 * width)) - 1 - reduction_terms;
  return unsigned_limits<P>(width, count, (1 << (32 - width)) >> karatsuba_levels(count),
                            static_cast<int>(std::min<std::int64_t>(room / count, 1 << 16)));
}

/// Below 22 bits, a carry would no longer be smaller than a product.
template <class P>
constexpr bool narrow_radix_fits(int width) {
  if (width < 22 || width > 30) return false;
  const Limits limits = narrow_limits<P>(width, narrow_limb_count<P>(width));
  return limits.operand_weight >= 1 && limits.weight_products >= 1;
}

/// The schedule of one element per lane.
template <int Lanes, int Width, int Count, class V = IntegerVector<Lanes>>
struct NarrowProduct
    : SumsByAddition<NarrowProduct<Lanes, Width, Count>, Limbs<V, 2 * Count - 1>, Limbs<V, Count>> {
  using Multiplier = NarrowMultiplier<Lanes, Width>;
  using Blocks = NarrowBlocks<Lanes>;
  using Wide = Limbs<V, 2 * Count - 1>;
  static constexpr bool has_square = true;

  template <class Mod>
  static constexpr Limits limits(int terms) {
    return narrow_limits<typename Mod::Prime>(Width, terms);
  }

  template <bool Square>
  static void multiply(Wide& wide, const Limbs<V, Count>& x, const Limbs<V, Count>& y) {
    Blocks::template columns<Count, Square>(wide.slot, x.slot, y.slot);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
