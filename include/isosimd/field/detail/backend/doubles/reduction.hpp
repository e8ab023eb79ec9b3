/// \file
/// The folding reduction for limbs in doubles: Montgomery's, with precomputed constants.
#pragma once

#include <isosimd/field/detail/backend/doubles/fold_table.hpp>
#include <isosimd/field/detail/backend/doubles/product.hpp>

#include <algorithm>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// For the input T, n = count and B = 2^width:
///
/// 1. The product has carried the low n - 1 columns into limbs q_i of at most B / 2 + 2^53 / B.
/// 2. Add q_i times row i of the table to the other columns. A row is at most p / 2, so this adds
///    about (n - 1) B p / 4 at most. The sum is congruent to T / B^(n - 1).
/// 3. Take one Montgomery step, which adds at most B p / 2 and divides by B.
///
/// The result is carried, congruent to T / R, and at most |T| / R + (n + 1.001) p / 4 in absolute
/// value.
///
/// Above the lowest column, stage 2 takes the limbs in pairs q, q', whose rows have the limbs k, k'
/// in some column. Six operations then replace eight (Winograd, 1968):
///
///     q k + q' k' = (q + k')(q' + k) - q q' - k k'.
///
/// The sum of all q q' is called the surplus. It is the same for every column, so it is computed
/// once. The sum of all k k' is a constant.
template <class Mod, int Lanes>
class PairedFmaFolding : FmaMultiplier<Lanes, Mod::width> {
  static constexpr int width = Mod::width;
  static constexpr int count = Mod::count;
  using Base = FmaMultiplier<Lanes, width>;
  using Product = FmaProduct<Lanes, width, count>;
  using Base::add;
  using Base::bias;
  using Base::mul_add;
  using Base::sub;
  using Base::with_carry;
  using typename Base::Column;
  using typename Base::V;
  using Wide = typename Product::Wide;
  using Element = Limbs<V, count>;
  using Constants =
      PairedFoldTable<Mod, Uniform<V>, FloatShape<typename Mod::Prime>(width).weight_products()>;
  using Table = typename Constants::Table;
  static constexpr int folded = count - 1;

  /// What the first block computes for `write_limbs`. It is kept in memory, which leaves the
  /// registers to the other blocks.
  struct FirstBlock {
    typename Base::StoredColumn surplus;
    typename V::Slot multiplier;  ///< of the Montgomery step
    typename V::Slot carry;       ///< out of the lowest column, with the bias
  };

 public:
  static constexpr int terms = count;

  static void reduce_sum(Element& result, Wide& wide) {
    Product::carry_folded(wide);
    reduce(result, wide);
  }

  /// `wide` must be in carried form.
  ISOSIMD_NOINLINE static void reduce(Element& result, Wide& wide) {
    const Table& constants = in_memory(Constants::table);
    FirstBlock storage;
    FirstBlock& first_block = in_memory(storage);
    fold_from<1>(wide, first_block, constants);
    write_limbs(result, wide, first_block, constants);
  }

 private:
  /// Stage 2, for the columns from `Begin` on, a block at a time. The first block also computes the
  /// surplus and the lowest column, and starts stage 3. The other blocks then hide that step's
  /// latency.
  template <int Begin>
  ISOSIMD_INLINE static void fold_from(Wide& wide, FirstBlock& first_block,
                                       const Table& constants) {
    constexpr bool first = Begin == 1;
    constexpr int most = Base::max_block_size - 2;  // A pair takes four more registers than a row.
    constexpr int size = first ? std::min(folded, most - 2) : even_block_size(count - Begin, most);
    auto* const columns = &wide.columns[folded + Begin];
    Columns<Base, size> sums;
    auto& block = sums.at;
    Column lowest;
    Column surplus;
    unrolled<0, size>([&]<int K>() ISOSIMD_INLINE { block[K].load(columns[K]); });
    if constexpr (first) {
      lowest.load(wide.columns[folded]);
      surplus.clear();
    }

    const auto row = [&](int i)
                         ISOSIMD_INLINE { return within_reach(&constants.fold[i].limbs[Begin]); };
    const auto take_limb = [&](int i) ISOSIMD_INLINE {
      const V q = pinned(V(wide.columns[i].low));
      if constexpr (first) lowest.add_product(q, constants.fold[i].limbs[0]);
      return q;
    };
    for_each_index<0, Constants::pairs, false>([&](int i) ISOSIMD_INLINE {
      const V q = take_limb(2 * i);
      const V next_q = take_limb(2 * i + 1);
      const auto* const k = row(2 * i);
      const auto* const next_k = row(2 * i + 1);
      if constexpr (first) surplus.add_product(q, next_q);
      unrolled<0, size>([&]<int K>() ISOSIMD_INLINE {
        block[K].add_product(add(q, as_vector<V>(next_k[K])), add(next_q, as_vector<V>(k[K])));
      });
      forget_loads();
    });
    Base::template add_rows<2 * Constants::pairs, folded, false>(sums, take_limb, row);
    unrolled<0, size>([&]<int K>() ISOSIMD_INLINE { block[K].store(columns[K]); });

    if constexpr (first) {
      surplus.store(first_block.surplus);
      clear_lowest_column(lowest, wide.carry, first_block, constants);
    }
    forget_loads();
    if constexpr (Begin + size < count) fold_from<Begin + size>(wide, first_block, constants);
  }

  /// Finds the Montgomery multiplier m, of at most B / 2, for which adding m * p clears the lowest
  /// column.
  ISOSIMD_INLINE static void clear_lowest_column(const Column& lowest, V carry,
                                                 FirstBlock& first_block, const Table& constants) {
    constexpr auto inverse = static_cast<std::int64_t>(Mod::minus_inverse << (64 - width));
    const V minus_inverse = V::splat(static_cast<double>(inverse >> (64 - width)));
    const V limb = lowest.extract_limb(carry);
    const V rounded = mul_add(limb, minus_inverse, bias());
    const V m = mul_add(limb, minus_inverse, sub(bias(), rounded));
    first_block.multiplier = m;
    // limb + m * p[0] is a multiple of B, so it is exact in a double.
    first_block.carry = add(carry, mul_add(m, as_vector<V>(constants.prime.limbs[0]), limb));
  }

  /// Ends stage 3: adds m * p, subtracts the pairs' q q' and k k', and carries the columns into
  /// limbs. Every sum is exact, since a correction is below 1.5 * 2^52 + B, the surplus's terms are
  /// below 3/8 * count * B, and count * B is below 2^52.
  ISOSIMD_INLINE static void write_limbs(Element& result, const Wide& wide,
                                         const FirstBlock& first_block, const Table& constants) {
    const auto correction = [&](int i) ISOSIMD_INLINE {
      return as_vector<V>(constants.corrections.limbs[i]);
    };
    const V m = first_block.multiplier;
    const V surplus_high = sub(first_block.surplus.high, bias());
    const V both_parts = with_carry(first_block.surplus.low, surplus_high);
    // A column subtracts the low part of its own surplus, and the high part of that of the column
    // below. The lowest column was not paired, so the first limb has no such high part.
    V surplus = first_block.surplus.low;
    V carry = first_block.carry;
    V excess = V::splat(0);
    for_each_limb<count - 1>([&](int i) ISOSIMD_INLINE {
      Column column;
      column.load(wide.columns[folded + i + 1]);
      column.add_product(m, constants.prime.limbs[i + 1]);
      const V incoming = with_carry(sub(correction(i), surplus), carry);
      result[i] = Base::rounded_limb(add(column.low, incoming), excess);
      surplus = both_parts;
      carry = column.high;
    });
    result[count - 1] = with_carry(correction(count - 1), add(sub(carry, surplus_high), excess));
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
