/// \file
/// Double-length products of limbs held in doubles.
#pragma once

#include <isosimd/field/detail/backend/doubles/costs.hpp>
#include <isosimd/field/detail/backend/doubles/limbs.hpp>
#include <isosimd/field/detail/backend/doubles/multiplier.hpp>

#include <algorithm>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The product schedule for one element per lane. It does not depend on the prime, so primes of one
/// length share the code.
template <int Lanes, int Width, int Count>
class FmaProduct : FmaMultiplier<Lanes, Width> {
  using Base = FmaMultiplier<Lanes, Width>;
  using typename Base::Column;
  using typename Base::V;
  using Element = Limbs<V, Count>;

 public:
  /// With more limbs, unrolled rows would not fit the op cache.
  static constexpr bool unroll_rows = Count <= 12;

  /// The reduction needs this many low columns as carried limbs.
  static constexpr int folded = Count - 1;

  /// The columns have one of two forms. In plain form, each is a sum of limb products. In carried
  /// form, the `low` of each of the first `folded` columns is a limb, and `carry` is the carry out
  /// of the last of them.
  struct Wide {
    typename Base::StoredColumn columns[std::size_t{2 * Count - 1}];
    typename V::Slot carry;
  };

  static constexpr bool has_square = true;
  static constexpr Costs costs{doubles_velu_rows};

  template <class Mod>
  static constexpr Limits limits(int /*terms*/) {
    return FloatShape<typename Mod::Prime>(Width).limits();
  }

  /// A single product is written in carried form.
  template <bool Square>
  ISOSIMD_INLINE static void multiply(Wide& wide, const Element& a,
                                      [[maybe_unused]] const Element& b) {
    if constexpr (Square) {
      square(wide, a);
    } else {
      columns<false>(wide, a, b);
    }
  }

  /// A sum of products stays in plain form.
  static void start_sum(Wide& wide, const Element& a, const Element& b) {
    clear(wide);
    add_to_sum(wide, a, b);
  }

  static void add_to_sum(Wide& wide, const Element& a, const Element& b) {
    columns<true>(wide, a, b);
  }

  /// Converts from plain form to carried form.
  ISOSIMD_NOINLINE static void carry_folded(Wide& wide) {
    V carry = V::splat(0);
    V excess = V::splat(0);
    for_each_limb<folded>([&](int i) ISOSIMD_INLINE {
      auto& [high, low] = wide.columns[i];
      low = Base::rounded_limb(Base::with_carry(low, carry), excess);
      carry = Base::sub(high, Base::bias());
    });
    wide.carry = Base::add(carry, excess);
  }

 private:
  template <bool Accumulate>
  ISOSIMD_NOINLINE static void columns(Wide& wide, const Element& a, const Element& b) {
    V carry = Base::bias();
    multiply_from<0, Accumulate>(wide, carry, a, b);
  }

  ISOSIMD_NOINLINE static void clear(Wide& wide) {
    Column zero;
    zero.clear();
    for (auto& column : wide.columns) zero.store(column);
  }
  ISOSIMD_NOINLINE static void square(Wide& wide, const Element& a) {
    Element storage;
    Element& doubled = in_memory(storage);
    for_each_limb<Count>([&](int i) ISOSIMD_INLINE { doubled[i] = a[i] + a[i]; });
    V carry = Base::bias();
    square_from<0>(wide, carry, a, doubled);
  }

  template <int C, bool Accumulate>
  ISOSIMD_INLINE static void start(Column& column, const Wide& wide) {
    if constexpr (Accumulate && C < 2 * Count - 1) {
      column.load(wide.columns[C]);
    } else {
      column.clear();
      // The incoming carry will include the bias, so `low` starts at -bias / B. A single product
      // has few enough terms for `low` to stay exact.
      if constexpr (C < folded) column.low = V::splat(-1.5 * power_of_two(52));
    }
  }

  /// Stores a complete column, or carries it into a limb. The low columns must be finished in
  /// order. The products of other columns hide the latency of their carries.
  template <int C, bool Accumulate>
  ISOSIMD_INLINE static void finish(const Column& column, Wide& wide, V& carry) {
    if constexpr (Accumulate || C >= folded) {
      column.store(wide.columns[C]);
    } else {
      wide.columns[C].low = column.extract_limb(carry);
      if constexpr (C == folded - 1) wide.carry = Base::sub(carry, Base::bias());
    }
  }

  /// Operand scanning with a ring of accumulators, as `Int32Blocks::multiply_block` draws it.
  /// Accumulator c holds column c until row c completes it, and then column c + Count. Each call
  /// handles the accumulators from `Begin` on that fit in registers.
  template <int Begin, bool Accumulate>
  ISOSIMD_INLINE static void multiply_from(Wide& wide, V& carry, const Element& a,
                                           const Element& b) {
    constexpr int size = even_block_size(Count - Begin, Base::max_block_size);
    constexpr int end = Begin + size;
    Columns<Base, size> sums;
    auto& block = sums.at;
    const auto limb = [&](int i) ISOSIMD_INLINE -> V { return a[i]; };

    forget_loads();
    unrolled<0, size>([&]<int K>()
                          ISOSIMD_INLINE { start<Begin + K, Accumulate>(block[K], wide); });
    Base::template add_rows<0, Begin, unroll_rows>(sums, limb,
                                                   [&](int i) { return &b[Begin - i]; });
    unrolled<0, size>([&]<int I>() ISOSIMD_INLINE {
      const V x = a[Begin + I];
      unrolled<0, size>(
          [&]<int K>() ISOSIMD_INLINE { block[K].add_product(x, b[(K - I + Count) % Count]); });
      finish<Begin + I, Accumulate>(block[I], wide, carry);
      forget_loads();
      start<Begin + I + Count, Accumulate>(block[I], wide);
    });
    Base::template add_rows<end, Count, unroll_rows>(sums, limb,
                                                     [&](int i) { return &b[Begin + Count - i]; });
    unrolled<Begin, std::min(end, Count - 1)>(
        [&]<int C>() ISOSIMD_INLINE { block[C - Begin].store(wide.columns[C + Count]); });

    if constexpr (end < Count) multiply_from<end, Accumulate>(wide, carry, a, b);
  }

  /// Computes the columns of a square from `Begin` on, a block at a time. Row i is
  /// a[i] * (a[i] + 2 * the limbs above i). It spans the columns [2i, i + Count), and completes
  /// columns 2i and 2i + 1.
  template <int Begin>
  ISOSIMD_INLINE static void square_from(Wide& wide, V& carry, const Element& a,
                                         const Element& doubled) {
    constexpr int size = even_block_size(2 * Count - 1 - Begin, Base::max_block_size);
    constexpr int end = Begin + size;
    Columns<Base, size> sums;
    auto& block = sums.at;
    forget_loads();
    unrolled<0, size>([&]<int K>() ISOSIMD_INLINE { start<Begin + K, false>(block[K], wide); });

    const auto add_partial_row = [&]<int I>() ISOSIMD_INLINE {
      const V x = a[I];
      unrolled<std::max(Begin, 2 * I), std::min(end, I + Count)>([&]<int C>() ISOSIMD_INLINE {
        block[C - Begin].add_product(x, C == 2 * I ? a[I] : doubled[C - I]);
      });
      unrolled<std::max(Begin, 2 * I), std::min(end, 2 * I + 2)>(
          [&]<int C>() ISOSIMD_INLINE { finish<C, false>(block[C - Begin], wide, carry); });
    };
    constexpr int full_rows_end = Begin / 2;
    constexpr int full_rows_begin = std::clamp(end - Count, 0, full_rows_end);
    unrolled<std::max(0, Begin - Count + 1), full_rows_begin>(add_partial_row);
    Base::template add_rows<full_rows_begin, full_rows_end, unroll_rows>(
        sums, [&](int i) ISOSIMD_INLINE -> V { return a[i]; },
        [&](int i) { return &doubled[Begin - i]; });
    unrolled<full_rows_end, (end + 1) / 2>(add_partial_row);

    if constexpr (end < 2 * Count - 1) square_from<end>(wide, carry, a, doubled);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
