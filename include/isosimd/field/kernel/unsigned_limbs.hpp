/// \file
/// All of a kernel but its products, for one element per lane in unsigned limbs with spare bits.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <isosimd/field/bound.hpp>
#include <isosimd/field/kernel/digits.hpp>
#include <isosimd/field/kernel/limbs.hpp>
#include <isosimd/field/kernel/long_division.hpp>
#include <isosimd/simd/rounding.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The fewest limbs with R >= 6p, which holds a difference of two values below 2p.
template <class P>
constexpr int unsigned_limb_count(int width, int at_least = 1) {
  int count = std::max(at_least, P::bits / width);
  while (ratio_to_prime<P>(width * count) < 6) ++count;
  return count;
}

/// How unsigned limbs subtract, wherever they are stored: x - y is x + (offset - y), the offset
/// being a multiple of p none of whose limbs is smaller than y's can be. A carried limb is below
/// 2^Width + Slack.
template <class P, int Width, int Count, std::int64_t Slack = 0>
struct SubtractionOffset {
  /// The largest limb i under a bound: the weight limits it, and so does the value.
  static constexpr std::int64_t largest_limb(Bound bound, int i) {
    const auto multiple = prime_times<P>(static_cast<std::uint64_t>(bound.magnitude));
    const int position = i * Width + std::countr_zero(unsigned{magnitude_of_prime});
    const auto by_weight = (static_cast<std::int64_t>(low_bits_mask(Width)) + Slack) * bound.weight;
    if (bit_length_vartime(multiple) - position > 62) return by_weight;
    return std::min(by_weight, static_cast<std::int64_t>(bit_field(multiple, position, 62)));
  }

  /// The offset is the largest limbs, and less than p more to make it a multiple of p.
  static constexpr Bound negated(Bound bound) {
    double size = 1;
    for (int i = Count - 1; i >= 0 && i * Width + 128 > P::bits; --i) {
      size += static_cast<double>(largest_limb(bound, i)) * ratio_to_prime<P>(i * Width);
    }
    return {bound.weight + 1, static_cast<int>(size * magnitude_of_prime + 1.001)};
  }

  template <Bound B>
  static constexpr Digits<Count> digits = [] {
    Digits<Count> offset{};
    Words<words_for(Width * Count + 64)> total{};
    for (int i = 0; i < Count; ++i) {
      offset[i] = largest_limb(B, i);
      decltype(total) term{};
      set_bits(term, i * Width, static_cast<std::uint64_t>(offset[i]));
      add_words(total, term);
    }
    Residue<P> missing = P::value;
    subtract_words(missing, shifted_residue<P, 0>(total));
    const auto completion = unsigned_digits<Width, Count>(missing);
    for (int i = 0; i < Count; ++i) offset[i] += completion[i];
    return offset;
  }();
};

/// The limits of unsigned limbs whose reduction gives less than 1.01 p + wide / R.
template <class P>
constexpr Limits unsigned_limits(int width, int count, int operand_weight, int weight_products) {
  const double headroom = ratio_to_prime<P>(width * count);
  // Weights leave room in 63 bits for the complements that shrinking adds.
  return {
      .reduced = {1, 2 * magnitude_of_prime},
      .storable = {64, static_cast<int>(std::min(headroom * 0.999, 256.0) * magnitude_of_prime)},
      .operand_weight = operand_weight,
      .weight_products = weight_products,
      .magnitude_products = static_cast<std::int64_t>(std::min(headroom * 0.98, 1e9) *
                                                      magnitude_of_prime * magnitude_of_prime)};
}

/// Carried limbs are below 2^Width, and reduced values below 2p. A kernel adds its products and
/// its `limits`.
template <class P, std::size_t Elements, int Width, int Count>
class UnsignedLimbs : public LimbStorage<std::uint64_t, Elements, Count> {
  using Storage = LimbStorage<std::uint64_t, Elements, Count>;
  using Offset = SubtractionOffset<P, Width, Count>;

 public:
  using Prime = P;
  using typename Storage::Element;
  using typename Storage::V;
  using Environment = AnyRounding;
  static constexpr int width = Width;
  static constexpr int montgomery_bits = Width * Count;

  static constexpr Bound negated(Bound x) { return Offset::negated(x); }

  /// What `subtract<B>` adds, in each lane.
  template <Bound B>
  static constexpr Element offset = [] {
    Element result{};
    for (int i = 0; i < Count; ++i) {
      result[i] = V::Slot::splat(static_cast<std::uint64_t>(Offset::template digits<B>[i]));
    }
    return result;
  }();

  template <Bound B>
  static void subtract(Element& result, const Element& x, const Element& y) {
    subtract_from_offset(result, x, y, offset<B>);
  }

  ISOSIMD_NOINLINE static void carry(Element& result, const Element& x) {
    carry_limbs(result, [&](int i) ISOSIMD_INLINE -> V { return x[i]; });
  }

  template <Bound B>
  ISOSIMD_NOINLINE static void shrink(Element& result, const Element& x) {
    using Division = LongDivision<P, Width, Count>;
    const auto bits =
        Division::template quotient_bits<V, B>([&]<int I>() ISOSIMD_INLINE -> V { return x[I]; });
    carry_limbs(result, [&](int i) ISOSIMD_INLINE {
      V limb = x[i];
      unrolled<0, bits.size()>([&]<int Shift>() ISOSIMD_INLINE {
        const auto digit = static_cast<std::uint64_t>(Division::template complement<Shift>[i]);
        limb = limb + (V::splat(digit) & bits[Shift]);
      });
      return limb;
    });
  }

  /// A reduced multiple of p is 0 or p.
  static Mask<Elements> zero_lanes(const Element& x) {
    static constexpr auto prime = unsigned_digits<Width, Count>(P::value);
    V from_zero = V::splat(0);
    V from_prime = from_zero;
    for (int i = 0; i < Count; ++i) {
      from_zero = from_zero | x[i];
      from_prime = from_prime | (x[i] ^ V::splat(static_cast<std::uint64_t>(prime[i])));
    }
    return Storage::zero_mask_of(from_zero) | Storage::zero_mask_of(from_prime);
  }

  static constexpr void write(Element& result, std::size_t lane, const Residue<P>& value) {
    for (int i = 0; i < Count; ++i) result[i].lane[lane] = bit_field(value, i * Width, Width);
  }

  static Residue<P> read(const Element& x, std::size_t lane) {
    Digits<Count> digits;
    for (int i = 0; i < Count; ++i) digits[i] = static_cast<std::int64_t>(x[i].lane[lane]);
    return residue_of_digits<P, Width, 2 * magnitude_of_prime, false>(digits);
  }

  /// Takes in `carry`, replaces it with the carry out, and returns the limb.
  ISOSIMD_INLINE static V extract_limb(V column, V& carry) {
    const V total = column + carry;
    carry = total >> Width;
    return total & V::splat(low_bits_mask(Width));
  }

 protected:
  template <class Limb>
  ISOSIMD_INLINE static void carry_limbs(Element& result, Limb limb) {
    V carry = V::splat(0);
    for_each_limb<Count>([&](int i) ISOSIMD_INLINE { result[i] = extract_limb(limb(i), carry); });
  }

 private:
  ISOSIMD_NOINLINE static void subtract_from_offset(Element& result, const Element& x,
                                                    const Element& y, const Element& addend) {
    for_each_limb<Count>([&](int i) ISOSIMD_INLINE { result[i] = x[i] + addend[i] - y[i]; });
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
