/// \file
/// Double-length products on a 32 x 32-bit multiplier: Karatsuba over blocks that fit in registers.
#pragma once

#include <algorithm>
#include <cstddef>
#include <isosimd/field/kernel/limbs.hpp>
#include <isosimd/simd/multiply.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The most columns held in registers at once: 12 sums, a multiplier, two products and a carry.
inline constexpr int max_integer_block = 12;

/// How many times Karatsuba's method splits an operand of this size.
constexpr int karatsuba_levels(int size) {
  return size <= max_integer_block ? 0 : 1 + karatsuba_levels((size + 1) / 2);
}

/// Depends on the lane count alone, so primes share the code.
template <int Lanes>
class IntegerProduct {
  using V = IntegerVector<Lanes>;
  using Slot = typename V::Slot;

 public:
  template <class Operand>
  ISOSIMD_INLINE static V times(V x, const Operand& y) {
    return pinned(multiply_narrow(x, as_vector<V>(y)));
  }

  /// Adds x * y[(k + Rotation) % Size] to sums[k].
  template <int Rotation = 0, std::size_t Size, class Operand>
  ISOSIMD_INLINE static void add_row(V (&sums)[Size], V x, const Operand* y) {
    unrolled<0, Size>(
        [&]<int K>() ISOSIMD_INLINE { add_product_32(sums[K], x, y[(K + Rotation) % int{Size}]); });
  }

  /// Writes the 2 * Size - 1 columns of a * b. A square ignores b.
  ///
  /// a * b = L + (M - L - H)X + HX^2, where L, H and M are the products of the lower halves, the
  /// upper halves and the sums of halves. The coefficients of X and X^2 both need (lower half of
  /// H) - (upper half of L), so it is computed once. Intermediate values may wrap modulo 2^64.
  /// Each level adds one bit to the limbs, which must stay below 2^32.
  template <int Size, bool Square, bool Splits = (Size > max_integer_block)>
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
      add_halves<Size>(sums[0].slots, a);
      if constexpr (!Square) add_halves<Size>(sums[1].slots, b);

      for_each_column<half, Square>(a, b, store);
      for_each_column<Size - half, Square>(a + half, b + half, [&](int c, V column) ISOSIMD_INLINE {
        upper(c) = c < half - 1 ? column - middle(c) : column;
      });
      for_each_column<half, Square>(
          sums[0].slots, sums[1].slots, [&](int c, V column) ISOSIMD_INLINE {
            const V total = c < half ? column - lower[c] : column + middle(c);
            middle(c) = c < upper_columns ? total - upper(c) : total;
          });
    }
  }

 private:
  /// Calls emit(c, column c of a * b) for c in [0, 2 * Size - 1), in order.
  template <int Size, bool Square, class Emit>
  ISOSIMD_INLINE static void for_each_column(const Slot* a, const Slot* b, Emit emit) {
    forget_loads();
    if constexpr (Size > max_integer_block) {
      Limbs<V, 2 * Size - 1> product;
      columns<Size, Square>(product.slots, a, b);
      unrolled<0, 2 * Size - 1>([&]<int C>() ISOSIMD_INLINE { emit(C, product[C]); });
    } else if constexpr (Square) {
      square_block<Size>(a, emit);
    } else {
      multiply_block<Size>(a, b, emit);
    }
  }

  /// Cyclic scan. An accumulator serves column c up to row c and column c + Size after it, so
  /// every row is full: there are no ramps with idle ports.
  template <int Size, class Emit>
  ISOSIMD_INLINE static void multiply_block(const Slot* a, const Slot* b, Emit emit) {
    V sums[std::size_t{Size}];
    NearSlots<const Slot, Size> x(a);
    NearSlots<const Slot, Size> y(b);
    unrolled<0, Size>([&]<int I>() ISOSIMD_INLINE {
      const V multiplier = x[I];
      unrolled<0, Size>([&]<int J>() ISOSIMD_INLINE {
        if constexpr (I == 0 || J == Size - 1) {
          sums[(I + J) % Size] = first_product_32(multiplier, y[J]);
        } else {
          add_product_32(sums[(I + J) % Size], multiplier, y[J]);
        }
      });
      emit(I, sums[I]);
    });
    unrolled<0, Size - 1>([&]<int C>() ISOSIMD_INLINE { emit(C + Size, sums[C]); });
  }

  /// Column scan, with all of a in registers.
  template <int Size, class Emit>
  ISOSIMD_INLINE static void square_block(const Slot* a, Emit emit) {
    V limbs[std::size_t{Size}];
    unrolled<0, Size>([&]<int I>() ISOSIMD_INLINE { limbs[I] = pinned(V(a[I])); });
    unrolled<0, 2 * Size - 1>([&]<int C>() ISOSIMD_INLINE {
      V sum = V::splat(0);
      unrolled<std::max(0, C - Size + 1), (C + 1) / 2>(
          [&]<int I>() ISOSIMD_INLINE { add_product_32(sum, limbs[I], limbs[C - I]); });
      sum = sum + sum;
      if constexpr (C % 2 == 0) sum = sum + times(limbs[C / 2], limbs[C / 2]);
      emit(C, sum);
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

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
