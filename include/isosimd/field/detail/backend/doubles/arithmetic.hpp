/// \file
/// Carry propagation for limbs in doubles. It relies on how each operation rounds.
#pragma once

#include <isosimd/core/detail/integer/residue.hpp>
#include <isosimd/simd/detail/simd.hpp>

#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// B is 2^Width. Every operation ends in an optimisation barrier, so the compiler cannot cancel or
/// fuse it, even with -ffast-math. The rounding mode must be round-to-nearest.
template <int Lanes, int Width>
struct FloatArithmetic {
  using V = FloatVector<Lanes>;
  static_assert(V::part_lanes > 1 || (__FLT_EVAL_METHOD__ != 2 && __FLT_EVAL_METHOD__ != -1),
                "limbs in doubles must round to 53 bits: do not compile with -mfpmath=387");

  /// 1.5 * 2^52 * B. Doubles within 2^51 * B of it are B apart, so adding x to it rounds x to a
  /// multiple of B.
  ISOSIMD_INLINE static V bias() { return V::splat(1.5 * power_of_two(52 + Width)); }
  ISOSIMD_INLINE static V inverse_radix() { return V::splat(power_of_two(-Width)); }

  ISOSIMD_INLINE static V add(V x, V y) { return pinned(x + y); }
  ISOSIMD_INLINE static V sub(V x, V y) { return pinned(x - y); }
  ISOSIMD_INLINE static V mul_add(V x, V y, V z) { return pinned(fused_multiply_add(x, y, z)); }

  /// Returns x + carry / B. A carry is kept as a multiple of B, in the units of the limb that it
  /// left.
  ISOSIMD_INLINE static V with_carry(V x, V carry) { return mul_add(carry, inverse_radix(), x); }

  /// Splits x into the nearest multiple of B and a remainder of at most B / 2. Returns the
  /// remainder plus the `excess` of the limb below, and leaves the multiple in `excess`. The
  /// incoming excess is added after the rounding, so no limb waits for another.
  ISOSIMD_INLINE static V rounded_limb(V x, V& excess) {
    const V above = sub(add(x, bias()), bias());  // The nearest multiple of B.
    const V below = excess;
    excess = above;
    return with_carry(sub(x, above), below);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
