/// \file
/// Montgomery reduction with precomputed constants, on limbs held in doubles.
#pragma once

#include <isosimd/detail/kernel/multiplier/fma_product.hpp>
#include <isosimd/detail/kernel/reduction/paired_table.hpp>

#include <algorithm>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// With B = 2^Width: the low Count - 1 columns are carried into limbs q_i, and the sum of
/// q_i * (B^(i - Count + 1) mod p) joins the others. These products are independent, unlike the
/// steps of a classic reduction. One classic step then completes the division by B^Count.
///
/// Above the lowest column, two rows take six operations and not eight (Winograd, 1968):
///
///     q k + q' k' = (q + k') (q' + k) - q q' - k k'.
///
/// The sum of the q q', the surplus, is the same in every column, and that of the k k' is constant.
///
/// Limbs, the q_i among them, are at most B / 2 + 2^53 / B. The result is at most
/// (Count + 1.001) * p / 4 + |wide| / B^Count in magnitude.
template <class Mod, int Lanes>
class PairedFolding : FmaMultiplier<Lanes, Mod::width> {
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

  /// What the first block finds for `write_limbs`. In memory, to leave the registers to the others.
  struct Findings {
    typename Base::StoredColumn surplus;
    typename V::Slot multiplier;  ///< of the classic step
    typename V::Slot carry;       ///< out of the lowest column, with the bias
  };

 public:
  static constexpr int terms = count;

  static void reduce_sum(Element& result, Wide& wide) {
    Product::carry_folded(wide);
    reduce(result, wide);
  }

  /// Takes the carried form.
  ISOSIMD_NOINLINE static void reduce(Element& result, Wide& wide) {
    const Table& constants = in_memory(Constants::table);
    Findings storage;
    Findings& findings = in_memory(storage);
    fold_from<1>(wide, findings, constants);
    write_limbs(result, wide, findings, constants);
  }

 private:
  /// Folds the low limbs into the columns from Begin on. The first block also takes the lowest
  /// column and the surplus, so that the other blocks hide the classic step's dependency chain.
  template <int Begin>
  ISOSIMD_INLINE static void fold_from(Wide& wide, Findings& findings, const Table& constants) {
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
      surplus.store(findings.surplus);
      cancel_column(lowest, wide.carry, findings, constants);
    }
    forget_loads();
    if constexpr (Begin + size < count) fold_from<Begin + size>(wide, findings, constants);
  }

  /// Finds the m for which adding m * p clears the lowest column.
  ISOSIMD_INLINE static void cancel_column(const Column& lowest, V carry, Findings& findings,
                                           const Table& constants) {
    constexpr auto inverse = static_cast<std::int64_t>(Mod::minus_inverse << (64 - width));
    const V minus_inverse = V::splat(static_cast<double>(inverse >> (64 - width)));
    const V limb = lowest.extract_limb(carry);
    const V rounded = mul_add(limb, minus_inverse, bias());
    const V m = mul_add(limb, minus_inverse, sub(bias(), rounded));
    findings.multiplier = m;
    // A multiple of B, so exact.
    findings.carry = add(carry, mul_add(m, as_vector<V>(constants.prime.limbs[0]), limb));
  }

  /// Adds m * p, takes away what the pairs added, and writes the columns above the lowest as limbs.
  /// Every sum is exact: a correction is below 1.5 * 2^52 + B, the surplus below 3/8 * count * B,
  /// and count * B below 2^52.
  ISOSIMD_INLINE static void write_limbs(Element& result, const Wide& wide,
                                         const Findings& findings, const Table& constants) {
    const auto correction = [&](int i) ISOSIMD_INLINE {
      return as_vector<V>(constants.corrections.limbs[i]);
    };
    const V m = findings.multiplier;
    const V surplus_high = sub(findings.surplus.high, bias());
    const V both_halves = with_carry(findings.surplus.low, surplus_high);
    V surplus = findings.surplus.low;  // The lowest column passes on no high half of it.
    V carry = findings.carry;
    V excess = V::splat(0);
    for_each_limb<count - 1>([&](int i) ISOSIMD_INLINE {
      Column column;
      column.load(wide.columns[folded + i + 1]);
      column.add_product(m, constants.prime.limbs[i + 1]);
      const V incoming = with_carry(sub(correction(i), surplus), carry);
      result[i] = Base::rounded_limb(add(column.low, incoming), excess);
      surplus = both_halves;
      carry = column.high;
    });
    result[count - 1] = with_carry(correction(count - 1), add(sub(carry, surplus_high), excess));
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
