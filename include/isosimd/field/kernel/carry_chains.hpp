/// \file
/// The ways to find every carry of a sum whose limbs lie along the lanes.
#pragma once

#include <concepts>
#include <cstdint>
#include <isosimd/field/kernel/limb_order.hpp>
#include <isosimd/field/policies.hpp>
#include <isosimd/field/words.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The limb-wise sums of two vectors of `Width`-bit limbs. In native radix they have wrapped; in
/// reduced radix they have not, and are at most 2^(Width + 1) - 2.
template <int Width, bool Native, int Lanes>
struct LimbSums {
  using V = IntegerVector<Lanes>;
  static constexpr std::uint64_t full = low_bits_mask(Width);

  V sums;
  V addend;  ///< either operand, which only native radix needs

  /// The mask of the lanes that carry whatever comes in.
  [[nodiscard]] ISOSIMD_INLINE V generates() const {
    return Native ? lanes_below(sums, addend) : lanes_below(V::splat(full), sums);
  }

  /// The mask of the lanes that carry if a carry comes in.
  [[nodiscard]] ISOSIMD_INLINE V passes() const {
    const V at_least_full = lanes_below(V::splat(full - 1), sums);
    return Native ? at_least_full | generates() : at_least_full;
  }

  /// Table II of Ren, Suda and Suppakitpaisarn: a byte that, added to `constant_byte`, generates,
  /// propagates or kills a carry just as the lane's own sum does.
  template <class Policy>
  [[nodiscard]] ISOSIMD_INLINE V byte() const {
    if constexpr (std::same_as<Policy, PopcountCarry>) {
      return population_count(sums) + (generates() & V::splat(Native ? Width + 1 : Width));
    } else {
      static_assert(!Native, "SaturatingCarry needs a reduced radix: use PopcountCarry");
      const V saturated = saturating_sum(sums, V::splat(~full - 1));
      return saturating_difference(saturated, V::splat(~std::uint64_t{2}));
    }
  }

  template <class Policy>
  static constexpr std::uint64_t constant_byte =
      std::same_as<Policy, PopcountCarry> ? 255 - Width : 254;
};

/// A chain takes the vectors of a sum from the lowest up. `next` gives the carry, zero or one, into
/// each lane, and `out` what has left each element so far, in all of its lanes.
///
/// This one is the paper's ProposedAdd. Every lane gathers its element's bytes and does the short
/// addition itself, so nothing leaves the vector registers and no lookup has to scatter the result.
template <class Policy, LimbOrder Order>
class CarryChain {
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
        Sums::template constant_byte<Policy> * (low_bits_mask(8 * Order.places) / 255);

    const V bytes = gathered_bytes<sources>(sums.template byte<Policy>());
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

template <LimbOrder Order>
class CarryChain<RippleCarry, Order> {
  using V = IntegerVector<Order.lanes()>;

 public:
  ISOSIMD_INLINE explicit CarryChain(std::uint64_t carry) : leaving_(V::splat(carry)) {}

  template <class Sums>
  ISOSIMD_INLINE V next(const Sums& sums) {
    const V generates = sums.generates() & V::splat(1);
    const V passes = sums.passes();
    const V below = leaving_;
    V entering = generates;
    leaving_ = generates;
    unrolled<0, Order.places>([&]<int>() ISOSIMD_INLINE {
      entering = moved_up<Order>(leaving_, below);
      leaving_ = generates | (passes & entering);
    });
    return entering;
  }

  [[nodiscard]] ISOSIMD_INLINE V out() const {
    return spread_place<Order, Order.places - 1>(leaving_);
  }

 private:
  V leaving_;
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
    return lanes_of_bits<tabulated<lanes>([](int i) { return std::uint64_t(i); })>(entering);
  }

  [[nodiscard]] ISOSIMD_INLINE V out() const {
    std::uint64_t bits = 0;
    unrolled<0, Order.elements>([&]<int E>() ISOSIMD_INLINE { bits |= carries_[E] << E; });
    constexpr auto elements =
        tabulated<lanes>([](int lane) { return std::uint64_t(Order.element_of_lane(lane)); });
    return lanes_of_bits<elements>(bits);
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
