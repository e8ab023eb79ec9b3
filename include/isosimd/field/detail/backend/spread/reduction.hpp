/// \file
/// The two Montgomery reductions of elements that are spread over lanes.
#pragma once

#include <isosimd/core/detail/integer/residue.hpp>
#include <isosimd/field/detail/backend/integer/step.hpp>
#include <isosimd/field/detail/backend/spread/product.hpp>
#include <isosimd/simd/detail/simd.hpp>
#include <isosimd/simd/policies.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Divides the input T by B once for each limb, where B = 2^width and n = count. Before step i,
/// place 0 of column i holds all of limb i.
///
/// - `WordByWordReduction` is Algorithm 4 of Cheng et al. Every step is a Montgomery step, which
///   waits for the one before.
/// - `PrecomputedReduction` is ProposedGenericRedc of Ren et al., with the stages of `Folding`. The
///   first n - 2 steps only extract limbs, which are multiplied by the rows of the `FoldTable`. Two
///   Montgomery steps follow.
///
/// The result is below T / R + (1 + n / B) p, so neither needs a final subtraction.
template <class Layout, class Policy>
class SpreadReduction {
  using Mod = typename Layout::Mod;
  using Product = SpreadProduct<Layout>;
  using M = typename Product::Multiplier;
  using V = typename Layout::V;
  using Element = typename Layout::Element;
  static constexpr LimbOrder order = Layout::order;
  static constexpr int width = Mod::width;
  static constexpr int count = Mod::count;
  static constexpr int vectors = Layout::vectors;
  static constexpr int folded =
      std::same_as<Policy, PrecomputedReduction> ? std::max(count - 2, 0) : 0;
  static constexpr bool sparse = Mod::zero_limbs > 0;
  /// Short elements are unrolled. Longer ones use loops, and a smaller table.
  static constexpr bool small = count * vectors <= 200;
  using Sums = Columns<M, count + vectors>;

 public:
  static constexpr int terms = count;
  /// The product is fused with the reduction only on real registers and instructions. In the
  /// portable substitutes, fusing would only slow the compiler down.
  static constexpr bool fuses_product =
      small && V::parts == 1 && (width <= 30 || has_multiplier_52(V::lanes));

  ISOSIMD_NOINLINE static void reduce(Element& result, typename Product::Wide& wide) {
    reduce_columns(result, [&]<int C>() ISOSIMD_INLINE -> V { return wide[C]; });
  }

  template <bool Square>
  ISOSIMD_INLINE static void reduce_product(Element& result, const Element& x, const Element& y) {
    SpreadColumns<Layout, M, Square> product(x, y);
    reduce_columns(result, [&]<int C>() ISOSIMD_INLINE { return product.template column<C>(); });
  }

 private:
  /// Calls column<0>(), column<1>() and so on, in order. Short elements call each just before they
  /// need it.
  template <class Column>
  ISOSIMD_INLINE static void reduce_columns(Element& result, Column column) {
    const Table& constants = in_memory(table);
    Sums sums;
    const auto take = [&]<int C>()
                          ISOSIMD_INLINE { sums.at[C].low = column.template operator()<C>(); };
    V limbs[std::size_t{folded + 1}];
    const auto step = [&](int i) ISOSIMD_INLINE {
      if (i >= folded) add_multiple_of_prime(sums, i, constants);
      const V limb = empty_column(sums, i);
      if (i < folded) limbs[i] = spread_place<order, 0>(limb);
    };

    if constexpr (small) {
      unrolled<0, vectors>(take);
      unrolled<0, count>([&]<int I>() ISOSIMD_INLINE {
        take.template operator()<I + vectors>();
        if constexpr (I == folded) fold<0, vectors>(sums, folded, limbs, constants);
        step(I);
      });
    } else {
      unrolled<0, count + vectors>(take);
      for (int i = 0; i < folded; ++i) step(i);
      if constexpr (folded > 0) fold_blocks<0>(sums, limbs, constants);
#pragma GCC unroll 1
      for (int i = folded; i < count; ++i) step(i);
    }
    Layout::carry_limbs(result, [&](int i) ISOSIMD_INLINE { return sums.at[count + i].total(); });
  }
  /// Whether a constant is stored as a whole vector. Otherwise it has only one element's lanes, and
  /// a load repeats them. That cannot produce the interleaved order.
  static constexpr bool whole = small || order.interleaved;

  struct Constant {
    alignas(whole ? alignof(Element)
                  : 8) std::uint64_t lanes[std::size_t{whole ? order.lanes() : order.places}];
  };

  struct Row {
    Constant vector[std::size_t{vectors}];
  };

  struct Encoding {
    using Row = SpreadReduction::Row;

    static constexpr Row row_of(const auto& x) {
      Row row{};
      for (int j = 0; j < vectors; ++j) {
        for (int lane = 0; auto& limb : row.vector[j].lanes) {
          limb = Mod::limb(x, order.place_of_lane(lane++) * vectors + j);
        }
      }
      return row;
    }
  };

  struct Table {
    Row addend = Encoding::row_of(Mod::template addend<sparse>);
    FoldTable<Mod, Encoding, folded> powers;
  };
  static constexpr Table table{};

  /// Adds x times vectors [Begin, Begin + Size) of a row to the columns from `first` on.
  template <int Begin, int Size>
  ISOSIMD_INLINE static void add_row(auto& sums, int first, V x, const Row& row) {
    unrolled<0, Size>([&]<int J>() ISOSIMD_INLINE {
      const auto& lanes = row.vector[Begin + J].lanes;
      sums.add(first + J, x, whole ? V::load(lanes) : repeated<V::lanes>(lanes));
    });
  }

  template <int Begin, int Size>
  ISOSIMD_INLINE static void fold(auto& sums, int first, const V* limbs, const Table& constants) {
    for_each_index<0, folded, small>([&](int i) ISOSIMD_INLINE {
      add_row<Begin, Size>(sums, first, limbs[i], constants.powers.row[i]);
    });
  }

  /// Folds into the columns from `Begin` on, in blocks that fit the registers.
  template <int Begin>
  ISOSIMD_INLINE static void fold_blocks(Sums& sums, const V* limbs, const Table& constants) {
    constexpr int size = even_block_size(vectors - Begin, width > 30 && width < 52 ? 12 : 24);
    Columns<M, size + 1> block;
    fold<Begin, size>(block, 0, limbs, constants);
    unrolled<0, size + 1>([&]<int J>() ISOSIMD_INLINE {
      V& column = sums.at[folded + Begin + J].low;
      column = column + block.at[J].total();
    });
    if constexpr (Begin + size < vectors) fold_blocks<Begin + size>(sums, limbs, constants);
  }

  /// One Montgomery step: adds the multiple of p that clears limb i, in place 0 of column i.
  ISOSIMD_INLINE static void add_multiple_of_prime(Sums& sums, int i, const Table& constants) {
    const V m = clearing_limb<M, sparse>(spread_place<order, 0>(sums.at[i].settled()),
                                         V::splat(Mod::minus_inverse), V::splat(Mod::limb_mask));
    add_row<0, vectors>(sums, i, m, constants.addend);
  }

  /// Empties column i. Its carries go to column i + 1. Its places above 0 move down by one, into
  /// column i + vectors, where they have the same value. Place 0 of the returned vector is limb i.
  ISOSIMD_INLINE static V empty_column(Sums& sums, int i) {
    const V column = sums.at[i].settled();
    const V limbs = column & V::splat(Mod::limb_mask);
    sums.at[i + 1].low = sums.at[i + 1].low + (column >> width);
    sums.at[i + vectors].low = sums.at[i + vectors].low + places_from<order, 1>(limbs, V::splat(0));
    return limbs;
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
