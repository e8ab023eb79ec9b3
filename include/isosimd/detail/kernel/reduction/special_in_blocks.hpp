/// \file
/// Montgomery's reduction for a long p = 2^e * f - 1, by the product's own blocks.
#pragma once

#include <isosimd/detail/kernel/contract/modulus.hpp>
#include <isosimd/detail/kernel/multiplier/columns.hpp>
#include <isosimd/detail/kernel/multiplier/karatsuba.hpp>

#include <algorithm>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Whether f is long enough for Karatsuba's method, and the zero limbs are as long as half of it.
template <class Mod>
inline constexpr bool reduces_in_blocks =
    Mod::nonzero_limbs >= 24 && Mod::nonzero_limbs <= 2 * Mod::zero_limbs;

/// As `Special`, it adds m * (p + 1), where m is the low columns themselves, once carried. But it
/// takes as many limbs of m at a time as f has, and multiplies the two by Karatsuba's method:
///
///     columns     | m low | m high |
///     L                     |  m low * f low  |          from `zeros` columns up
///     M - L - H                      |                 |
///     H                                        | m high * f high |
///
/// Only L reaches the columns of m's upper half, so that half is known before M and H need it. The
/// result is below p + wide / R.
template <class Mod, class Product>
class SpecialInBlocks {
  using M = typename Product::Multiplier;
  using V = typename M::V;
  using Slot = typename V::Slot;
  using Wide = typename Product::Wide;
  using Blocks = typename Product::Blocks;
  static constexpr int count = Mod::count;
  static constexpr int zeros = Mod::zero_limbs;
  static constexpr int half = (Mod::nonzero_limbs + 1) / 2;
  using Level = KaratsubaLevel<Blocks, 2 * half>;
  using Half = Limbs<V, half>;
  static_assert(half <= zeros);

 public:
  static constexpr int terms = Mod::nonzero_limbs;

  ISOSIMD_NOINLINE static void reduce(Limbs<V, count>& result, Wide& wide) {
    V carry = V::splat(0);
    unrolled<0, (count + 2 * half - 1) / (2 * half)>(
        [&]<int Block>() ISOSIMD_INLINE { clear_block<2 * half * Block>(wide, carry); });
    constexpr int upper = Wide::size - count;
    for_each_compactly<upper>(
        [&](int i) ISOSIMD_INLINE { result[i] = extract_limb<M>(wide[count + i], carry); });
    if constexpr (upper < count) result[count - 1] = carry;
  }

 private:
  struct Factor {
    Half low;
    Half high;
    Half sum;
  };

  static constexpr Factor factor = [] {
    Factor f{};
    for (int i = 0; i < half; ++i) {
      const auto low = Mod::limb(Mod::template addend<true>, zeros + i);
      const auto high = Mod::limb(Mod::template addend<true>, zeros + half + i);
      f.low[i] = Slot::splat(low);
      f.high[i] = Slot::splat(high);
      f.sum[i] = Slot::splat(low + high);
    }
    return f;
  }();

  /// Calls found(i, limb First + i of m) for each i below `half`. From R on, m's limbs are zero.
  template <int First, class Found>
  ISOSIMD_INLINE static void carry_half(const Wide& wide, V& carry, Found found) {
    constexpr int limbs = std::clamp(count - First, 0, half);
    for_each_compactly<limbs>(
        [&](int i) ISOSIMD_INLINE { found(i, extract_limb<M>(wide[First + i], carry)); });
    for_each_compactly<half - limbs>([&](int i) ISOSIMD_INLINE { found(limbs + i, V::splat(0)); });
  }

  /// H, for an upper half of m that has `Length` limbs. A short last one saves a block in three.
  template <int Length>
  ISOSIMD_INLINE static void multiply_upper(Slot* high, const Slot* m) {
    constexpr int quarter = half / 2;
    if constexpr (half % 2 == 0 && Length <= quarter) {
      constexpr int columns = half - 1 + Blocks::spill;
      Limbs<V, columns> upper;
      Blocks::template columns<quarter, false>(high, m, factor.high.slot);
      Blocks::template columns<quarter, false>(upper.slot, m, factor.high.slot + quarter);
      for_each_compactly<Level::high_columns - columns>(
          [&](int c) ISOSIMD_INLINE { high[columns + c] = V::splat(0); });
      for_each_compactly<columns>(
          [&](int c) ISOSIMD_INLINE { high[quarter + c] = high[quarter + c] + upper[c]; });
    } else {
      Blocks::template columns<half, false>(high, m, factor.high.slot);
    }
  }

  template <int First>
  ISOSIMD_INLINE static void clear_block(Wide& wide, V& carry) {
    // Columns beyond the last come from the padding of m and f, and add up to a multiple of R^2.
    const auto add = [&](int c, V column) ISOSIMD_INLINE {
      const int at = First + zeros + c;
      if (at < Wide::size) wide[at] = wide[at] + column;
    };
    Half m;
    Half m_sum;
    Limbs<V, Level::low_columns> low;
    Limbs<V, Level::low_columns> high;
    Limbs<V, Level::low_columns> middle;

    carry_half<First>(wide, carry, [&](int i, V limb) ISOSIMD_INLINE { m_sum[i] = limb; });
    Blocks::template columns<half, false>(low.slot, m_sum.slot, factor.low.slot);
    for_each_compactly<half>([&](int c) ISOSIMD_INLINE { add(c, low[c]); });
    carry_half<First + half>(wide, carry, [&](int i, V limb) ISOSIMD_INLINE {
      m[i] = limb;
      m_sum[i] = m_sum[i] + limb;
    });
    multiply_upper<count - First - half>(high.slot, m.slot);
    Blocks::template columns<half, false>(middle.slot, m_sum.slot, factor.sum.slot);
    Level::recombine(low.slot, high.slot, middle.slot, add);
    constexpr int top = std::min(Level::high_columns, Wide::size - First - zeros - 2 * half) - half;
    for_each_compactly<top>([&](int c) ISOSIMD_INLINE { add(3 * half + c, high[half + c]); });
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
