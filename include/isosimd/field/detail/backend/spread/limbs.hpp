/// \file
/// The storage for elements that are spread over several lanes each, in limbs with spare bits.
#pragma once

#include <isosimd/field/detail/backend/integer/limbs.hpp>
#include <isosimd/field/detail/backend/integer/long_division.hpp>
#include <isosimd/field/detail/backend/spread/lane_carries.hpp>
#include <isosimd/simd/policies.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Carries only once through the vectors, which leaves one limb in each lane slightly too large
/// (Orisaka, Aranha and López). It is the default wherever the multiplier accepts such limbs.
struct IncompleteCarry : CarryPolicy {};

/// Below 40 bits, a carry out of 64 bits is not small beside a limb. Such limbs take one more step,
/// which carries the first vector again.
constexpr int extra_carry_steps(int width) { return width < 40 ? 1 : 0; }

/// By how much a carried limb may exceed 2^width - 1.
template <class Carry>
constexpr std::int64_t carry_slack(int width) {
  if (!std::same_as<Carry, IncompleteCarry>) return 0;
  return (std::int64_t{1} << std::max(0, 64 - (1 + extra_carry_steps(width)) * width)) + 1;
}

/// Place k of an element holds the limbs from k * vectors on, one in each vector. So most carries
/// stay in their lane (Cheng et al., Batching CSIDH, equation 2). This is the stacked `LimbOrder`.
/// Any limbs beyond the modulus's count are zero.
template <class M, std::size_t Elements, std::size_t Places, class Carry, bool Interleaved = false>
class SpreadLimbs
    : public LimbStorage<std::uint64_t, Elements, (M::count + int{Places} - 1) / int{Places},
                         Places, Interleaved> {
  using P = typename M::Prime;
  static constexpr int width = M::width;
  static constexpr int count = M::count;

 public:
  static constexpr int vectors = (count + int{Places} - 1) / int{Places};
  static constexpr LimbOrder order{int{Elements}, int{Places}, vectors, /*stacked=*/true,
                                   Interleaved};

 private:
  using Storage = LimbStorage<std::uint64_t, Elements, vectors, Places, Interleaved>;
  using Offset = SubtractionOffset<P, width, count, carry_slack<Carry>(width)>;
  using Division = LongDivision<P, width, order.limbs()>;
  static constexpr bool exact = !std::same_as<Carry, IncompleteCarry>;
  using ExactCarries = LaneCarries<std::conditional_t<exact, Carry, RippleCarry>, width, order>;

 public:
  using Mod = M;
  using CarryPolicy = Carry;
  using typename Storage::Element;
  using typename Storage::V;
  using Environment = IntegerEnvironment;
  static constexpr std::int64_t largest_limb =
      static_cast<std::int64_t>(Mod::limb_mask) + carry_slack<Carry>(width);

  static constexpr Bound negated(Bound x) { return Offset::negated(x); }

  /// A constant that has these limbs in every element.
  template <int Size>
  static constexpr Element in_every_element(const Digits<Size>& digits) {
    Element result{};
    for (std::size_t element = 0; element < Elements; ++element) {
      for (int i = 0; i < Size; ++i)
        order.limb(result, element, i) = static_cast<std::uint64_t>(digits[i]);
    }
    return result;
  }

  /// What `subtract<B>` adds.
  template <Bound B>
  static constexpr Element offset = in_every_element(Offset::template digits<B>);

  template <Bound B>
  static void subtract(Element& result, const Element& x, const Element& y) {
    for_each_limb<vectors>([&](int i) ISOSIMD_INLINE { result[i] = x[i] + offset<B>[i] - y[i]; });
  }

  ISOSIMD_NOINLINE static void carry(Element& result, const Element& x) {
    carry_limbs(result, [&](int i) ISOSIMD_INLINE -> V { return x[i]; });
  }

  /// Subtracts 2^i p by mask, for each bit i of x / p. It adds complements and drops the last
  /// carry, so the carries must be exact.
  template <Bound B>
  ISOSIMD_NOINLINE static void partial_reduce(Element& result, const Element& x) {
    const auto bits = Division::template quotient_bits<V, B>([&]<int I>() ISOSIMD_INLINE {
      return spread_place<order, order.place_of_limb(I)>(V(x[order.vector_of_limb(I)]));
    });
    V limbs[std::size_t{vectors}];
    for_each_limb<vectors>([&](int i) ISOSIMD_INLINE {
      limbs[i] = x[i];
      unrolled<0, bits.size()>([&]<int Shift>() ISOSIMD_INLINE {
        limbs[i] = limbs[i] + (complement<Shift>[i] & bits[Shift]);
      });
    });
    ExactCarries::propagate(result.slot, limbs);
  }

  static constexpr void write(Element& result, std::size_t element, const Residue<P>& value) {
    for (int i = 0; i < order.limbs(); ++i) {
      order.limb(result, element, i) = bit_field(value, i * width, width);
    }
  }

  static Digits<count> digits(const Element& x, std::size_t element) {
    Digits<count> digits;
    for (int i = 0; i < count; ++i)
      digits[i] = static_cast<std::int64_t>(order.limb(x, element, i));
    return digits;
  }

  static Residue<P> read(const Element& x, std::size_t element) {
    return residue_of_digits<P, width, 2 * magnitude_of_prime, false>(digits(x, element));
  }

  /// Carries the value whose vector i is vector(i). Its limbs may use all 64 bits, but the value
  /// must be below R.
  template <class VectorAt>
  ISOSIMD_INLINE static void carry_limbs(Element& result, VectorAt vector) {
    V limbs[std::size_t{vectors}];
    unrolled<0, vectors>([&]<int I>() ISOSIMD_INLINE { limbs[I] = vector(I); });
    // This round is all that `IncompleteCarry` does. The exact policies other than `RippleCarry`
    // need it first if a limb could exceed 2 * width - 1 bits.
    if constexpr (!exact || (2 * width <= 64 && !std::same_as<Carry, RippleCarry>)) {
      unrolled<0, vectors + extra_carry_steps(width)>([&]<int Step>() ISOSIMD_INLINE {
        constexpr int next = (Step + 1) % vectors;
        const V excess = limbs[Step % vectors] >> width;
        limbs[Step % vectors] = limbs[Step % vectors] & V::splat(low_bits_mask(width));
        limbs[next] = limbs[next] + (next == 0 ? moved_up<order>(excess, V::splat(0)) : excess);
      });
    }
    if constexpr (exact) {
      ExactCarries::propagate(result.slot, limbs);
    } else {
      unrolled<0, vectors>([&]<int I>() ISOSIMD_INLINE { result[I] = limbs[I]; });
    }
  }

 private:
  template <int Shift>
  static constexpr Element complement = in_every_element(Division::template complement<Shift>);
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
