/// \file
/// The optional last arguments of `Fp`: which reduction, and how carries cross lanes. They change
/// only speed, and may come in any order. Without them, each layout takes its fastest.
#pragma once

#include <isosimd/simd/detail/policy_list.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// Montgomery reduction, one limb at a time. It skips the limbs of p + 1 that are zero.
struct WordByWordReduction : detail::ReductionPolicy {};

/// Multiplies each low limb by a precomputed constant, so that no product waits for another, and
/// then takes two word-by-word steps (Ren, Suda and Suppakitpaisarn, ProposedGenericRedc).
struct PrecomputedReduction : detail::ReductionPolicy {};

/// Reduces with two Karatsuba products of half the length. It needs p = 2^l * F - 1 with 2^l about
/// as long as F (Ren, Suda and Suppakitpaisarn, ProposedSpecificRedc).
struct KaratsubaReduction : detail::ReductionPolicy {};

/// Carries move one lane at a time.
struct RippleCarry : detail::CarryPolicy {};

/// Each lane gives one bit for whether it generates a carry, and one for whether it passes a carry
/// on. One scalar addition of those bits finds every carry (Yee's Kogge-Stone vector addition).
struct KoggeStoneCarry : detail::CarryPolicy {};

/// Each lane is summarised in one byte, by a population count. Adding those bytes gives the same
/// carries as adding the lanes (Ren, Suda and Suppakitpaisarn, Table II, rows 1 and 2).
struct PopcountCarry : detail::CarryPolicy {};

/// Like `PopcountCarry`, but two saturating operations make each byte (Table II, row 3). It needs
/// limbs of fewer than 64 bits.
struct SaturatingCarry : detail::CarryPolicy {};

/// In `Lanes<N, K>`, the N elements take turns from lane to lane (Ren, Suda and Suppakitpaisarn,
/// equation 5). Without this policy, each element has K neighbouring lanes.
struct InterleavedElements : detail::OrderPolicy {};

}  // namespace isosimd::inline ISOSIMD_TARGET
