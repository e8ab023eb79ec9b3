/// \file
/// The kernel of `Radix<64>` in lanes, for SVE's 64-bit multipliers. Values are always below p.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <isosimd/field/bound.hpp>
#include <isosimd/field/kernel/full_word_reduction.hpp>
#include <isosimd/simd/rounding.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <class P, LimbOrder Order, class Reduction, class Carry>
class FullWordKernel : public LimbStorage<std::uint64_t, Order.elements, Order.vectors,
                                          Order.places, Order.interleaved> {
  using Product = FullWordProduct<Order>;
  using Reducer = FullWordReduction<P, Order, Reduction, Carry>;
  using Carries = LaneCarries<Carry, 64, Order>;
  using V = typename Product::V;
  static constexpr int count = Order.vectors;

 public:
  using Prime = P;
  using Element = typename Product::Element;
  using Wide = typename Product::Wide;  ///< below p * R
  using Environment = AnyRounding;
  static constexpr LimbOrder order = Order;
  static constexpr int width = 64;
  static constexpr int montgomery_bits = 64 * Order.limbs();
  static constexpr Limits limits{
      .reduced = {1, magnitude_of_prime},
      .storable = {1, magnitude_of_prime},
      .operand_weight = 1,
      .weight_products = 1 << 16,
      .magnitude_products = static_cast<std::int64_t>(
                                std::clamp(ratio_to_prime<P>(montgomery_bits) * 0.999, 1.0, 1e6)) *
                            magnitude_of_prime * magnitude_of_prime,
      .reduces_sums = true};

  static constexpr Bound negated(Bound x) { return x; }

  ISOSIMD_NOINLINE static void add(Element& result, const Element& x, const Element& y) {
    V sum[std::size_t{count}];
    V smaller[std::size_t{count}];
    const V carry = Carries::add(sum, x.slots, y.slots);
    const V borrow = Carries::subtract(smaller, sum, prime.slots);
    assign(result, carry - borrow, sum, smaller);  // A carry implies a borrow.
  }

  template <Bound>
  static void subtract(Element& result, const Element& x, const Element& y) {
    difference(result, x, y);
  }

  static void carry(Element& result, const Element& x) { result = x; }

  template <Bound>
  static void shrink(Element& result, const Element& x) {
    result = x;
  }

  ISOSIMD_NOINLINE static void multiply(Element& result, const Element& x, const Element& y) {
    Wide wide;
    Product::multiply(wide, x, y);
    Reducer::template reduce<true>(result, wide);
  }

  ISOSIMD_NOINLINE static void square(Element& result, const Element& x) {
    if constexpr (Order.places == 1) {
      Wide wide;
      Product::square(wide, x);
      Reducer::template reduce<true>(result, wide);
    } else {
      multiply(result, x, x);
    }
  }

  ISOSIMD_NOINLINE static void product(Wide& wide, const Element& x, const Element& y) {
    Product::multiply(wide, x, y);
  }

  ISOSIMD_NOINLINE static void add_product(Wide& wide, const Element& x, const Element& y) {
    Wide term;
    product(term, x, y);
    for_each_limb<2 * count>([&](int v) ISOSIMD_INLINE { wide.columns[v] += term.columns[v]; });
  }

  ISOSIMD_NOINLINE static void reduce(Element& result, Wide& wide) {
    Reducer::template reduce<false>(result, wide);
  }

  static constexpr void write(Element& result, std::size_t lane, const Residue<P>& value) {
    for (int i = 0; i < Order.limbs(); ++i)
      Order.limb(result, lane, i) = bit_field(value, 64 * i, 64);
  }

  static Residue<P> read(const Element& x, std::size_t lane) {
    Residue<P> value;
    for (int i = 0; std::uint64_t& word : value) word = Order.limb(x, lane, i++);
    return value;
  }

 private:
  static constexpr Element prime = words_in_lanes<Order>(P::value);

  ISOSIMD_INLINE static void assign(Element& result, V mask, const V* if_set, const V* if_clear) {
    mask = pinned(mask);
    for_each_limb<count>([&](int v)
                             ISOSIMD_INLINE { result[v] = blended(mask, if_set[v], if_clear[v]); });
  }

  ISOSIMD_NOINLINE static void difference(Element& result, const Element& x, const Element& y) {
    V wrapped[std::size_t{count}];
    V larger[std::size_t{count}];
    const V borrow = Carries::subtract(wrapped, x.slots, y.slots);
    Carries::add(larger, wrapped, prime.slots);
    assign(result, V::splat(0) - borrow, larger, wrapped);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
