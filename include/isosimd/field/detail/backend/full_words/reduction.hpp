/// \file
/// Montgomery reduction of 64-bit limbs in lanes: word by word, or with precomputed constants.
#pragma once

#include <isosimd/core/detail/integer/residue.hpp>
#include <isosimd/field/detail/backend/full_words/product.hpp>
#include <isosimd/field/detail/backend/spread/lane_carries.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <class Mod, LimbOrder Order, class Reduction, class Carry>
class FullWordReduction : FullWordProduct<Order> {
  using P = typename Mod::Prime;
  using Rows = WordRows<Mod, Order>;
  using Base = FullWordProduct<Order>;
  using Base::count;
  using Base::for_range;
  using Base::limbs;
  using Base::places;
  using typename Base::Column;
  using typename Base::Element;
  using typename Base::V;
  using typename Base::Wide;

  static constexpr int folded =
      std::same_as<Reduction, PrecomputedReduction> ? std::max(0, limbs - 2) : 0;
  static constexpr int zeros = Mod::zero_limbs;

 public:
  static constexpr int terms = limbs;

  ISOSIMD_INLINE static void reduce(Element& result, Wide& wide) {
    reduce_below<true>(result, wide);
  }
  ISOSIMD_NOINLINE static void reduce_sum(Element& result, Wide& wide) {
    reduce_below<false>(result, wide);
  }

 private:
  /// Computes T / R modulo p for T < p * R. If `Product` is set, T < p^2.
  ///
  /// 1. With precomputed constants, fold all low limbs but two, as `Folding` does.
  /// 2. Take a Montgomery step for each remaining low limb. The high columns are now below
  ///    T / R + p, or after folding below T / R + (1 + limbs / 2^64) p.
  /// 3. Subtract p while the value is at least p. Once is enough if it is below 2p. After folding,
  ///    that is certain only for a single product with p < R / 2.
  template <bool Product>
  ISOSIMD_INLINE static void reduce_below(Element& result, Wide& wide) {
    constexpr bool has_room = Product && P::bits < 64 * limbs;
    if constexpr (folded > 0) fold(wide);
    V carry = V::splat(0);
    Base::template for_each_place<folded, limbs>(
        [&]<int Place>(int v) ISOSIMD_INLINE { clear_limb<Place>(wide, v, carry); });
    wide.columns[count] += lowest_place(carry);
    finish<(folded == 0 || has_room ? 1 : 2)>(result, wide.columns + count);
  }

  /// The windows of p, or of p + 1 for a sparse prime.
  static constexpr auto modulus = [] {
    typename Base::template Windows<typename V::Slot> windows{};
    for (int s = 1 - places; s < limbs; ++s)
      windows(s) = Rows::window_of(Mod::template addend<(zeros > 0)>, s);
    return windows;
  }();

  /// R - p.
  static constexpr Element complement = [] {
    Words<std::size_t{limbs}> words{};
    subtract_words(words, resized<std::size_t{limbs}>(P::value));
    return Rows::row_of(words);
  }();

  static constexpr FoldTable<Mod, Rows, folded> powers{};

  ISOSIMD_INLINE static V lowest_place(V x) {
    constexpr auto mask = tabulated<V::lanes>(
        [](int lane) { return Order.place_of_lane(lane) == 0 ? ~std::uint64_t{0} : 0; });
    return x & lane_constants<mask>();
  }

  /// Carries `count` vectors of columns into words. Returns the carry out of the top word, in all
  /// of an element's lanes.
  template <class ColumnAt>
  ISOSIMD_INLINE static V carried(V* words, ColumnAt column_at) {
    V carries[std::size_t{count}];
    V below = V::splat(0);
    for_range(0, count, [&](int v) ISOSIMD_INLINE {
      const Column column = column_at(v);
      words[v] = column.sum;
      carries[v] = moved_up<Order>(column.carry(), below);
      below = column.carry();
    });
    return LaneCarries<Carry, 64, Order>::add(words, words, carries) +
           spread_place<Order, places - 1>(below);
  }

  /// Stage 1: lines 1 to 3 of Ren, Suda and Suppakitpaisarn's ProposedGenericRedc.
  ISOSIMD_INLINE static void fold(Wide& wide) {
    V words[std::size_t{count}];
    const V excess = carried(words, [&](int v) ISOSIMD_INLINE { return wide.columns[v]; });
    wide.columns[count] += lowest_place(excess);

    Column low[std::size_t{count}];
    Column high[std::size_t{count}];
    for_range(0, count, [&](int v) ISOSIMD_INLINE {
      wide.columns[v] = Column::of(words[v]);
      low[v] = Column::zero();
      high[v] = Column::zero();
    });
    const Element* const rows = in_memory(powers).row;
    Base::template for_each_place<0, folded>([&]<int Place>(int from) ISOSIMD_INLINE {
      const V word = spread_place<Order, Place>(words[from]);
      for_range(0, count, [&](int v) ISOSIMD_INLINE {
        const auto product = multiply_64(word, V(rows[from * places + Place][v]));
        low[v] += product.low;
        high[v] += product.high;
      });
    });
    add_at_limb<folded>(wide, low);
    add_at_limb<folded + 1>(wide, high);
  }

  /// Adds term * 2^(64 * Limb) to the columns.
  template <int Limb>
  ISOSIMD_INLINE static void add_at_limb(Wide& wide, const Column* term) {
    constexpr int first = places - Limb % places;
    for_range(0, count + 1, [&](int v) ISOSIMD_INLINE {
      const Column lower = v > 0 ? term[v - 1] : Column::zero();
      const Column upper = v < count ? term[v] : Column::zero();
      wide.columns[Limb / places + v] +=
          Column{places_from<Order, first>(lower.sum, upper.sum),
                 places_from<Order, first>(lower.upper, upper.upper)};
    });
  }

  /// Stage 2, for the limb at `Place` of the given vector. The carry from one cleared limb to the
  /// next is kept in all of an element's lanes, so no column has to be shifted.
  template <int Place>
  ISOSIMD_INLINE static void clear_limb(Wide& wide, int vector, V& carry) {
    Column column{spread_place<Order, Place>(wide.columns[vector].sum),
                  spread_place<Order, Place>(wide.columns[vector].upper)};
    column += carry;
    V multiplier = column.sum;
    if constexpr (zeros == 0) {
      multiplier = multiply_64(multiplier, V::splat(Mod::minus_inverse)).low;
      column += V::splat(0) - column.sum;  // the low part of multiplier * p[0]
    }
    carry = column.carry();

    const auto& window = in_memory(modulus);
    const auto is_needed = [](int s) ISOSIMD_INLINE { return s + places > zeros && s < limbs; };
    for_range(0, count + 1, [&](int v) ISOSIMD_INLINE {
      const int s = v * places - Place;
      if (v == 0 && Place == places - 1) return;
      Column& target = wide.columns[vector + v];
      if (is_needed(s)) target += multiply_64(multiplier, V(window(s))).low;
      if (is_needed(s - 1)) target += multiply_64(multiplier, V(window(s - 1))).high;
    });
  }

  /// Stage 3. It computes x, x - p and perhaps x - 2p independently, and selects the last that is
  /// not negative. Subtracting k p is adding k (R - p), which carries out k if x >= k p.
  template <int Subtractions>
  ISOSIMD_INLINE static void finish(Element& result, Column* columns) {
    const auto column_at = [&](int v) ISOSIMD_INLINE { return columns[v]; };
    V words[std::size_t{count}];
    carried(words, column_at);
    unrolled<0, Subtractions>([&]<int Done>() ISOSIMD_INLINE {
      for_range(0, count, [&](int v) ISOSIMD_INLINE { columns[v] += V(complement[v]); });
      V smaller[std::size_t{count}];
      const V fits = pinned(lanes_below(V::splat(Done), carried(smaller, column_at)));
      for_range(0, count,
                [&](int v) ISOSIMD_INLINE { words[v] = blended(fits, smaller[v], words[v]); });
    });
    for_range(0, count, [&](int v) ISOSIMD_INLINE { result[v] = words[v]; });
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
