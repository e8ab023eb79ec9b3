/// \file
/// The storage for one element in seven of a vector's eight lanes. The product and the reduction
/// use the eighth as working space.
#pragma once

#include <isosimd/field/detail/backend/spread/limbs.hpp>

#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <class P>
constexpr int seven_lane_limb_count(int width) {
  return (unsigned_limb_count<P>(width) + 6) / 7 * 7;
}

/// The reduction's quotient lies in the eighth lane of the third vector, so there must be at least
/// 21 limbs. The quotient is below count * B, which fits 55 bits at these sizes. And p must reach
/// the top limb, so that p / 257 exceeds what incomplete carries leave in the lower limbs.
template <class P>
constexpr bool seven_lanes_fit(int width) {
  if (width < 40 || width > 49) return false;
  const int count = seven_lane_limb_count<P>(width);
  return count >= 21 && count <= 49 && P::bits > width * (count - 1);
}

/// Lane k of vector j holds limb k * vectors + j. For 21 limbs:
///
///     lane        0   1   2   3   4   5   6   7
///     vector 0    0   3   6   9  12  15  18   zero
///     vector 1    1   4   7  10  13  16  19   zero
///     vector 2    2   5   8  11  14  17  20   zero
///
/// Both reductions subtract q * p by adding q (R - p) and dropping the carry out of the top limb.
/// They carry only once, so if the result were close to zero, part of that carry could still be in
/// the lower limbs. To prevent this, q is underestimated by 1 / 256, which keeps the result at or
/// above p / 257. Zero therefore reduces to p.
template <class M>
class SevenLaneLimbs : public SpreadLimbs<M, 1, 8, IncompleteCarry> {
  using Base = SpreadLimbs<M, 1, 8, IncompleteCarry>;
  using P = typename M::Prime;
  using Division = LongDivision<P, M::width, M::count>;
  static constexpr int width = M::width;

 public:
  using Base::order;
  using Base::vectors;
  using typename Base::Element;
  using typename Base::V;
  using Vectors = V[std::size_t{vectors}];
  static_assert(M::count == 7 * vectors);

  struct Constants {
    Element prime;
    Element complement;           ///< -p modulo R
    typename V::Slot limbs;       ///< a mask that clears the eighth lane
    typename V::Slot last_limbs;  ///< also clears the carry out of the top limb
  };

  static constexpr std::uint64_t all = ~std::uint64_t{0};
  static constexpr Constants constants{
      Base::in_every_element(unsigned_digits<width, M::count>(P::value)),
      Base::in_every_element(Division::template complement<0>),
      {{all, all, all, all, all, all, all, 0}},
      {{all, all, all, all, all, all, M::limb_mask, 0}}};

  template <Bound>
  static void partial_reduce(Element& result, const Element& x) {
    subtract_quotient(result, x);
  }

  /// result = columns - quotient * p modulo R, with one round of carries. Only the quotient's low
  /// 52 bits count.
  ISOSIMD_INLINE static void subtract_multiple(Element& result, Vectors& columns, V quotient,
                                               const Constants& stored) {
    const V zero = V::splat(0);
    Vectors high;
    Vectors limbs;
    unrolled<0, vectors>([&]<int I>() ISOSIMD_INLINE {
      // The last vector comes first, since its high parts take longest: they move up a lane.
      constexpr int j = (I + vectors - 1) % vectors;
      high[j] = zero;
      add_product_52(columns[j], high[j], quotient, V(stored.complement[j]));
    });
    merge(columns, high, zero);
    carry_once(limbs, columns, zero);
    unrolled<0, vectors>([&]<int J>() ISOSIMD_INLINE {
      result[J] = limbs[J] & (J + 1 < vectors ? stored.limbs : stored.last_limbs);
    });
  }

  /// Adds each column's high parts to the next column. Limb 0 has no column below, and takes
  /// `first`.
  ISOSIMD_INLINE static void merge(Vectors& low, const Vectors& high, V first) {
    constexpr int shift = 52 - width;
    low[0] = low[0] + moved_up<order>(high[vectors - 1] << shift, first);
    unrolled<1, vectors>([&]<int J>() ISOSIMD_INLINE { low[J] = low[J] + (high[J - 1] << shift); });
  }

  /// One round of carries, for all limbs in parallel. `first` is the carry into limb 0.
  ISOSIMD_INLINE static void carry_once(Vectors& limbs, const Vectors& columns, V first) {
    unrolled<0, vectors>([&]<int J>() ISOSIMD_INLINE {
      const V carry = columns[(J + vectors - 1) % vectors] >> width;
      limbs[J] =
          (columns[J] & V::splat(M::limb_mask)) + (J == 0 ? moved_up<order>(carry, first) : carry);
    });
  }

 private:
  /// Reduces x < 256 p to [p / 257, 2p). It computes x + p - q * p, where q is an estimate of
  /// x / p + 1 - 1 / 256 from the leading bits, rounded down. The estimate is never too large, and
  /// the added p keeps q from being negative.
  ISOSIMD_NOINLINE static void subtract_quotient(Element& result, const Element& x) {
    constexpr std::uint64_t one = std::uint64_t{1} << 32;
    constexpr std::uint64_t divisor = bit_field(P::value, Division::dropped_bits, 12) + 1;
    const Constants& stored = in_memory(constants);
    const V leading = Division::template leading_bits<V>([&]<int I>() ISOSIMD_INLINE {
      return spread_place<order, order.place_of_limb(I)>(V(x[order.vector_of_limb(I)]));
    });
    const V ratio =
        multiply_add_52<false>(V::splat(one - one / 256), leading, V::splat(one / divisor));
    Vectors columns;
    unrolled<0, vectors>([&]<int J>() ISOSIMD_INLINE { columns[J] = x[J] + stored.prime[J]; });
    subtract_multiple(result, columns, ratio >> 32, stored);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
