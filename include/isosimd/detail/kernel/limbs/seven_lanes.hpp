/// \file
/// One element in seven of a vector's eight lanes. The eighth serves the multiplication.
#pragma once

#include <isosimd/detail/kernel/limbs/spread.hpp>

#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <class P>
constexpr int seven_lane_limb_count(int width) {
  return (unsigned_limb_count<P>(width) + 6) / 7 * 7;
}

/// The reduction's estimate of a quotient needs three vectors, and must stay below 2^55. A result
/// of p / 257 must outweigh the excess of the lower limbs, so p must reach the top limb.
template <class P>
constexpr bool seven_lanes_fit(int width) {
  if (width < 40 || width > 49) return false;
  const int count = seven_lane_limb_count<P>(width);
  return count >= 21 && count <= 49 && P::bits > width * (count - 1);
}

/// Lane k of vector j holds limb k * vectors + j, and the eighth lane is zero.
///
/// A multiple of p is subtracted modulo R, by a quotient that is low by about 1/256 on purpose. The
/// result is then at least p / 257, so one round of carries leaves no doubt about the top limb.
/// Zero becomes p.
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
    typename V::Slot limbs;       ///< keeps seven lanes
    typename V::Slot last_limbs;  ///< and also drops the carry out of the top limb
  };

  static constexpr std::uint64_t all = ~std::uint64_t{0};
  static constexpr Constants constants{
      Base::in_every_element(unsigned_digits<width, M::count>(P::value)),
      Base::in_every_element(Division::template complement<0>),
      {{all, all, all, all, all, all, all, 0}},
      {{all, all, all, all, all, all, M::limb_mask, 0}}};

  template <Bound>
  static void shrink(Element& result, const Element& x) {
    subtract_quotient(result, x);
  }

  /// result = columns - quotient * p modulo R, for the quotient's low 52 bits.
  ISOSIMD_INLINE static void subtract_multiple(Element& result, Vectors& columns, V quotient,
                                               const Constants& stored) {
    const V zero = V::splat(0);
    Vectors high;
    Vectors limbs;
    unrolled<0, vectors>([&]<int I>() ISOSIMD_INLINE {
      constexpr int j = (I + vectors - 1) % vectors;  // The last vector has a lane to cross.
      high[j] = zero;
      add_product_52(columns[j], high[j], quotient, V(stored.complement[j]));
    });
    merge(columns, high, zero);
    carry_once(limbs, columns, zero);
    unrolled<0, vectors>([&]<int J>() ISOSIMD_INLINE {
      result[J] = limbs[J] & (J + 1 < vectors ? stored.limbs : stored.last_limbs);
    });
  }

  /// Adds each column's upper halves to the next, and `first` to the lowest.
  ISOSIMD_INLINE static void merge(Vectors& low, const Vectors& high, V first) {
    constexpr int shift = 52 - width;
    low[0] = low[0] + moved_up<order>(high[vectors - 1] << shift, first);
    unrolled<1, vectors>([&]<int J>() ISOSIMD_INLINE { low[J] = low[J] + (high[J - 1] << shift); });
  }

  /// One round of carries, all at once, with `first` into the lowest limb.
  ISOSIMD_INLINE static void carry_once(Vectors& limbs, const Vectors& columns, V first) {
    unrolled<0, vectors>([&]<int J>() ISOSIMD_INLINE {
      const V carry = columns[(J + vectors - 1) % vectors] >> width;
      limbs[J] =
          (columns[J] & V::splat(M::limb_mask)) + (J == 0 ? moved_up<order>(carry, first) : carry);
    });
  }

 private:
  /// Brings x, which is below 256 p, below 2p. It adds p first, so the quotient is never negative.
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
