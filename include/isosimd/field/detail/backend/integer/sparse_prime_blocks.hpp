/// \file
/// Montgomery's reduction for a long sparse prime p = 2^e * f - 1, with Karatsuba's method.
#pragma once

#include <isosimd/field/detail/backend/common/columns.hpp>
#include <isosimd/field/detail/backend/common/modulus.hpp>
#include <isosimd/field/detail/backend/integer/karatsuba.hpp>

#include <algorithm>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Whether f is long enough for Karatsuba's method, and p + 1 has at least half as many zero limbs
/// as f has limbs.
template <class Mod>
inline constexpr bool reduces_in_blocks =
    Mod::nonzero_limbs >= 24 && Mod::nonzero_limbs <= 2 * Mod::zero_limbs;

/// Like `SparsePrimeReduction`, this adds m * (p + 1) to the input T, where the limbs of m are the
/// carried low columns. But it takes m in blocks as long as f, and multiplies each by f with one
/// level of Karatsuba's method, on the product schedule's own code:
///
///     columns     | m low | m high |
///     L                     |  m low * f low  |               starts `zeros` columns up
///     M - L - H                      |                 |
///     H                                       | m high * f high |
///
/// Since split <= zeros, only L can reach the columns of m's high part. So the order is: carry m's
/// low part, add L, carry m's high part, and add the rest. The result is carried, and below
/// T / R + p.
template <class Mod, class Product>
class SparsePrimeBlockReduction {
  using M = typename Product::Multiplier;
  using V = typename M::V;
  using Slot = typename V::Slot;
  using Wide = typename Product::Wide;
  using Blocks = typename Product::Blocks;
  static constexpr int count = Mod::count;
  static constexpr int zeros = Mod::zero_limbs;
  static constexpr int split = (Mod::nonzero_limbs + 1) / 2;
  using Level = KaratsubaLevel<Blocks, 2 * split>;
  using Part = Limbs<V, split>;
  static_assert(split <= zeros);

 public:
  static constexpr int terms = Mod::nonzero_limbs;

  ISOSIMD_NOINLINE static void reduce(Limbs<V, count>& result, Wide& wide) {
    V carry = V::splat(0);
    unrolled<0, (count + 2 * split - 1) / (2 * split)>(
        [&]<int Block>() ISOSIMD_INLINE { clear_block<2 * split * Block>(wide, carry); });
    constexpr int upper = Wide::size - count;
    for_each_compactly<upper>(
        [&](int i) ISOSIMD_INLINE { result[i] = extract_limb<M>(wide[count + i], carry); });
    if constexpr (upper < count) result[count - 1] = carry;
  }

 private:
  struct Factor {
    Part low;
    Part high;
    Part sum;
  };

  static constexpr Factor factor = [] {
    Factor f{};
    for (int i = 0; i < split; ++i) {
      const auto low = Mod::limb(Mod::template addend<true>, zeros + i);
      const auto high = Mod::limb(Mod::template addend<true>, zeros + split + i);
      f.low[i] = Slot::splat(low);
      f.high[i] = Slot::splat(high);
      f.sum[i] = Slot::splat(low + high);
    }
    return f;
  }();

  /// Carries `split` columns from `First` on, and calls found(i, limb First + i of m) for each. As
  /// m < R, its limbs from `count` on are zero.
  template <int First, class Found>
  ISOSIMD_INLINE static void carry_part(const Wide& wide, V& carry, Found found) {
    constexpr int limbs = std::clamp(count - First, 0, split);
    for_each_compactly<limbs>(
        [&](int i) ISOSIMD_INLINE { found(i, extract_limb<M>(wide[First + i], carry)); });
    for_each_compactly<split - limbs>([&](int i) ISOSIMD_INLINE { found(limbs + i, V::splat(0)); });
  }

  /// Computes H, where m's high part has `Length` limbs. In the last block it may be so short that
  /// two products of half the length replace Karatsuba's three.
  template <int Length>
  ISOSIMD_INLINE static void multiply_high_parts(Slot* high, const Slot* m) {
    constexpr int half = split / 2;
    if constexpr (split % 2 == 0 && Length <= half) {
      constexpr int columns = split - 1 + Blocks::spill;
      Limbs<V, columns> upper;
      Blocks::template columns<half, false>(high, m, factor.high.slot);
      Blocks::template columns<half, false>(upper.slot, m, factor.high.slot + half);
      for_each_compactly<Level::high_columns - columns>(
          [&](int c) ISOSIMD_INLINE { high[columns + c] = V::splat(0); });
      for_each_compactly<columns>(
          [&](int c) ISOSIMD_INLINE { high[half + c] = high[half + c] + upper[c]; });
    } else {
      Blocks::template columns<split, false>(high, m, factor.high.slot);
    }
  }

  template <int First>
  ISOSIMD_INLINE static void clear_block(Wide& wide, V& carry) {
    // Columns past the end come only from the zero padding of m and f, and can be dropped: their
    // total is a multiple of R^2.
    const auto add = [&](int c, V column) ISOSIMD_INLINE {
      const int at = First + zeros + c;
      if (at < Wide::size) wide[at] = wide[at] + column;
    };
    Part m;
    Part m_sum;
    Limbs<V, Level::low_columns> low;
    Limbs<V, Level::low_columns> high;
    Limbs<V, Level::low_columns> middle;

    carry_part<First>(wide, carry, [&](int i, V limb) ISOSIMD_INLINE { m_sum[i] = limb; });
    Blocks::template columns<split, false>(low.slot, m_sum.slot, factor.low.slot);
    for_each_compactly<split>([&](int c) ISOSIMD_INLINE { add(c, low[c]); });
    carry_part<First + split>(wide, carry, [&](int i, V limb) ISOSIMD_INLINE {
      m[i] = limb;
      m_sum[i] = m_sum[i] + limb;
    });
    multiply_high_parts<count - First - split>(high.slot, m.slot);
    Blocks::template columns<split, false>(middle.slot, m_sum.slot, factor.sum.slot);
    Level::recombine(low.slot, high.slot, middle.slot, add);
    constexpr int top =
        std::min(Level::high_columns, Wide::size - First - zeros - 2 * split) - split;
    for_each_compactly<top>([&](int c) ISOSIMD_INLINE { add(3 * split + c, high[split + c]); });
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
