/// \file
/// The two Montgomery reductions of elements that are spread over lanes.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <isosimd/field/constants.hpp>
#include <isosimd/field/kernel/packed_product.hpp>
#include <isosimd/field/policies.hpp>
#include <isosimd/field/prime_shape.hpp>
#include <isosimd/simd/repeat.hpp>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// `WordByWordReduction` is Algorithm 4 of Cheng et al.: each step waits for the one before.
/// `PrecomputedReduction` is ProposedGenericRedc of Ren et al.: with B = 2^width, all but two steps
/// become the independent products of limb i and B^(i - count + 2) mod p.
///
/// The result is below (1 + count / B) * p + wide / R, so neither needs a final subtraction.
template <class Layout, class Policy>
class PackedReduction {
  using P = typename Layout::Prime;
  using V = typename Layout::V;
  using Element = typename Layout::Element;
  static constexpr LimbOrder order = Layout::order;
  static constexpr int width = Layout::width;
  static constexpr int count = Layout::count;
  static constexpr int vectors = Layout::vectors;
  static constexpr int folded =
      std::same_as<Policy, PrecomputedReduction> ? std::max(count - 2, 0) : 0;
  /// For p = 2^e * f - 1, a step adds m * (p + 1), and m is the column itself.
  static constexpr bool shaped = low_ones<P> >= width;
  using Columns = ColumnSums<V, width, count + vectors>;

 public:
  /// Longer elements get loops, and constants that are stored for one element only.
  static constexpr bool small = count * vectors <= 200;

  /// Reduces the columns column<0>(), column<1>() and so on. It asks for each just before it is
  /// needed, which interleaves a multiplication with its reduction.
  template <class Column>
  ISOSIMD_INLINE static void reduce(Element& result, Column column) {
    const Table& constants = in_memory(table);
    Columns sums;
    const auto take = [&]<int C>()
                          ISOSIMD_INLINE { sums.low(C) = column.template operator()<C>(); };
    V limbs[std::size_t{folded + 1}];
    const auto step = [&](int i) ISOSIMD_INLINE {
      if (i >= folded) add_multiple_of_prime(sums, i, constants);
      const V limb = retire(sums, i);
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
    Layout::carry_limbs(result, [&](int i) ISOSIMD_INLINE { return sums.total(count + i); });
  }

 private:
  /// A large table holds one element's lanes alone, if repeating them fills a vector.
  static constexpr bool whole = small || order.interleaved;

  struct Constant {
    alignas(whole ? alignof(Element)
                  : 8) std::uint64_t lanes[std::size_t{whole ? order.lanes() : order.places}];
  };

  struct Row {
    Constant vector[std::size_t{vectors}];
  };

  struct Table {
    Row modulus;
    Row powers[std::size_t{folded + 1}];
  };

  static constexpr Row row_of(const auto& x) {
    Row row{};
    for (int j = 0; j < vectors; ++j) {
      for (int lane = 0; auto& limb : row.vector[j].lanes) {
        limb = bit_field(x, (order.place_of_lane(lane++) * vectors + j) * width, width);
      }
    }
    return row;
  }

  template <int I>
  static constexpr Row power_row = row_of(inverse_radix_power<P, width, folded - I>);

  static constexpr Table table = []<int... I>(std::integer_sequence<int, I...>) {
    auto modulus = prime_times<P>(1);
    if (shaped) add_words(modulus, {1});
    return Table{row_of(modulus), {power_row<I>...}};
  }(std::make_integer_sequence<int, folded>{});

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
    if constexpr (small) {
      unrolled<0, folded>([&]<int I>() ISOSIMD_INLINE {
        add_row<Begin, Size>(sums, first, limbs[I], constants.powers[I]);
      });
    } else {
#pragma GCC unroll 1
      for (int i = 0; i < folded; ++i)
        add_row<Begin, Size>(sums, first, limbs[i], constants.powers[i]);
    }
  }

  /// As many columns at a time as the registers hold.
  template <int Begin>
  ISOSIMD_INLINE static void fold_blocks(Columns& sums, const V* limbs, const Table& constants) {
    constexpr int size = even_block_size(vectors - Begin, width > 30 && width < 52 ? 12 : 24);
    ColumnSums<V, width, size + 1> block;
    fold<Begin, size>(block, 0, limbs, constants);
    unrolled<0, size + 1>([&]<int J>() ISOSIMD_INLINE {
      sums.low(folded + Begin + J) = sums.low(folded + Begin + J) + block.total(J);
    });
    if constexpr (Begin + size < vectors) fold_blocks<Begin + size>(sums, limbs, constants);
  }

  /// The multiple that clears the low bits of lane 0 of column i.
  ISOSIMD_INLINE static void add_multiple_of_prime(Columns& sums, int i, const Table& constants) {
    V m = spread_place<order, 0>(sums.settled(i));
    if constexpr (!shaped && width > 30) {
      m = multiply_add_52<false>(V::splat(0), m, V::splat(minus_prime_inverse<P>));
    } else if constexpr (!shaped) {
      m = multiply_32(m, V::splat(minus_prime_inverse<P>));
    }
    if constexpr (width < 52) m = m & V::splat(low_bits_mask(width));
    add_row<0, vectors>(sums, i, m, constants.modulus);
  }

  /// Carries column i into the next, and moves its upper lanes down to the column of their weight.
  /// That leaves only lane 0 of the vector returned.
  ISOSIMD_INLINE static V retire(Columns& sums, int i) {
    const V column = sums.settled(i);
    const V limbs = column & V::splat(low_bits_mask(width));
    sums.low(i + 1) = sums.low(i + 1) + (column >> width);
    sums.low(i + vectors) = sums.low(i + vectors) + places_from<order, 1>(limbs, V::splat(0));
    return limbs;
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
