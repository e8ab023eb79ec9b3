/// \file
/// The 32 x 32-bit multiplier of AVX2, AVX-512F and NEON, for limbs of up to 30 bits.
#pragma once

#include <isosimd/field/detail/backend/common/columns.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A limb product fits 64 bits, so a column is one unsigned word.
template <int Lanes, int Width>
struct Int32Multiplier {
  using V = IntegerVector<Lanes>;
  static constexpr int width = Width;
  static constexpr int spill = 0;
  static constexpr bool splits_at_radix = false;

  struct Column {
    V low;

    ISOSIMD_INLINE void clear() { low = V::splat(0); }
    ISOSIMD_INLINE V& spilled() { return low; }
    ISOSIMD_INLINE V& settled() { return low; }
    [[nodiscard]] ISOSIMD_INLINE V total() const { return low; }

    template <class Operand>
    ISOSIMD_INLINE void add_product(const V& x, const Operand& y, Column& /*next*/) {
      add_product_32(low, x, y);
    }
  };

  ISOSIMD_INLINE static V low_product(V x, V y) { return multiply_narrow(x, y); }
  ISOSIMD_INLINE static V carry_of(V column) { return column >> Width; }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
