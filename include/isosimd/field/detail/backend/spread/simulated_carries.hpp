/// \file
/// The papers' methods of finding the carries of all lanes at once.
#pragma once

#include <isosimd/core/detail/integer/words.hpp>
#include <isosimd/field/detail/backend/spread/carry_chain.hpp>
#include <isosimd/simd/policies.hpp>

#include <concepts>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Maps each lane's sum to one byte (Ren, Suda and Suppakitpaisarn, Table II). Added to
/// `constant_byte`, the byte generates, propagates or absorbs a carry exactly when the lane's sum
/// does.
template <class Policy, int Width, bool Native, int Lanes>
ISOSIMD_INLINE inline IntegerVector<Lanes> carry_byte(const LimbSums<Width, Native, Lanes>& limbs) {
  using V = IntegerVector<Lanes>;
  if constexpr (std::same_as<Policy, PopcountCarry>) {
    return population_count(limbs.sums) +
           (limbs.generates() & V::splat(Native ? Width + 1 : Width));
  } else {
    static_assert(!Native, "SaturatingCarry needs a reduced radix: use PopcountCarry");
    const V saturated = saturating_sum(limbs.sums, V::splat(~low_bits_mask(Width) - 1));
    return saturating_difference(saturated, V::splat(~std::uint64_t{2}));
  }
}

template <class Policy, int Width>
inline constexpr std::uint64_t constant_byte =
    std::same_as<Policy, PopcountCarry> ? 255 - Width : 254;

/// ProposedAdd of the same paper. The bytes of an element form one word, so a single 64-bit
/// addition simulates all of its carries. Every lane does that addition and picks its own carry, so
/// nothing leaves the vector registers.
template <class Policy, LimbOrder Order>
  requires(std::same_as<Policy, PopcountCarry> || std::same_as<Policy, SaturatingCarry>)
class CarryChain<Policy, Order> {
  static_assert(Order.places <= 8, "a simulated carry spans at most eight lanes");
  static constexpr int lanes = Order.lanes();
  using V = IntegerVector<lanes>;

 public:
  ISOSIMD_INLINE explicit CarryChain(std::uint64_t carry) : carry_(V::splat(carry)) {}

  template <class Sums>
  ISOSIMD_INLINE V next(const Sums& sums) {
    constexpr auto sources = tabulated<8 * lanes>([](int j) {
      return j % 8 < Order.places ? Order.lane(Order.element_of_lane(j / 8), j % 8) : -1;
    });
    constexpr auto own_byte = tabulated<lanes>(
        [](int lane) { return static_cast<std::uint64_t>(8 * Order.place_of_lane(lane)); });
    constexpr std::uint64_t constant =
        constant_byte<Policy, Sums::width> * (low_bits_mask(8 * Order.places) / 255);

    const V bytes = gathered_bytes<sources>(carry_byte<Policy>(sums));
    const V total = bytes + (V::splat(constant) + carry_);
    if constexpr (Order.places == 8) {
      carry_ = lanes_below(total, bytes) & V::splat(1);
    } else {
      carry_ = total >> (8 * Order.places);
    }
    const V carries = total ^ (bytes ^ V::splat(constant));
    return shifted_by_lane(carries, lane_constants<own_byte>()) & V::splat(1);
  }

  [[nodiscard]] ISOSIMD_INLINE V out() const { return carry_; }

 private:
  V carry_;
};

/// Yee's form of the Kogge-Stone adder. The two masks move to scalar registers, with one bit per
/// lane. Adding `generates` to `passes` there produces the same carries as the limbs do. The bits
/// of other elements are set to pass a carry on.
template <LimbOrder Order>
class CarryChain<KoggeStoneCarry, Order> {
  static constexpr int lanes = Order.lanes();
  static_assert(lanes < 64, "Kogge-Stone carries span at most 63 lanes");
  using V = IntegerVector<lanes>;

 public:
  ISOSIMD_INLINE explicit CarryChain(std::uint64_t carry) { carries_.fill(carry); }

  template <class Sums>
  ISOSIMD_INLINE V next(const Sums& sums) {
    const std::uint64_t generates = bits_of_lanes(sums.generates());
    const std::uint64_t passes = bits_of_lanes(sums.passes());
    std::uint64_t entering = 0;
    unrolled<0, Order.elements>([&]<int Element>() ISOSIMD_INLINE {
      constexpr std::uint64_t own = bits_of(Element);
      constexpr std::uint64_t others = low_bits_mask(lanes) ^ own;
      const std::uint64_t total = (generates & own) + (passes | others) + carries_[Element];
      entering |= (total ^ generates ^ passes) & own;
      carries_[Element] = total >> lanes;
    });
    return lanes_of_bits<lanes>(entering);
  }

  [[nodiscard]] ISOSIMD_INLINE V out() const {
    std::uint64_t bits = 0;
    unrolled<0, Order.elements>([&]<int E>() ISOSIMD_INLINE { bits |= carries_[E] << E; });
    constexpr auto elements =
        tabulated<lanes>([](int lane) { return std::uint64_t(Order.element_of_lane(lane)); });
    return bits_at(bits, lane_constants<elements>());
  }

 private:
  static constexpr std::uint64_t bits_of(int element) {
    std::uint64_t bits = 0;
    for (int k = 0; k < Order.places; ++k) bits |= std::uint64_t{1} << Order.lane(element, k);
    return bits;
  }

  Words<std::size_t{Order.elements}> carries_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
