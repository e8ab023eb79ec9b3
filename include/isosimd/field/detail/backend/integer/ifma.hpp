/// \file
/// The 52-bit multiplier of AVX-512 IFMA and AVX-IFMA, for limbs of 31 to 52 bits.
#pragma once

#include <isosimd/field/detail/backend/common/columns.hpp>

#include <cstdint>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Whether the target issues two IFMA instructions a cycle, as Emerald Rapids and Zen 5 do. Zen 4
/// issues one, so it gains more from saving products and loses less by waiting for them. No macro
/// names the difference, but AVX-VNNI came with it, and is part of `ISOSIMD_TARGET`.
#ifdef __AVXVNNI__
inline constexpr bool has_two_ifma_units = true;
#else
inline constexpr bool has_two_ifma_units = false;
#endif

/// Returns sum + x * 2^Bits. Intel's cores have one port for 512-bit shifts and two for additions,
/// so a shift by one becomes an addition.
template <int Bits, class V>
ISOSIMD_INLINE inline V add_shifted(V sum, V x) {
  if constexpr (Bits == 1) {
    return pinned(sum + x) + x;
  } else {
    return sum + (x << Bits);
  }
}

/// IFMA splits a limb product at bit 52, into a low and a high part. In radix 2^52 the high part is
/// simply added to the next column. In a smaller radix the high parts have their own accumulator,
/// which is shifted left by 52 - Width once per column. Columns are signed, because Karatsuba's
/// method subtracts.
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

  ISOSIMD_INLINE static void add_high_part(Column& next, V x, V y) {
    next.spilled() = multiply_add_52<true>(next.spilled(), x, y);
  }

  ISOSIMD_INLINE static V low_product(V x, V y) {
    return multiply_add_52<false>(V::splat(0), x, y);
  }
  ISOSIMD_INLINE static V carry_of(V column) { return shift_right_signed(column, Width); }
};

/// The sum of the low parts and the sum of the high parts of one column's limb products.
template <class V>
struct SplitColumn {
  V low;
  V high;

  ISOSIMD_INLINE void add(V x, V y) { add_product_52(low, high, x, y); }
};

/// Subtracts the constant k * other_k from a column, with its high part from the next column.
template <int Width>
constexpr void subtract_pair_product(std::uint64_t& column, std::uint64_t& next, std::uint64_t k,
                                     std::uint64_t other_k) {
  const DoubleWord product = DoubleWord{k} * other_k;
  column -= static_cast<std::uint64_t>(product) & low_bits_mask(Width);
  next -= static_cast<std::uint64_t>(product >> Width);
}

/// `Limits::weight_products` for the backends with a paired reduction. In units of 2^52, a signed
/// column holds 2^11, and the reduction adds less than 4 * count. Each unit of weight adds
/// `low_parts` units, `count` high parts below 2^width, and a margin of two units.
constexpr int paired_weight_products(int width, int count, int low_parts) {
  return ((1 << 11) - 4 * count) / (low_parts + (count >> (52 - width)) + 2);
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
