/// \file
/// Double-length products of limbs held in doubles.
#pragma once

#include <algorithm>
#include <isosimd/field/kernel/float_column.hpp>
#include <isosimd/field/kernel/limbs.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Depends on the layout alone, so primes of one size share the code.
template <int Lanes, int Width, int Count>
class FloatProduct : FloatArithmetic<Lanes, Width> {
  using Base = FloatArithmetic<Lanes, Width>;
  using typename Base::Column;
  using typename Base::V;
  using Element = Limbs<V, Count>;

 public:
  /// Beyond this size, straight-line code no longer fits the op cache.
  static constexpr bool unroll_rows = Count <= 12;

  struct Wide {
    typename Base::StoredColumn columns[std::size_t{2 * Count - 1}];
  };

  /// wide = a * b, or wide += a * b.
  template <bool Accumulate>
  ISOSIMD_NOINLINE static void multiply(Wide& wide, const Element& a, const Element& b) {
    multiply_from<0, Accumulate>(wide, a, b);
  }

  /// wide = a * a.
  ISOSIMD_NOINLINE static void square(Wide& wide, const Element& a) {
    Element storage;
    Element& doubled = in_memory(storage);
    for_each_limb<Count>([&](int i) ISOSIMD_INLINE { doubled[i] = a[i] + a[i]; });
    square_from<0>(wide, a, doubled);
  }

 private:
  /// Cyclic scan from column Begin on. An accumulator serves column c up to row c and column
  /// c + Count after it, so every row is full: there are no ramps with idle ports.
  template <int Begin, bool Accumulate>
  ISOSIMD_INLINE static void multiply_from(Wide& wide, const Element& a, const Element& b) {
    constexpr int size = even_block_size(Count - Begin, Base::max_block_size);
    constexpr int end = Begin + size;
    Column block[std::size_t{size}];
    const auto start = [&](Column& column, int index) ISOSIMD_INLINE {
      if (Accumulate && index < 2 * Count - 1) {
        column.load(wide.columns[index]);
      } else {
        column.clear();
      }
    };
    const auto limb = [&](int i) ISOSIMD_INLINE -> V { return a[i]; };

    forget_loads();
    unrolled<0, size>([&]<int K>() ISOSIMD_INLINE { start(block[K], Begin + K); });
    Base::template add_rows<0, Begin, unroll_rows>(block, limb,
                                                   [&](int i) { return &b[Begin - i]; });
    unrolled<0, size>([&]<int I>() ISOSIMD_INLINE {
      const V x = a[Begin + I];
      unrolled<0, size>(
          [&]<int K>() ISOSIMD_INLINE { block[K].add_product(x, b[(K - I + Count) % Count]); });
      block[I].store(wide.columns[Begin + I]);
      forget_loads();
      start(block[I], Begin + I + Count);
    });
    Base::template add_rows<end, Count, unroll_rows>(block, limb,
                                                     [&](int i) { return &b[Begin + Count - i]; });
    unrolled<Begin, std::min(end, Count - 1)>(
        [&]<int C>() ISOSIMD_INLINE { block[C - Begin].store(wide.columns[C + Count]); });

    if constexpr (end < Count) multiply_from<end, Accumulate>(wide, a, b);
  }

  /// Scan from column Begin on. Row i is a[i] * (a[i] + 2 * the limbs above i), so it spans
  /// columns [2i, i + Count).
  template <int Begin>
  ISOSIMD_INLINE static void square_from(Wide& wide, const Element& a, const Element& doubled) {
    constexpr int size = even_block_size(2 * Count - 1 - Begin, Base::max_block_size);
    constexpr int end = Begin + size;
    Column block[std::size_t{size}];
    forget_loads();
    unrolled<0, size>([&]<int K>() ISOSIMD_INLINE { block[K].clear(); });

    const auto add_partial_row = [&]<int I>() ISOSIMD_INLINE {
      const V x = a[I];
      unrolled<std::max(Begin, 2 * I), std::min(end, I + Count)>([&]<int C>() ISOSIMD_INLINE {
        block[C - Begin].add_product(x, C == 2 * I ? a[I] : doubled[C - I]);
      });
    };
    constexpr int full_rows_end = Begin / 2;
    constexpr int full_rows_begin = std::clamp(end - Count, 0, full_rows_end);
    unrolled<std::max(0, Begin - Count + 1), full_rows_begin>(add_partial_row);
    Base::template add_rows<full_rows_begin, full_rows_end, unroll_rows>(
        block, [&](int i) ISOSIMD_INLINE -> V { return a[i]; },
        [&](int i) { return &doubled[Begin - i]; });
    unrolled<full_rows_end, (end + 1) / 2>(add_partial_row);
    unrolled<0, size>([&]<int K>() ISOSIMD_INLINE { block[K].store(wide.columns[Begin + K]); });

    if constexpr (end < 2 * Count - 1) square_from<end>(wide, a, doubled);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
