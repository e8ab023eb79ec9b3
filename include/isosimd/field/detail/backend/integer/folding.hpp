/// \file
/// The folding reduction: Montgomery's, with precomputed constants. It serves one element per lane,
/// on any multiplier of unsigned limbs.
#pragma once

#include <isosimd/field/detail/backend/integer/step.hpp>

#include <algorithm>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Ren, Suda and Suppakitpaisarn's ProposedGenericRedc. For the input T and n = count:
///
/// 1. Carry the low n - 2 columns into limbs q_i < B.
/// 2. Add q_i times row i of the `FoldTable` to the other columns. These products do not depend on
///    each other, unlike word-by-word steps. The sum is congruent to T / B^(n - 2), and exceeds it
///    by less than n B p.
/// 3. Take two Montgomery steps, which add less than B^2 p and divide by B^2.
///
/// The result is carried, congruent to T / R, and below T / R + (1 + n / B) p.
template <class Mod, class Product>
class Folding {
  using M = typename Product::Multiplier;
  using V = typename M::V;
  using Element = Limbs<V, Mod::count>;
  using Wide = typename Product::Wide;
  static constexpr int count = Mod::count;
  static constexpr int folded = count - 2;
  /// With more limbs, unrolled code outgrows the op cache, and a table of vectors outgrows the L1
  /// cache.
  static constexpr bool small = count <= 20;
  /// The most columns in registers at once. A factor, two products and a carry need the others.
  static constexpr int max_block = 12;

  using Constant = Uniform<V, !small>;

  struct Table {
    MontgomeryStep<Mod, M, false, Constant> step;
    FoldTable<Mod, UniformRows<Mod, Constant>, folded> powers;
  };
  static constexpr Table table{};

  /// Stage 3 adds (first + second * B) * p.
  struct Multiple {
    V first;
    V second;
  };

 public:
  static constexpr int terms = count;

  ISOSIMD_NOINLINE static void reduce(Element& result, Wide& wide) {
    const Table& constants = in_memory(table);
    V carry = V::splat(0);
    Multiple m{carry, carry};
    reduce_from<0, 2>(result, wide, m, carry, constants);
    write_limb<count>(result, wide[2 * count - 2], m, carry, constants);
    if constexpr (M::spill > 0) carry = carry + wide[2 * count - 1];
    result[count - 1] = carry;
  }

 private:
  /// Stage 2, for `Size` columns from `Begin` on. The first block also does stage 1, two limbs
  /// ahead of their use, which hides the latency of the carries.
  template <int Begin, int Size>
  ISOSIMD_INLINE static void fold_block(Columns<M, Size + M::spill>& block, Wide& wide, V& carry,
                                        const Table& constants) {
    constexpr int lead = 2;
    const auto carry_into = [&](int i) ISOSIMD_INLINE {
      if (Begin == 0 && i < folded) wide[i] = extract_limb<M>(wide[i], carry);
    };
    unrolled<0, Size>([&]<int K>() ISOSIMD_INLINE { block.at[K].low = wide[folded + Begin + K]; });
    unrolled<0, lead>([&]<int I>() ISOSIMD_INLINE { carry_into(I); });
    for_each_index<0, folded, small>([&](int i) ISOSIMD_INLINE {
      carry_into(i + lead);
      block.add_row(wide[i], within_reach(&constants.powers.row[i].limbs[Begin]));
    });
    if constexpr (M::spill > 0) {
      wide[folded + Begin + Size] = wide[folded + Begin + Size] + block.at[Size].total();
    }
  }

  /// Finds the multipliers of stage 3 from the two lowest columns, and leaves their carry in
  /// `carry`.
  ISOSIMD_INLINE static Multiple clear_columns(V lowest, V next, V& carry, const Table& constants) {
    const V mask = V::splat(Mod::limb_mask);
    Columns<M, 3> sums;
    sums.at[0].low = lowest + carry;
    sums.at[1].low = next;
    const V first = constants.step.clear(sums, 0, mask);
    sums.add(1, first, constants.step.addend.limbs[1]);
    const V second = constants.step.clear(sums, 1, mask);
    carry = pinned(sums.at[2].total());
    return {first, second};
  }

  /// Adds column C of m * p, and carries the sum into limb C - 2 of the result.
  template <int C>
  ISOSIMD_INLINE static void write_limb(Element& result, V column, const Multiple& m, V& carry,
                                        const Table& constants) {
    Columns<M, 2> sums;
    sums.at[0].low = column;
    sums.add(0, m.second, constants.step.addend.limbs[C - 1]);
    if constexpr (C < count) sums.add(0, m.first, constants.step.addend.limbs[C]);
    result[C - 2] = extract_limb<M>(sums.at[0].low, carry);
    if constexpr (M::spill > 0) carry = carry + sums.at[1].total();
  }

  /// Folds the blocks from column `Begin` on. The result is written up to column `Written`. Each
  /// block's limbs are written after the next block's products, which hide the latency of
  /// `clear_columns`.
  template <int Begin, int Written>
  ISOSIMD_INLINE static void reduce_from(Element& result, Wide& wide, Multiple& m, V& carry,
                                         const Table& constants) {
    constexpr int size = even_block_size(count - Begin, max_block);
    constexpr int end = Begin + size;
    Columns<M, size + M::spill> block;
    forget_loads();
    fold_block<Begin, size>(block, wide, carry, constants);
    if constexpr (Begin == 0)
      m = clear_columns(block.at[0].total(), block.at[1].total(), carry, constants);

    unrolled<Written, Begin>([&]<int C>() ISOSIMD_INLINE {
      write_limb<C>(result, wide[folded + C], m, carry, constants);
    });
    if constexpr (end < count) {
      unrolled<Begin, end>([&]<int C>()
                               ISOSIMD_INLINE { wide[folded + C] = block.at[C - Begin].total(); });
      reduce_from<end, std::max(Begin, Written)>(result, wide, m, carry, constants);
    } else {
      unrolled<std::max(Begin, Written), end>([&]<int C>() ISOSIMD_INLINE {
        write_limb<C>(result, block.at[C - Begin].total(), m, carry, constants);
      });
    }
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
