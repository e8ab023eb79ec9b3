/// \file
/// Finds all the carries of an addition whose limbs lie along the lanes.
#pragma once

#include <isosimd/core/detail/integer/words.hpp>
#include <isosimd/field/detail/backend/spread/limb_order.hpp>
#include <isosimd/simd/policies.hpp>

#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The sums of two vectors of `Width`-bit limbs, lane by lane. `Native` limbs have 64 bits, so
/// their sums have wrapped. Shorter limbs' sums have not, and are at most 2^(Width + 1) - 2.
template <int Width, bool Native, int Lanes>
struct LimbSums {
  using V = IntegerVector<Lanes>;
  static constexpr int width = Width;
  static constexpr std::uint64_t full = low_bits_mask(Width);

  V sums;
  V addend;  ///< either operand, to detect that a `Native` sum has wrapped

  /// The mask of the lanes that carry out even without a carry in.
  [[nodiscard]] ISOSIMD_INLINE V generates() const {
    return Native ? lanes_below(sums, addend) : lanes_below(V::splat(full), sums);
  }

  /// The mask of the lanes that carry out if a carry comes in. It includes those of `generates`.
  [[nodiscard]] ISOSIMD_INLINE V passes() const {
    const V at_least_full = lanes_below(V::splat(full - 1), sums);
    return Native ? at_least_full | generates() : at_least_full;
  }
};

/// Finds the carries by the method `Policy`. Call `next` for each vector of sums, from the lowest:
/// it returns the carry, 0 or 1, into each lane. `out` returns the carry out of each element so
/// far, in all of its lanes. simulated_carries.hpp has the other policies.
template <class Policy, LimbOrder Order>
class CarryChain;

/// Moves the carries up one place at a time. After round k, the lowest k places are final.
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

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
