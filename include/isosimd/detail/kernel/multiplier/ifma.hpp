/// \file
/// The 52-bit multiplier of AVX-512 IFMA and AVX-IFMA, for limbs of 31 to 52 bits.
#pragma once

#include <isosimd/detail/kernel/multiplier/columns.hpp>

#include <cstdint>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// sum + x * 2^Bits. Intel's cores shift on the multiplier's port, but add on another too.
template <int Bits, class V>
ISOSIMD_INLINE inline V add_shifted(V sum, V x) {
  if constexpr (Bits == 1) {
    return pinned(sum + x) + x;
  } else {
    return sum + (x << Bits);
  }
}

/// It splits a product at bit 52, so in a narrower radix the upper halves are summed apart, and
/// shifted into place once a column. Columns are signed, for the sake of Karatsuba's method.
template <int Lanes, int Width>
struct IfmaMultiplier {
  using V = IntegerVector<Lanes>;
  static constexpr int width = Width;
  static constexpr int spill = 1;
  static constexpr bool splits_at_radix = Width == 52;

  struct Column {
    struct Nothing {};
    V low;
    [[no_unique_address]] std::conditional_t<splits_at_radix, Nothing, V> high;

    ISOSIMD_INLINE void clear() { low = spilled() = V::splat(0); }

    ISOSIMD_INLINE V& spilled() {
      if constexpr (splits_at_radix) {
        return low;
      } else {
        return high;
      }
    }

    [[nodiscard]] ISOSIMD_INLINE V total() const {
      if constexpr (splits_at_radix) {
        return low;
      } else {
        return add_shifted<52 - Width>(low, high);
      }
    }

    ISOSIMD_INLINE V& settled() {
      const V sum = total();
      clear();
      return low = sum;
    }

    template <class Operand>
    ISOSIMD_INLINE void add_product(const V& x, const Operand& y, Column& next) {
      add_product_52(low, next.spilled(), x, as_vector<V>(y));
    }
  };

  ISOSIMD_INLINE static void add_upper_half(Column& next, V x, V y) {
    next.spilled() = multiply_add_52<true>(next.spilled(), x, y);
  }

  ISOSIMD_INLINE static V low_product(V x, V y) {
    return multiply_add_52<false>(V::splat(0), x, y);
  }
  ISOSIMD_INLINE static V carry_of(V column) { return shift_right_signed(column, Width); }
};

/// The sums of the lower and of the upper halves of one column's products.
template <class V>
struct ProductHalves {
  V low;
  V high;

  ISOSIMD_INLINE void add(V x, V y) { add_product_52(low, high, x, y); }
};

/// Takes the product k k' of a pair of constants from its column and the next.
template <int Width>
constexpr void subtract_pair_product(std::uint64_t& column, std::uint64_t& next, std::uint64_t k,
                                     std::uint64_t other_k) {
  const DoubleWord product = DoubleWord{k} * other_k;
  column -= static_cast<std::uint64_t>(product) & low_bits_mask(Width);
  next -= static_cast<std::uint64_t>(product >> Width);
}

/// The weight that a signed column takes beside a reduction of paired products, which adds less
/// than 4 * count times 2^52. A unit of weight adds `lower_halves` times 2^52, and the upper halves
/// of `count` products.
constexpr int paired_weight_products(int width, int count, int lower_halves) {
  return ((1 << 11) - 4 * count) / (lower_halves + (count >> (52 - width)) + 2);
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
