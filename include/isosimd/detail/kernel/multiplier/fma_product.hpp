/// \file
/// Double-length products of limbs held in doubles.
#pragma once

#include <isosimd/detail/kernel/limbs/doubles.hpp>
#include <isosimd/detail/kernel/multiplier/fma.hpp>

#include <algorithm>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Depends on the layout alone, so primes of one size share the code.
template <int Lanes, int Width, int Count>
class FmaProduct : FmaMultiplier<Lanes, Width> {
  using Base = FmaMultiplier<Lanes, Width>;
  using typename Base::Column;
  using typename Base::V;
  using Element = Limbs<V, Count>;

 public:
  /// Beyond this size, straight-line code no longer fits the op cache.
  static constexpr bool unroll_rows = Count <= 12;

  /// The reduction folds the low Count - 1 columns into the others, once they are limbs.
  static constexpr int folded = Count - 1;

  /// In carried form, each folded column has its limb in place of its low half, and `carry` is what
  /// the last of them passes on.
  struct Wide {
    typename Base::StoredColumn columns[std::size_t{2 * Count - 1}];
    typename V::Slot carry;
  };

  static constexpr bool has_square = true;

  template <class Mod>
  static constexpr Limits limits(int /*terms*/) {
    return FloatShape<typename Mod::Prime>(Width).limits();
  }

  /// A lone product comes in carried form.
  template <bool Square>
  ISOSIMD_INLINE static void multiply(Wide& wide, const Element& a,
                                      [[maybe_unused]] const Element& b) {
    if constexpr (Square) {
      square(wide, a);
    } else {
      columns<false>(wide, a, b);
    }
  }

  /// A sum stays in plain columns.
  static void start_sum(Wide& wide, const Element& a, const Element& b) {
    clear(wide);
    add_to_sum(wide, a, b);
  }

  static void add_to_sum(Wide& wide, const Element& a, const Element& b) {
    columns<true>(wide, a, b);
  }

  /// From plain columns to carried form.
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
      // A lone product has few enough terms to cancel the bias of the incoming carry in advance.
      if constexpr (C < folded) column.low = V::splat(-1.5 * power_of_two(52));
    }
  }

  /// The folded columns must arrive in order. Other columns' products hide their carries' latency.
  template <int C, bool Accumulate>
  ISOSIMD_INLINE static void finish(const Column& column, Wide& wide, V& carry) {
    if constexpr (Accumulate || C >= folded) {
      column.store(wide.columns[C]);
    } else {
      wide.columns[C].low = column.extract_limb(carry);
      if constexpr (C == folded - 1) wide.carry = Base::sub(carry, Base::bias());
    }
  }

  /// Cyclic scan from column Begin on. An accumulator serves column c up to row c and column
  /// c + Count after it, so every row is full: there are no ramps with idle ports.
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

  /// Scan from column Begin on. Row i is a[i] * (a[i] + 2 * the limbs above i), so it spans
  /// columns [2i, i + Count) and is the last to touch columns 2i and 2i + 1.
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
