/// \file
/// Finding every carry of a sum whose limbs lie along the lanes.
#pragma once

#include <isosimd/detail/integer/words.hpp>
#include <isosimd/detail/kernel/limbs/order.hpp>
#include <isosimd/simd/policies.hpp>

#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The limb-wise sums of two vectors of `Width`-bit limbs. In native radix they have wrapped; in
/// reduced radix they have not, and are at most 2^(Width + 1) - 2.
template <int Width, bool Native, int Lanes>
struct LimbSums {
  using V = IntegerVector<Lanes>;
  static constexpr int width = Width;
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
};

/// A chain takes the vectors of a sum from the lowest up. `next` gives the carry, zero or one, into
/// each lane, and `out` what has left each element so far, in all of its lanes. policies/ has the
/// chains that simulate the carries.
template <class Policy, LimbOrder Order>
class CarryChain;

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
