/// \file
/// The storage for elements in 64-bit limbs in lanes, which suits SVE's 64-bit multiplier. Values
/// are always below p.
#pragma once

#include <isosimd/field/detail/backend/common/canonical.hpp>
#include <isosimd/field/detail/backend/common/storage.hpp>
#include <isosimd/field/detail/backend/spread/lane_carries.hpp>

#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Encodes an integer as a `Row` of vectors, with the same limbs in every element.
template <class Mod, LimbOrder Order>
struct WordRows {
  using Row = Limbs<IntegerVector<Order.lanes()>, Order.vectors>;

  /// One vector, whose place k holds limb first + k of x.
  template <std::size_t N>
  static constexpr auto window_of(const Words<N>& x, int first) {
    typename Row::Slot slot{};
    for (int lane = 0; lane < Order.lanes(); ++lane) {
      slot.lane[lane] = Mod::limb(x, first + Order.place_of_lane(lane));
    }
    return slot;
  }

  template <std::size_t N>
  static constexpr Row row_of(const Words<N>& x) {
    Row row{};
    for (int v = 0; v < Order.vectors; ++v) row[v] = window_of(x, v * Order.places);
    return row;
  }
};

template <class M, LimbOrder Order, class Carry>
class FullWordLimbs
    : public LimbStorage<std::uint64_t, Order.elements, Order.vectors, Order.places,
                         Order.interleaved>,
      public CanonicalValues<FullWordLimbs<M, Order, Carry>, typename WordRows<M, Order>::Row> {
  using P = typename M::Prime;
  using Carries = LaneCarries<Carry, 64, Order>;
  using V = IntegerVector<Order.lanes()>;
  static constexpr int count = Order.vectors;

 public:
  using Mod = M;
  using Element = Limbs<V, count>;
  static constexpr LimbOrder order = Order;

  ISOSIMD_NOINLINE static void add(Element& result, const Element& x, const Element& y) {
    V sum[std::size_t{count}];
    V smaller[std::size_t{count}];
    const V carry = Carries::add(sum, x.slot, y.slot);
    const V borrow = Carries::subtract(smaller, sum, prime.slot);
    // A carry implies a borrow. So carry - borrow is all ones exactly when x + y < p.
    assign(result, carry - borrow, sum, smaller);
  }

  ISOSIMD_NOINLINE static void difference(Element& result, const Element& x, const Element& y) {
    V wrapped[std::size_t{count}];
    V larger[std::size_t{count}];
    const V borrow = Carries::subtract(wrapped, x.slot, y.slot);
    Carries::add(larger, wrapped, prime.slot);
    assign(result, V::splat(0) - borrow, larger, wrapped);
  }

  static constexpr void write(Element& result, std::size_t lane, const Residue<P>& value) {
    for (int i = 0; i < Mod::count; ++i) Order.limb(result, lane, i) = Mod::limb(value, i);
  }

  static Residue<P> read(const Element& x, std::size_t lane) {
    Residue<P> value;
    for (int i = 0; std::uint64_t& word : value) word = Order.limb(x, lane, i++);
    return value;
  }

 private:
  static constexpr Element prime = WordRows<Mod, Order>::row_of(P::value);

  ISOSIMD_INLINE static void assign(Element& result, V mask, const V* if_set, const V* if_clear) {
    mask = pinned(mask);
    for_each_limb<count>([&](int v)
                             ISOSIMD_INLINE { result[v] = blended(mask, if_set[v], if_clear[v]); });
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
