/// \file
/// Montgomery reduction with precomputed constants, on a 32 x 32-bit multiplier.
#pragma once

#include <algorithm>
#include <isosimd/field/kernel/integer_product.hpp>
#include <isosimd/field/kernel/unsigned_limbs.hpp>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// With B = 2^Width: the low Count - 2 columns are carried into limbs q_i, and the sum of
/// q_i * (B^(i - Count + 2) mod p) joins the others. These products are independent, unlike the
/// steps of a classic reduction. That leaves up to Count * B * p, so two classic steps follow.
///
/// The result is below (1 + Count / B) * p + wide / B^Count, and carried.
template <class P, std::size_t Elements, int Width, int Count>
class IntegerReduction {
  using Base = UnsignedLimbs<P, Elements, Width, Count>;
  using V = typename Base::V;
  using Element = typename Base::Element;
  using Product = IntegerProduct<V::lanes>;
  using Wide = Limbs<V, 2 * Count - 1>;
  static constexpr int folded = Count - 2;
  /// Beyond this size, straight-line code outgrows the op cache and a table of vectors, L1.
  static constexpr bool small = Count <= 20;

  using Constant = Uniform<V, !small>;

  struct Row {
    Constant limbs[std::size_t{Count}];
  };

  static constexpr Row row_of(const Residue<P>& x) {
    Row row{};
    for (int i = 0; i < Count; ++i)
      row.limbs[i] = uniform<Constant>(bit_field(x, i * Width, Width));
    return row;
  }

  template <int I>
  static constexpr Row fold_row = row_of(inverse_radix_power<P, Width, folded - I>);

  struct Table {
    Row prime;
    Row fold[std::size_t{folded}];
  };

  static constexpr Table table = []<int... I>(std::integer_sequence<int, I...>) {
    return Table{row_of(P::value), {fold_row<I>...}};
  }(std::make_integer_sequence<int, folded>{});

  /// The multiplier first + second * B of p that clears the two lowest folded columns.
  struct Multiplier {
    V first;
    V second;
  };

 public:
  /// Products that the reduction adds to one column, at most.
  static constexpr int terms = Count;

  ISOSIMD_NOINLINE static void reduce(Element& result, Wide& wide) {
    const Table& constants = in_memory(table);
    V carry = V::splat(0);
    Multiplier m{carry, carry};
    reduce_from<0, 2>(result, wide, m, carry, constants);
    write_limb<Count>(result, wide[2 * Count - 2], m, carry, constants);
    result[Count - 1] = carry;
  }

 private:
  /// Folds the low limbs into the block of columns at Begin. The first block also makes those
  /// limbs, running ahead to hide the carry's latency.
  template <int Begin, std::size_t Size>
  ISOSIMD_INLINE static void fold_block(V (&block)[Size], Wide& wide, V& carry,
                                        const Table& constants) {
    constexpr int lead = 2;
    const auto carry_into = [&](int i) ISOSIMD_INLINE {
      if (Begin == 0 && i < folded) wide[i] = Base::extract_limb(wide[i], carry);
    };
    const auto add_row = [&](int i) ISOSIMD_INLINE {
      carry_into(i + lead);
      Product::add_row(block, wide[i], within_reach(&constants.fold[i].limbs[Begin]));
    };
    unrolled<0, Size>([&]<int K>() ISOSIMD_INLINE { block[K] = wide[folded + Begin + K]; });
    unrolled<0, lead>([&]<int I>() ISOSIMD_INLINE { carry_into(I); });
    if constexpr (small) {
      unrolled<0, folded>([&]<int I>() ISOSIMD_INLINE { add_row(I); });
    } else {
#pragma GCC unroll 1
      for (int i = 0; i < folded; ++i) add_row(i);
    }
  }

  /// The two classic steps. Leaves in `carry` what the cleared columns pass on.
  ISOSIMD_INLINE static Multiplier cancel_columns(V lowest, V next, V& carry,
                                                  const Table& constants) {
    const auto step = [&](V column) ISOSIMD_INLINE {
      const V total = column + carry;
      const V m =
          Product::times(total, V::splat(minus_prime_inverse<P>)) & V::splat(low_bits_mask(Width));
      carry = pinned((total + Product::times(m, constants.prime.limbs[0])) >> Width);
      return m;
    };
    const V first = step(lowest);
    return {first, step(next + Product::times(first, constants.prime.limbs[1]))};
  }

  /// Adds column C of m * p and writes the limb, two places down.
  template <int C>
  ISOSIMD_INLINE static void write_limb(Element& result, V column, const Multiplier& m, V& carry,
                                        const Table& constants) {
    V total = column + Product::times(m.second, constants.prime.limbs[C - 1]);
    if constexpr (C < Count) total = total + Product::times(m.first, constants.prime.limbs[C]);
    result[C - 2] = Base::extract_limb(pinned(total), carry);
  }

  /// Folds the blocks from column Begin on. Each block's limbs are written one block late, so that
  /// the products of the next block hide the dependency chain of `cancel_columns`.
  template <int Begin, int Written>
  ISOSIMD_INLINE static void reduce_from(Element& result, Wide& wide, Multiplier& m, V& carry,
                                         const Table& constants) {
    constexpr int size = even_block_size(Count - Begin, max_integer_block);
    constexpr int end = Begin + size;
    V block[std::size_t{size}];
    forget_loads();
    fold_block<Begin>(block, wide, carry, constants);
    if constexpr (Begin == 0) m = cancel_columns(block[0], block[1], carry, constants);

    unrolled<Written, Begin>([&]<int C>() ISOSIMD_INLINE {
      write_limb<C>(result, wide[folded + C], m, carry, constants);
    });
    if constexpr (end < Count) {
      unrolled<Begin, end>([&]<int C>() ISOSIMD_INLINE { wide[folded + C] = block[C - Begin]; });
      reduce_from<end, std::max(Begin, Written)>(result, wide, m, carry, constants);
    } else {
      unrolled<std::max(Begin, Written), end>([&]<int C>() ISOSIMD_INLINE {
        write_limb<C>(result, block[C - Begin], m, carry, constants);
      });
    }
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
