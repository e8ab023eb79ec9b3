/// \file
/// Carries in doubles, whose roundings are deliberate.
#pragma once

#include <isosimd/detail/integer/residue.hpp>
#include <isosimd/detail/simd/simd.hpp>

#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Each operation ends in a barrier, so no optimiser can cancel or fuse it. Needs round-to-nearest.
/// B stands for 2^Width.
template <int Lanes, int Width>
struct FloatArithmetic {
  using V = FloatVector<Lanes>;
  static_assert(V::part_lanes > 1 || (__FLT_EVAL_METHOD__ != 2 && __FLT_EVAL_METHOD__ != -1),
                "limbs in doubles must round to 53 bits: do not compile with -mfpmath=387");

  /// Doubles near this one are B apart, so adding to it rounds to a multiple of B.
  ISOSIMD_INLINE static V bias() { return V::splat(1.5 * power_of_two(52 + Width)); }
  ISOSIMD_INLINE static V inverse_radix() { return V::splat(power_of_two(-Width)); }

  ISOSIMD_INLINE static V add(V x, V y) { return pinned(x + y); }
  ISOSIMD_INLINE static V sub(V x, V y) { return pinned(x - y); }
  ISOSIMD_INLINE static V mul_add(V x, V y, V z) { return pinned(fused_multiply_add(x, y, z)); }

  /// x + carry / B, for a carry that is a multiple of B.
  ISOSIMD_INLINE static V with_carry(V x, V carry) { return mul_add(carry, inverse_radix(), x); }

  /// What x holds below B, plus the `excess` of the limb below, which becomes that of x. As the
  /// excess joins after the rounding, no dependency runs along the limbs.
  ISOSIMD_INLINE static V rounded_limb(V x, V& excess) {
    const V above = sub(add(x, bias()), bias());  // The nearest multiple of B.
    const V below = excess;
    excess = above;
    return with_carry(sub(x, above), below);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
