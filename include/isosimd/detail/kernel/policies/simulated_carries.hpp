/// \file
/// The papers' ways to find all carries along the lanes at once.
#pragma once

#include <isosimd/detail/integer/words.hpp>
#include <isosimd/detail/kernel/limbs/carry_chain.hpp>
#include <isosimd/simd/policies.hpp>

#include <concepts>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Table II of Ren, Suda and Suppakitpaisarn: a byte that, added to `constant_byte`, generates,
/// propagates or kills a carry just as the lane's own sum does.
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

/// Their ProposedAdd. Every lane gathers its element's bytes and does the short
/// addition itself, so nothing leaves the vector registers and no lookup has to scatter the result.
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

/// Yee's form of the Kogge-Stone adder: the masks go to scalar registers, where adding `generates`
/// to `passes` has the same carries. Other elements' bits are made to propagate.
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
