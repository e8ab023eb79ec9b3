/// \file
/// The folding reduction on IFMA, in which one multiplication serves two limb products.
#pragma once

#include <isosimd/field/detail/backend/integer/ifma.hpp>
#include <isosimd/field/detail/backend/integer/step.hpp>

#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The three stages of `Folding`. Stage 2 takes the low limbs in pairs q, q', whose table rows have
/// the limbs k, k' in some column (Winograd, 1968):
///
///     q k + q' k' = (q + k')(q' + k) - q q' - k k'.
///
/// The sum of all q q' is called the surplus. It is the same for every column, so it is computed
/// once. The sum of all k k' is a constant. The factors q + k' need one spare bit.
///
/// For the input T, the result is carried and below T / R + 1.01 p.
template <class Mod, class Product>
class PairedIfmaFolding {
  using M = typename Product::Multiplier;
  using V = typename M::V;
  using Column = SplitColumn<V>;
  using Element = Limbs<V, Mod::count>;
  using Rows = UniformRows<Mod, std::uint64_t>;
  using Row = typename Rows::Row;
  static constexpr int count = Mod::count;
  static constexpr int folded = count - 2;
  static constexpr int paired = folded / 2 * 2;
  /// The most columns in registers at once. Each takes two, and the `State` and one pair of limbs
  /// need the others.
  static constexpr int max_block = vector_registers == 32 ? 10 : 4;

 public:
  static constexpr int terms = count;

  ISOSIMD_NOINLINE static void reduce(Element& result, const typename Product::Wide& wide) {
    State state{in_memory(table), &wide[folded]};
    const Table& constants = state.constants;
    Element digits;
    Column lowest[2]{{state.zero, state.zero}, {state.zero, state.zero}};

    // Stage 1. It also sums the surplus, and folds the two lowest columns, which stage 3 needs
    // first.
    for_each_index<0, paired / 2, false>([&](int pair) ISOSIMD_INLINE {
      const V even = state.limb(wide[2 * pair]);
      const V odd = state.limb(wide[2 * pair + 1]);
      digits[2 * pair] = even;
      digits[2 * pair + 1] = odd;
      state.surplus.add(even, odd);
      add_pair<0>(lowest, even, odd, &constants.powers.row[2 * pair]);
    });
    state.surplus = {state.zero - state.surplus.low, state.zero - state.surplus.high};
    if constexpr (paired < folded) {
      state.unpaired = state.limb(wide[paired]);
      add_row<0>(lowest, state.unpaired, constants.powers.row[paired]);
    }
    // Find the two Montgomery multipliers of stage 3, which clear those columns.
    unrolled<0, 2>([&]<int C>() ISOSIMD_INLINE {
      lowest[C] = {lowest[C].low + state.start(C), lowest[C].high + state.surplus.high};
      state.multiplier[C] = clearing_limb<M, false>(lowest[C].low + state.carry,
                                                    V::splat(constants.minus_inverse), state.mask);
      unrolled<C, 2>([&]<int D>() ISOSIMD_INLINE {
        lowest[D].add(state.multiplier[C], V::splat(constants.prime.limbs[D - C]));
      });
      state.limb(lowest[C]);
    });

    // Stages 2 and 3 for the other columns. The top two have no folded products.
    fold_from<2>(result, state, digits);
    Column top{state.columns[count] + V::splat(constants.corrections[count]), state.zero};
    top.add(state.multiplier[1], V::splat(constants.prime.limbs[count - 1]));
    result[count - 2] = state.limb(top);
    result[count - 1] = state.limb(state.columns[count + 1]);
  }

 private:
  /// The constants are scalars, since an addition can broadcast its operand from memory.
  struct Table {
    FoldTable<Mod, Rows, folded> powers;
    Row prime = Rows::row_of(Mod::Prime::value);
    std::uint64_t minus_inverse = Mod::minus_inverse;
    std::uint64_t corrections[std::size_t{count + 1}]{};  ///< minus the sum of k k', by column
  };

  static constexpr Table table = [] {
    Table result{};
    for (int i = 0; i < paired; i += 2) {
      const Row* const rows = &result.powers.row[i];
      for (int c = 0; c < count; ++c) {
        subtract_pair_product<Mod::width>(result.corrections[c], result.corrections[c + 1],
                                          rows[0].limbs[c], rows[1].limbs[c]);
      }
    }
    return result;
  }();

  /// What stays in registers from one block of columns to the next.
  struct State {
    const Table& constants;
    const typename V::Slot* columns;  ///< the input's columns from `folded` on
    V zero = V::splat(0);
    V mask = V::splat(Mod::limb_mask);
    V carry = zero;
    Column surplus{zero, zero};  ///< the sum of all q q', negated after stage 1
    V unpaired = zero;
    V multiplier[2]{zero, zero};  ///< of the two Montgomery steps

    [[nodiscard]] ISOSIMD_INLINE V start(int c) const {
      return add_broadcast(columns[c] + surplus.low, constants.corrections[c]);
    }

    ISOSIMD_INLINE V limb(V column) { return extract_limb<M>(pinned(column), carry); }

    ISOSIMD_INLINE V limb(const Column& column) {
      const V result = limb(column.low);
      carry = carry + (column.high << (52 - Mod::width));
      return result;
    }
  };

  template <int First, std::size_t Size>
  ISOSIMD_INLINE static void add_pair(Column (&sums)[Size], V even, V odd, const Row* rows) {
    unrolled<0, Size>([&]<int J>() ISOSIMD_INLINE {
      sums[J].add(add_broadcast(even, rows[1].limbs[First + J]),
                  add_broadcast(odd, rows[0].limbs[First + J]));
    });
  }

  template <int First, std::size_t Size>
  ISOSIMD_INLINE static void add_row(Column (&sums)[Size], V x, const Row& row) {
    unrolled<0, Size>([&]<int J>()
                          ISOSIMD_INLINE { sums[J].add(x, V::splat(row.limbs[First + J])); });
  }

  /// Folds the low limbs into the columns from `First` on, and adds the multiples of p. Column c
  /// becomes limb c - 2 of the result.
  template <int First>
  ISOSIMD_INLINE static void fold_from(Element& result, State& state, const Element& digits) {
    constexpr int size = even_block_size(count - First, max_block);
    const Table& constants = state.constants;
    Column sums[std::size_t{size}];
    forget_loads();
    unrolled<0, size>(
        [&]<int J>() ISOSIMD_INLINE { sums[J] = {state.start(First + J), state.surplus.high}; });
    for_each_index<0, paired / 2, false>([&](int pair) ISOSIMD_INLINE {
      add_pair<First>(sums, digits[2 * pair], digits[2 * pair + 1],
                      &constants.powers.row[2 * pair]);
    });
    if constexpr (paired < folded) {
      add_row<First>(sums, state.unpaired, constants.powers.row[paired]);
    }
    add_row<First>(sums, state.multiplier[0], constants.prime);
    forget_loads();
    add_row<First - 1>(sums, state.multiplier[1], constants.prime);
    unrolled<0, size>([&]<int J>() ISOSIMD_INLINE { result[First - 2 + J] = state.limb(sums[J]); });
    if constexpr (First + size < count) fold_from<First + size>(result, state, digits);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
