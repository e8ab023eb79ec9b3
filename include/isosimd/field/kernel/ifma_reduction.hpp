/// \file
/// Montgomery reduction on a 52-bit multiplier, one element per lane.
#pragma once

#include <algorithm>
#include <cstddef>
#include <isosimd/field/constants.hpp>
#include <isosimd/field/kernel/ifma_product.hpp>
#include <isosimd/field/prime_shape.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The most limb products in one piece of straight-line reduction code.
inline constexpr int max_ifma_block = 144;

/// As `ifma_column_bound`, for what a reduction adds.
constexpr int ifma_reduction_bound(int width, int size, int levels) {
  if (size * size <= max_ifma_block) return 2 * size;
  const int half = (size + 1) / 2;
  return 2 * ifma_reduction_bound(width, half, levels) + 2 * ifma_column_bound(width, half, levels);
}

/// Adds m * p, finding m limb by limb. A row of products outlasts the search for the next limb, so
/// a table of constants would gain nothing here. The result is below p + wide / R, and carried.
template <class P, int Lanes, int Width, int Count, int Levels>
class IfmaReduction {
  using V = IntegerVector<Lanes>;
  using Slot = typename V::Slot;

  /// For p = 2^e * f - 1, adding m * (p + 1) skips the zero limbs, and m is the column itself.
  static constexpr int zero_limbs = low_ones<P> / Width;
  static constexpr bool shaped = zero_limbs > 0 && Count*(Count - zero_limbs) <= max_ifma_block;
  static constexpr int skipped = shaped ? zero_limbs : 0;

  struct Constants {
    Uniform<V> limbs[std::size_t{Count}];
    Uniform<V> inverse;
    Uniform<V> mask;
  };

  static constexpr Constants table = [] {
    auto modulus = prime_times<P>(1);
    if (shaped) add_words(modulus, {1});
    Constants result{};
    for (int i = 0; i < Count; ++i) {
      result.limbs[i] = uniform<Uniform<V>>(bit_field(modulus, i * Width, Width));
    }
    result.inverse = uniform<Uniform<V>>(minus_prime_inverse<P>);
    result.mask = uniform<Uniform<V>>(low_bits_mask(Width));
    return result;
  }();

  /// Limbs [Begin, End) of p, padded with zeros.
  template <int Begin, int End, int Size>
  static constexpr Limbs<V, Size> prime_slice = [] {
    Limbs<V, Size> slice{};
    for (int i = Begin; i < End; ++i) {
      slice[i - Begin] = Slot::splat(bit_field(P::value, i * Width, Width));
    }
    return slice;
  }();

 public:
  /// A padded block may touch one column more than a product has. Its value does not matter.
  using Wide = Limbs<V, 2 * Count + 1>;

  ISOSIMD_NOINLINE static void reduce(Limbs<V, Count>& result, Wide& wide) {
    const V mask = as_vector<V>(in_memory(table).mask);
    V carry = V::splat(0);
    const auto write_limb = [&](int i, V column) ISOSIMD_INLINE {
      const V total = column + carry;
      carry = shift_right_signed(total, Width);
      result[i] = total & mask;
    };
    if constexpr (shaped || Count * Count <= max_ifma_block) {
      cancel_block<Count>(wide.slots, [](int, V) {}, write_limb);
    } else {
      Limbs<V, Count> m;
      wide[2 * Count] = carry;
      cancel<Count>(wide.slots, m.slots);
      for_each_limb<Count>([&](int i) ISOSIMD_INLINE { write_limb(i, wide[Count + i]); });
    }
  }

 private:
  /// Adds m * (the low Size limbs of p), for the m that clears the low Size columns. Calls
  /// found(i, limb i of m), and then emit(i, column Size + i).
  template <int Size, class Found, class Emit>
  ISOSIMD_INLINE static void cancel_block(const Slot* columns, Found found, Emit emit) {
    const Constants& constants = in_memory(table);
    const V mask = as_vector<V>(constants.mask);
    IfmaColumns<V, Width, 2 * Size> sums;
    const auto load = [&](int c) ISOSIMD_INLINE { sums.low(c) = columns[c]; };

    // Column i is complete. Returns its multiplier, and carries what that leaves into the next.
    const auto clear = [&](int i) ISOSIMD_INLINE {
      V total = sums.total(i);
      V m = total;
      if constexpr (!shaped) {
        m = multiply_add_52<false>(V::splat(0), total, as_vector<V>(constants.inverse));
      }
      if constexpr (Width < 52) m = m & mask;
      if constexpr (!shaped) {
        // In radix 2^52, the low half of m * p rounds the column up to a multiple of the radix.
        const V lowest = as_vector<V>(constants.limbs[0]);
        total = Width == 52 ? total + mask : multiply_add_52<false>(total, m, lowest);
        sums.high(i + 1) = multiply_add_52<true>(sums.high(i + 1), m, lowest);
      }
      sums.low(i + 1) = sums.low(i + 1) + shift_right_signed(total, Width);
      found(i, m);
      return m;
    };

    unrolled<0, Size + 1>([&]<int C>() ISOSIMD_INLINE { load(C); });
    V next = clear(0);
    unrolled<0, Size>([&]<int I>() ISOSIMD_INLINE {
      const V m = next;
      const auto add = [&]<int J>()
                           ISOSIMD_INLINE { sums.add(I + J, m, as_vector<V>(constants.limbs[J])); };
      // The next multiplier is sought in the middle of the row, which hides its latency.
      constexpr int first = std::max(skipped, 1);
      constexpr int pause = std::clamp(4, std::min(first, Size), Size);
      if constexpr (I + 1 < Size) load(I + Size + 1);
      unrolled<first, pause>(add);
      if constexpr (I + 1 < Size) next = clear(I + 1);
      unrolled<pause, Size>(add);
    });
    unrolled<0, Size>([&]<int I>() ISOSIMD_INLINE { emit(I, sums.total(Size + I)); });
  }

  /// As `cancel_block`, in place and by halves. The products of a known half of m are ordinary
  /// ones, so they share the multiplication's code and its use of Karatsuba's method.
  template <int Size>
  ISOSIMD_NOINLINE static void cancel(Slot* columns, Slot* m) {
    if constexpr (Size * Size <= max_ifma_block) {
      cancel_block<Size>(
          columns, [&](int i, V limb) ISOSIMD_INLINE { m[i] = limb; },
          [&](int i, V column) ISOSIMD_INLINE { columns[Size + i] = column; });
    } else {
      constexpr int half = (Size + 1) / 2;
      constexpr int rest = Size - half;
      constexpr auto add_product =
          IfmaProduct<Lanes, Width>::template columns<half, Levels, false, true>;
      cancel<half>(columns, m);
      add_product(columns + half, m, prime_slice<half, Size, half>.slots);
      cancel<rest>(columns + half, m + half);
      if constexpr (rest == half) {
        add_product(columns + Size, m + half, prime_slice<rest, Size, half>.slots);
      } else {
        Limbs<V, half> padded{};
        std::copy_n(m + half, rest, padded.slots);
        add_product(columns + Size, padded.slots, prime_slice<rest, Size, half>.slots);
      }
    }
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
