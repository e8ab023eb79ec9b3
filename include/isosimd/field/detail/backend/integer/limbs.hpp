/// \file
/// The storage for one element per lane, in unsigned limbs with spare bits.
#pragma once

#include <isosimd/field/detail/backend/bound.hpp>
#include <isosimd/field/detail/backend/common/digits.hpp>
#include <isosimd/field/detail/backend/common/storage.hpp>
#include <isosimd/field/detail/backend/integer/long_division.hpp>
#include <isosimd/simd/detail/simd.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The prime P, with one unsigned limb more than it needs.
template <class P>
struct WithSpareLimb : P {};

template <class P>
inline constexpr int spare_limbs = 0;
template <class P>
inline constexpr int spare_limbs<WithSpareLimb<P>> = 1;

/// The fewest limbs with R >= 6p. That is enough for x - y with x, y < 2p, since the offset that
/// `subtract` adds to x is below 4p.
template <class P>
constexpr int unsigned_limb_count(int width, int at_least = 1) {
  int count = std::max(at_least, P::bits / width);
  while (ratio_to_prime<P>(width * count) < 6) ++count;
  return count + spare_limbs<P>;
}

/// Unsigned limbs compute x - y as x + offset - y. The offset is a multiple of p, and each of its
/// limbs is at least as large as y's can be, so no limb borrows. A carried limb is below
/// 2^Width + Slack.
template <class P, int Width, int Count, std::int64_t Slack = 0>
struct SubtractionOffset {
  /// The largest value of limb i within a bound. The weight limits every limb, and the magnitude
  /// limits the top ones.
  static constexpr std::int64_t largest_limb(Bound bound, int i) {
    const int position = i * Width + std::countr_zero(unsigned{magnitude_of_prime});
    const auto by_weight = (static_cast<std::int64_t>(low_bits_mask(Width)) + Slack) * bound.weight;
    if (bound.magnitude > 0 && P::bits - position > 62) return by_weight;
    const auto multiple = prime_times<P>(static_cast<std::uint64_t>(bound.magnitude));
    if (bit_length_vartime(multiple) - position > 62) return by_weight;
    return std::min(by_weight, static_cast<std::int64_t>(bit_field(multiple, position, 62)));
  }

  /// The bound of the offset. It consists of the largest limbs, plus less than p to make it a
  /// multiple of p.
  static constexpr Bound negated(Bound bound) {
    double size = 1;
    for (int i = Count - 1; i >= 0 && i * Width + 128 > P::bits; --i) {
      size += static_cast<double>(largest_limb(bound, i)) * ratio_to_prime<P>(i * Width);
    }
    // Round up, even if the sum in doubles has fallen just short of a whole number.
    return {bound.weight + 1, static_cast<int>(size * magnitude_of_prime + 1 + rounding_error)};
  }

  template <Bound B>
  static constexpr Digits<Count> digits = [] {
    Digits<Count> offset{};
    Words<words_for(Width * Count + 64)> total{};
    std::uint64_t carry = 0;
    for (int i = 0; i < Count; ++i) {
      offset[i] = largest_limb(B, i);
      carry += static_cast<std::uint64_t>(offset[i]);
      set_bits(total, i * Width, carry & low_bits_mask(Width));
      carry >>= Width;
    }
    set_bits(total, Count * Width, carry);
    Residue<P> missing = P::value;
    subtract_words(missing, residue_vartime<P>(total));
    const auto completion = unsigned_digits<Width, Count>(missing);
    for (int i = 0; i < Count; ++i) offset[i] += completion[i];
    return offset;
  }();
};

/// The limits of a backend on unsigned limbs, given what its multiplier and its columns accept.
template <class P>
constexpr Limits unsigned_limits(int width, int count, int operand_weight, int weight_products) {
  const double headroom = ratio_to_prime<P>(width * count);
  // Reducing T gives less than T / R + 1.01 p, so T < 0.99 p R keeps the result below 2p. The real
  // part of a complex product is up to half of this limit, plus an offset of 0.5 p R. So the limit
  // is 2 * (0.99 - 0.5) = 0.98.
  constexpr double product_share = 0.98;
  // Limbs of weight 64 have at most 58 bits, so `partial_reduce` can add to them without overflow.
  return {.reduced = {1, 2 * magnitude_of_prime},
          .storable = {64, magnitude_below(headroom, 1 - rounding_error)},
          .operand_weight = operand_weight,
          .weight_products = weight_products,
          .magnitude_products = magnitude_products_below(headroom, product_share)};
}

/// A carried limb is below 2^width, and a reduced value is below 2p.
template <class M, std::size_t Elements>
class UnsignedLimbs : public LimbStorage<std::uint64_t, Elements, M::count> {
  using P = typename M::Prime;
  static constexpr int width = M::width;
  static constexpr int count = M::count;
  using Storage = LimbStorage<std::uint64_t, Elements, count>;
  using Offset = SubtractionOffset<P, width, count>;
  using Division = LongDivision<P, width, count>;

 public:
  using Mod = M;
  using typename Storage::Element;
  using typename Storage::V;
  using Environment = IntegerEnvironment;
  static constexpr auto largest_limb = static_cast<std::int64_t>(Mod::limb_mask);

  static constexpr Bound negated(Bound x) { return Offset::negated(x); }

  static constexpr Element in_every_lane(const Digits<count>& digits) {
    Element result{};
    for (int i = 0; i < count; ++i)
      result[i] = V::Slot::splat(static_cast<std::uint64_t>(digits[i]));
    return result;
  }

  /// What `subtract<B>` adds.
  template <Bound B>
  static constexpr Element offset = in_every_lane(Offset::template digits<B>);

  template <Bound B>
  static void subtract(Element& result, const Element& x, const Element& y) {
    subtract_from_offset<false>(result, x, y, offset<B>);
  }

  ISOSIMD_NOINLINE static void carry(Element& result, const Element& x) {
    carry_limbs(result, [&](int i) ISOSIMD_INLINE -> V { return x[i]; });
  }

  ISOSIMD_NOINLINE static void add_carried(Element& result, const Element& x, const Element& y) {
    carry_limbs(result, [&](int i) ISOSIMD_INLINE { return x[i] + y[i]; });
  }

  template <Bound B>
  static void subtract_carried(Element& result, const Element& x, const Element& y) {
    subtract_from_offset<true>(result, x, y, offset<B>);
  }

  template <Bound B>
  static void partial_reduce(Element& result, const Element& x) {
    if constexpr (width <= 30) {
      subtract_quotient(result, x);
    } else {
      subtract_quotient_bits<B>(result, x);
    }
  }

  /// A reduced value is carried and below 2p, so it is a multiple of p only if its limbs are 0 or
  /// those of p.
  static Mask<Elements> zero_lanes(const Element& x) {
    static constexpr auto prime = unsigned_digits<width, count>(P::value);
    V from_zero = V::splat(0);
    V from_prime = from_zero;
    for (int i = 0; i < count; ++i) {
      from_zero = from_zero | x[i];
      from_prime = from_prime | (x[i] ^ V::splat(static_cast<std::uint64_t>(prime[i])));
    }
    return Storage::zero_mask_of(from_zero) | Storage::zero_mask_of(from_prime);
  }

  static constexpr void write(Element& result, std::size_t lane, const Residue<P>& value) {
    for (int i = 0; i < count; ++i) result[i].lane[lane] = bit_field(value, i * width, width);
  }

  static Digits<count> digits(const Element& x, std::size_t lane) {
    Digits<count> digits;
    for (int i = 0; i < count; ++i) digits[i] = static_cast<std::int64_t>(x[i].lane[lane]);
    return digits;
  }

  static Residue<P> read(const Element& x, std::size_t lane) {
    return residue_of_digits<P, width, 2 * magnitude_of_prime, false>(digits(x, lane));
  }

  /// One step of carry propagation. Returns column + carry modulo the radix, and leaves the
  /// quotient in `carry`.
  ISOSIMD_INLINE static V extract_limb(V column, V& carry) {
    const V total = column + carry;
    carry = total >> width;
    return total & V::splat(low_bits_mask(width));
  }

 private:
  template <class Limb>
  ISOSIMD_INLINE static void carry_limbs(Element& result, Limb limb) {
    V carry = V::splat(0);
    for_each_limb<count>([&](int i) ISOSIMD_INLINE { result[i] = extract_limb(limb(i), carry); });
  }

  /// Partial reduction for limbs of up to 30 bits: estimates q = x / p from the leading bits, and
  /// adds q (R - p) modulo R. The divisor is p's leading 12 bits, rounded up, so the estimate is
  /// never too large. For x <= 256 p it is too small by about 256 / 2^11, and so by less than 1 /
  /// 4. The result is therefore in [0, 2p).
  ISOSIMD_NOINLINE static void subtract_quotient(Element& result, const Element& x) {
    constexpr std::uint64_t divisor =
        bit_field(P::value, Division::dropped_bits, 32) + (Division::dropped_bits > 0);
    static constexpr Element complement = in_every_lane(Division::template complement<0>);
    const V leading =
        Division::template leading_bits<V>([&]<int I>() ISOSIMD_INLINE -> V { return x[I]; });
    const V quotient = multiply_32(leading, V::splat((std::uint64_t{1} << 32) / divisor)) >> 32;
    carry_limbs(result, [&](int i) ISOSIMD_INLINE {
      return x[i] + multiply_32(quotient, V(complement[i]));
    });
  }

  /// Partial reduction for longer limbs: subtracts 2^i p by mask, for each bit i of the quotient.
  template <Bound B>
  ISOSIMD_NOINLINE static void subtract_quotient_bits(Element& result, const Element& x) {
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

  template <bool Carries>
  ISOSIMD_NOINLINE static void subtract_from_offset(Element& result, const Element& x,
                                                    const Element& y, const Element& addend) {
    const auto limb = [&](int i) ISOSIMD_INLINE { return x[i] + addend[i] - y[i]; };
    if constexpr (Carries) {
      carry_limbs(result, limb);
    } else {
      for_each_limb<count>([&](int i) ISOSIMD_INLINE { result[i] = limb(i); });
    }
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
