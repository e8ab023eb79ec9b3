/// \file
/// Estimates x / p from the leading bits of unsigned limbs, for a partial reduction.
#pragma once

#include <isosimd/field/detail/backend/bound.hpp>
#include <isosimd/field/detail/backend/common/digits.hpp>
#include <isosimd/simd/detail/simd.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// x has `Count` limbs, which may be more than the modulus has.
template <class P, int Width, int Count>
class LongDivision {
 public:
  /// 2^(Width * Count) - 2^Shift * p. Adding it and dropping the last carry subtracts 2^Shift * p.
  template <int Shift>
  static constexpr Digits<Count> complement = [] {
    Words<words_for(Width * Count) + 1> value{};
    subtract_words(value, prime_times<P, value.size()>(std::uint64_t{1} << Shift));
    return unsigned_digits<Width, Count>(value);
  }();

  /// Returns a mask for each bit of x / p, where limb<i>() is limb i of x. It divides the leading
  /// bits alone, whose unit is at most p / 2^11. Every rounding makes the quotient smaller, and
  /// together they lose fewer than 32 units, or p / 64. So the remainder is in [0, 2p).
  template <class V, Bound B, class Limb>
  ISOSIMD_INLINE static auto quotient_bits(Limb limb) {
    constexpr int steps = std::bit_width(unsigned{(B.magnitude - 1) / magnitude_of_prime});
    V leading = leading_bits<V>(limb);
    std::array<V, std::size_t{steps}> bits;
    unrolled<0, steps>([&]<int I>() ISOSIMD_INLINE {
      constexpr int shift = steps - 1 - I;
      constexpr auto multiple = prime_times<P>(std::uint64_t{1} << shift);
      const V threshold = V::splat(bit_field(multiple, dropped_bits, 63) + (dropped_bits > 0));
      bits[shift] = pinned(((leading - threshold) >> 63) - V::splat(1));
      leading = leading - (threshold & bits[shift]);
    });
    return bits;
  }

  static constexpr int dropped_bits = std::max(0, P::bits - 12);

  /// Returns x / 2^dropped_bits. Each limb is rounded down separately, so the result may be too
  /// small by a few units.
  template <class V, class Limb>
  ISOSIMD_INLINE static V leading_bits(Limb limb) {
    V leading = V::splat(0);
    unrolled<0, Count>([&]<int I>() ISOSIMD_INLINE {
      constexpr int position = I * Width - dropped_bits;
      if constexpr (position > -Width - 8 && position < 32) {
        const V x = limb.template operator()<I>();
        leading = leading + (x << std::max(position, 0) >> std::max(-position, 0));
      }
    });
    return leading;
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
