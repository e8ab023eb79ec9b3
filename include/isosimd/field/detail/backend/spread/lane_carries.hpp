/// \file
/// Addition, subtraction and carry propagation for numbers that are spread over lanes.
#pragma once

#include <isosimd/field/detail/backend/common/storage.hpp>
#include <isosimd/field/detail/backend/spread/carry_chain.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Each operand is an array of `Order.vectors` vectors, and the arithmetic is modulo
/// 2^(Width * Order.limbs()). A result may alias an operand, and its limbs are always below
/// 2^Width. `Policy` is one of the carry policies of simd/policies.hpp.
template <class Policy, int Width, LimbOrder Order>
class LaneCarries {
  static constexpr bool native = Width == 64;
  static constexpr int count = Order.vectors;
  static constexpr std::uint64_t full = low_bits_mask(Width);
  using V = IntegerVector<Order.lanes()>;
  using Sums = LimbSums<Width, native, Order.lanes()>;
  static_assert(!(native && Order.stacked), "stacked limbs need a reduced radix");

 public:
  /// result = x + y. Returns the carry, 0 or 1, in all of each element's lanes.
  ISOSIMD_INLINE static V add(auto* result, const auto* x, const auto* y) {
    return resolve(result, 0, [&](int i) ISOSIMD_INLINE { return Sums{V(x[i]) + V(y[i]), x[i]}; });
  }

  /// result = x - y, computed as x + ~y + 1. Returns the borrow in the same way.
  ISOSIMD_INLINE static V subtract(auto* result, const auto* x, const auto* y) {
    return V::splat(1) ^ resolve(result, 1, [&](int i) ISOSIMD_INLINE {
             return Sums{V(x[i]) + (V(y[i]) ^ V::splat(full)), x[i]};
           });
  }

  /// Carries x completely. Its limbs may have up to 2 * Width - 1 bits, and at most 63. After one
  /// parallel round of carries, each limb is a sum of two Width-bit numbers, so the policy can
  /// finish it like an addition.
  ISOSIMD_INLINE static void propagate(auto* result, const auto* x)
    requires(!native)
  {
    if constexpr (std::same_as<Policy, RippleCarry> && Order.interleaved) {
      propagate_by_places(result, x);
    } else if constexpr (std::same_as<Policy, RippleCarry> && Order.stacked) {
      propagate_by_rounds(result, x);
    } else {
      V excess[std::size_t{count}];
      for_each_limb<count>([&](int i) ISOSIMD_INLINE { excess[i] = V(x[i]) >> Width; });
      resolve(result, 0, [&](int i) ISOSIMD_INLINE {
        const V below = i == 0 ? V::splat(0) : excess[i - 1];
        const V entering = !Order.stacked ? moved_up<Order>(excess[i], below)
                           : i == 0       ? moved_up<Order>(excess[count - 1], below)
                                          : below;
        return Sums{(V(x[i]) & V::splat(full)) + entering, entering};
      });
    }
  }

 private:
  /// Carries the limb sums sums_at(i) into `result`, with `carry` into limb 0. Returns the carry
  /// out.
  template <class SumsAt>
  ISOSIMD_INLINE static V resolve(auto* result, std::uint64_t carry, SumsAt sums_at) {
    CarryChain<Policy, Order> chain(carry);
    if constexpr (Order.stacked) {
      // Treat each lane's run of limbs as one long limb. It generates a carry if its last limb
      // overflows, and passes one on if all of its limbs are full. One step of the chain then
      // serves all vectors.
      V sums[std::size_t{count}];
      V overflow = V::splat(0);
      V common = V::splat(full);
      for_each_limb<count>([&](int i) ISOSIMD_INLINE {
        sums[i] = sums_at(i).sums;
        const V total = sums[i] + overflow;
        overflow = total >> Width;
        common = common & total;
      });
      carry_up_lanes(result, sums, chain.next(Sums{common | (overflow << Width), common}));
    } else {
      for_each_limb<count>([&](int i) ISOSIMD_INLINE {
        const Sums limbs = sums_at(i);
        result[i] = (limbs.sums + chain.next(limbs)) & V::splat(full);
      });
    }
    return chain.out();
  }

  /// Carries each lane's own run of limbs, from the first vector to the last. Returns the carry out
  /// of each lane.
  ISOSIMD_INLINE static V carry_up_lanes(auto* result, const auto* x, V carry) {
    for_each_limb<count>([&](int i) ISOSIMD_INLINE {
      const V total = V(x[i]) + carry;
      result[i] = total & V::splat(full);
      carry = total >> Width;
    });
    return carry;
  }

  /// Carries within the lanes, once for each place. After round k, the lowest k places are final.
  ISOSIMD_INLINE static void propagate_by_rounds(auto* result, const auto* x) {
    V limbs[std::size_t{count}];
    V carry = carry_up_lanes(limbs, x, V::splat(0));
    unrolled<1, Order.places>([&]<int>() ISOSIMD_INLINE {
      carry = carry_up_lanes(limbs, limbs, moved_up<Order>(carry, V::splat(0)));
    });
    for_each_limb<count>([&](int i) ISOSIMD_INLINE { result[i] = limbs[i]; });
  }

  /// In the interleaved order, limb i of all the elements is one short vector. So the limbs can be
  /// carried one by one in memory, without any shuffle.
  ISOSIMD_INLINE static void propagate_by_places(auto* result, const auto* x) {
    using Short = IntegerVector<Order.elements>;
    Limbs<V, count> limbs;
    for_each_limb<count>([&](int i) ISOSIMD_INLINE { limbs[i] = V(x[i]); });
    Short carry = Short::splat(0);
    for_each_limb<Order.limbs()>([&](int i) ISOSIMD_INLINE {
      auto* const limb =
          &limbs[Order.vector_of_limb(i)].lane[Order.lane(0, Order.place_of_limb(i))];
      const Short total = Short::load(limb) + carry;
      (total & Short::splat(full)).store(limb);
      carry = total >> Width;
    });
    for_each_limb<count>([&](int i) ISOSIMD_INLINE { result[i] = V(limbs[i]); });
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
