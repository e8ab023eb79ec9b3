/// \file
/// Elements in reduced radix that are spread over lanes.
#pragma once

#include <isosimd/detail/kernel/limbs/lane_carries.hpp>
#include <isosimd/detail/kernel/limbs/long_division.hpp>
#include <isosimd/detail/kernel/limbs/unsigned.hpp>
#include <isosimd/simd/policies.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// One round of carries and no more, which leaves a limb in each lane a little too large (Orisaka,
/// Aranha and Lopez). The default wherever the multiplier has room for that.
struct IncompleteCarry : CarryPolicy {};

/// Narrow limbs take one step beyond the round, or the excess would outweigh them.
constexpr int extra_carry_steps(int width) { return width < 40 ? 1 : 0; }

/// By how much a carried limb may exceed 2^width - 1.
template <class Carry>
constexpr std::int64_t carry_slack(int width) {
  if (!std::same_as<Carry, IncompleteCarry>) return 0;
  return (std::int64_t{1} << std::max(0, 64 - (1 + extra_carry_steps(width)) * width)) + 1;
}

/// Lane k of an element holds the limbs from k * vectors up, one in each vector, so most carries
/// stay in their lane (equation 2 of Cheng et al., Batching CSIDH). Limbs from `Count` on are zero.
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

  /// The same limbs in every element.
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

  /// `add` in the even elements and `subtract<B>` in the odd ones, where -y is ~y + 1.
  template <Bound B>
  static void add_subtract(Element& result, const Element& x, const Element& y) {
    constexpr auto odd = tabulated<V::lanes>(
        [](int lane) { return 0 - static_cast<std::uint64_t>(order.element_of_lane(lane) % 2); });
    const V flips = lane_constants<odd>();
    for_each_limb<vectors>([&](int i) ISOSIMD_INLINE {
      result[i] = x[i] + (y[i] ^ flips) + ((offset<B>[i] - flips) & flips);
    });
  }

  ISOSIMD_NOINLINE static void carry(Element& result, const Element& x) {
    carry_limbs(result, [&](int i) ISOSIMD_INLINE -> V { return x[i]; });
  }

  template <Bound B>
  ISOSIMD_NOINLINE static void shrink(Element& result, const Element& x) {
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

  /// Carries the vectors vector(i), whose limbs may have all 64 bits. Their value is below R.
  template <class VectorAt>
  ISOSIMD_INLINE static void carry_limbs(Element& result, VectorAt vector) {
    V limbs[std::size_t{vectors}];
    unrolled<0, vectors>([&]<int I>() ISOSIMD_INLINE { limbs[I] = vector(I); });
    // The simulated carries start from limbs below 2^(2 * width - 1).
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
