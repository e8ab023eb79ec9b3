/// \file
/// The folding reduction for one element in seven lanes. It takes no Montgomery step, so no limb
/// waits for another.
#pragma once

#include <isosimd/field/detail/backend/seven_lanes/product.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// For the input T, whose columns must be below 2^63 - count * 2^54 in absolute value:
///
/// 1. Carry all `count` low columns once, into limbs q_i.
/// 2. Add S, the sum of q_i times row K_i of the `FoldTable`, to the high columns. The rows are
///    paired as in `PairedIfmaFolding`. The total is congruent to T / R, but S may be
///    count * B * p.
/// 3. Add p, and subtract q * p for q = floor(S / p + 1 - 1 / 256). Each row's eighth lane holds
///    the fraction K_i / p to two limbs, so stage 2 has already computed S / p in that lane.
///
/// The result is at least p / 257, and below T / R + 1.01 p.
template <class Storage>
class SevenLaneReduction {
  using Mod = typename Storage::Mod;
  using V = typename Storage::V;
  using Vectors = typename Storage::Vectors;
  using Element = typename Storage::Element;
  using Wide = typename SevenLaneProduct<Mod::width, Storage::vectors>::Wide;
  static constexpr LimbOrder order = Storage::order;
  static constexpr int width = Mod::width;
  static constexpr int count = Mod::count;
  static constexpr int vectors = Storage::vectors;
  static constexpr int paired = vectors / 2 * 2;

 public:
  static constexpr int terms = count;

  /// This is inlined, so that the columns of a single product stay in registers.
  ISOSIMD_INLINE static void reduce(Element& result, const Wide& wide) {
    const Table& constants = in_memory(table);
    const V zero = V::splat(0);
    // Stage 1.
    Vectors lifted;
    Vectors digits;
    Element stored;
    unrolled<0, vectors>([&]<int J>()
                             ISOSIMD_INLINE { lifted[J] = wide.lower[J] + V::splat(lift); });
    Storage::carry_once(digits, lifted, V::splat(lift_carry));
    unrolled<0, vectors>([&]<int J>() ISOSIMD_INLINE { stored[J] = digits[J]; });

    // Stage 2. The high columns are lanes 7 to 13 of the product, plus the carry out of stage 1.
    Vectors low;
    Vectors high;
    unrolled<0, vectors>([&]<int J>() ISOSIMD_INLINE {
      low[J] = places_from<order, 7>(wide.lower[J], wide.upper[J]) + constants.corrections[J];
      high[J] = zero;
    });
    constexpr std::array top_limb{6, 8, 8, 8, 8, 8, 8, 8};
    low[0] = low[0] + rearranged<top_limb>(lifted[vectors - 1] >> width, zero);

    SplitColumn<V> pairs{zero, zero};  // the sum of all q q'
    unrolled<0, vectors / 2>([&]<int J>()
                                 ISOSIMD_INLINE { pairs.add(digits[2 * J], digits[2 * J + 1]); });
    const V surplus_high = sum_of_limbs(pairs.high << (52 - width));
    const V surplus = sum_of_limbs(pairs.low) + surplus_high;

    fold(low, high, in_memory(stored), constants);
    unrolled<0, vectors>([&]<int J>() ISOSIMD_INLINE { low[J] = low[J] - surplus; });
    Storage::merge(low, high, surplus_high);

    // Stage 3. The quotient has up to 55 bits, so its top bits take a product of their own.
    const V quotient = spread_place<order, 7>(low[2] + shift_right_signed(low[1], width));
    unrolled<0, vectors>([&]<int J>() ISOSIMD_INLINE {
      low[J] = multiply_add_52<false>(low[J], quotient >> 52, V(constants.shifted_complement[J]));
    });
    Storage::subtract_multiple(result, low, quotient, constants.of_storage);
  }

  ISOSIMD_NOINLINE static void reduce_sum(Element& result, const Wide& wide) {
    reduce(result, wide);
  }

 private:
  /// Columns are signed, so `lift` is added to each to make it positive. With `lift_carry` added to
  /// the lowest, the total is 2^(63 - width) * R^2, which drops out modulo R at the end.
  static constexpr std::uint64_t lift_carry = std::uint64_t{1} << (63 - width);
  static constexpr std::uint64_t lift = (lift_carry << width) - lift_carry;

  struct Rows {
    using Row = Element;

    static constexpr Row row_of(const Residue<typename Mod::Prime>& x) {
      return Storage::in_every_element(unsigned_digits<width, count>(x));
    }
  };

  struct Table {
    FoldTable<Mod, Rows, count> powers;
    typename Storage::Constants of_storage = Storage::constants;
    /// Added to the high columns: the p of stage 3, `lift`, and minus the sum of the pairs' k k'.
    Element corrections = Storage::constants.prime;
    /// -2^52 p modulo R.
    Element shifted_complement = Storage::in_every_element(
        LongDivision<typename Mod::Prime, width, count>::template complement<52>);
  };

  static constexpr Table table = [] {
    Table result{};
    const auto limb = [](Element& x, int i) -> std::uint64_t& { return order.limb(x, 0, i); };
    Element* const rows = result.powers.row;

    // Fill in the fractions. K_i = (K_(i + 1) + m p) / B for a Montgomery multiplier m, where
    // K_count = 1. So K_i / p = (m + K_(i + 1) / p) / B: its leading limb is m, and the next is the
    // leading limb of the row after.
    for (int i = count - 1; i >= 0; --i) {
      const bool is_last = i + 1 == count;
      limb(rows[i], count) = is_last ? 0 : limb(rows[i + 1], count + 1);
      limb(rows[i], count + 1) =
          ((is_last ? 1 : limb(rows[i + 1], 0)) * Mod::minus_inverse) & Mod::limb_mask;
    }

    for (int i = 0; i < count; ++i) limb(result.corrections, i) += lift;
    // Add 1 - 1 / 256 to the estimate of S / p.
    limb(result.corrections, count + 1) = Mod::limb_mask - Mod::limb_mask / 256;
    for (int i = 0; i < count; ++i) {
      if (i % vectors % 2 == 0) continue;
      for (int c = 0; c < count + 2; ++c) {
        subtract_pair_product<width>(limb(result.corrections, c), limb(result.corrections, c + 1),
                                     limb(rows[i - 1], c), limb(rows[i], c));
      }
    }
    return result;
  }();

  ISOSIMD_INLINE static void fold(Vectors& low, Vectors& high, const Element& digits,
                                  const Table& constants) {
    for_each_index<0, 7, false>([&](int lane) ISOSIMD_INLINE {
      const Element* const rows = &constants.powers.row[lane * vectors];
      unrolled<0, vectors / 2>([&]<int I>() ISOSIMD_INLINE {
        const V even = V::splat(digits[2 * I].lane[lane]);
        const V odd = V::splat(digits[2 * I + 1].lane[lane]);
        unrolled<0, vectors>([&]<int J>() ISOSIMD_INLINE {
          add_product_52(low[J], high[J], even + rows[2 * I + 1][J], odd + rows[2 * I][J]);
        });
      });
      if constexpr (paired < vectors) {
        const V unpaired = V::splat(digits[paired].lane[lane]);
        unrolled<0, vectors>([&]<int J>() ISOSIMD_INLINE {
          add_product_52(low[J], high[J], unpaired, V(rows[paired][J]));
        });
      }
    });
  }

  /// Returns the sum of the first seven lanes, in all eight lanes.
  ISOSIMD_INLINE static V sum_of_limbs(V x) {
    x = x & Storage::constants.limbs;
    unrolled<0, 3>([&]<int Step>() ISOSIMD_INLINE {
      constexpr auto partners = tabulated<8>([](int lane) { return lane ^ (1 << Step); });
      x = x + rearranged<partners>(x, x);
    });
    return x;
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
