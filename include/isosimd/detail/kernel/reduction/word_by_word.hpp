/// \file
/// Montgomery's reduction row by row, for one element per lane on any multiplier.
#pragma once

#include <isosimd/detail/kernel/reduction/step.hpp>

#include <algorithm>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A schedule that can add the product of two runs of limbs anywhere in its columns. A reduction of
/// more than `longest_block` products then goes by halves.
template <class Product>
concept AddsParts = requires(typename Product::Wide& wide) {
  Product::longest_block;
  Product::template add_part<1>(wide.slot, wide.slot, wide.slot);
};

/// Adds m * p, finding m limb by limb. On the 52-bit multiplier a row of products outlasts the
/// search for the next limb, so folding would gain nothing. The result is below p + wide / R.
template <class Mod, class Product>
class WordByWord {
  using M = typename Product::Multiplier;
  using V = typename M::V;
  using Slot = typename V::Slot;
  using Wide = typename Product::Wide;
  static constexpr int count = Mod::count;

  static constexpr bool is_one_block([[maybe_unused]] int products) {
    if constexpr (AddsParts<Product>) return products <= Product::longest_block;
    return true;
  }

  static constexpr bool shaped = Mod::zero_limbs > 0 &&
                                 is_one_block(count*(count - Mod::zero_limbs));
  static constexpr int skipped = shaped ? Mod::zero_limbs : 0;
  static constexpr bool by_halves = !shaped && !is_one_block(count * count);
  static constexpr MontgomeryStep<Mod, M, shaped> table{};

  /// Limbs [Begin, End) of p, padded with zeros.
  template <int Begin, int End, int Size>
  static constexpr Limbs<V, Size> prime_slice = [] {
    Limbs<V, Size> slice{};
    for (int i = Begin; i < End; ++i)
      slice[i - Begin] = Slot::splat(Mod::limb(Mod::Prime::value, i));
    return slice;
  }();

 public:
  static constexpr int terms = count;

  ISOSIMD_NOINLINE static void reduce(Limbs<V, count>& result, Wide& wide) {
    reduce_less(result, wide);
  }

  ISOSIMD_NOINLINE static void reduce_difference(Limbs<V, count>& result, Wide& x, const Wide& y,
                                                 const Wide& z)
    requires(!by_halves)
  {
    reduce_less(result, x, y.slot, z.slot);
  }

 private:
  template <class... Subtrahend>
  ISOSIMD_INLINE static void reduce_less(Limbs<V, count>& result, Wide& wide,
                                         const Subtrahend*... less) {
    const V mask = as_vector<V>(in_memory(table).mask);
    V carry = V::splat(0);
    const auto write_limb = [&](int i, V column) ISOSIMD_INLINE {
      const V total = column + carry;
      carry = M::carry_of(total);
      result[i] = total & mask;
    };
    if constexpr (!by_halves) {
      cancel_block<count>([&](int c) ISOSIMD_INLINE { return (V(wide[c]) - ... - less[c]); },
                          [](int, V) {}, write_limb);
    } else {
      Limbs<V, count> m;
      wide[2 * count] = carry;
      cancel<count>(wide.slot, m.slot);
      for_each_limb<count>([&](int i) ISOSIMD_INLINE { write_limb(i, wide[count + i]); });
    }
  }

  /// Adds m * (the low Size limbs of p), for the m that clears input(0) to input(Size - 1). Calls
  /// found(i, limb i of m), and then output(i, column Size + i).
  template <int Size, class Input, class Found, class Output>
  ISOSIMD_INLINE static void cancel_block(Input input, Found found, Output output) {
    const auto& step = in_memory(table);
    const V mask = as_vector<V>(step.mask);
    Columns<M, 2 * Size> sums;
    const auto load = [&](int c) ISOSIMD_INLINE {
      if (c < 2 * Size - 1 + M::spill) sums.at[c].low = input(c);
    };
    const auto clear = [&](int i) ISOSIMD_INLINE {
      const V m = step.clear(sums, i, mask);
      found(i, m);
      return m;
    };

    unrolled<0, Size + 1>([&]<int C>() ISOSIMD_INLINE { load(C); });
    V next = clear(0);
    unrolled<0, Size>([&]<int I>() ISOSIMD_INLINE {
      const V m = next;
      const auto add = [&]<int J>() ISOSIMD_INLINE { sums.add(I + J, m, step.addend.limbs[J]); };
      // The next multiplier is sought in the middle of the row, which hides its latency.
      constexpr int first = std::max(skipped, 1);
      constexpr int pause = std::clamp(4, std::min(first, Size), Size);
      if constexpr (I + 1 < Size) load(I + Size + 1);
      unrolled<first, pause>(add);
      if constexpr (I + 1 < Size) next = clear(I + 1);
      unrolled<pause, Size>(add);
    });
    unrolled<0, Size>([&]<int I>() ISOSIMD_INLINE { output(I, sums.at[Size + I].total()); });
  }

  /// As `cancel_block`, in place and by halves. The products of a known half of m are ordinary
  /// ones, so they share the multiplication's code and its use of Karatsuba's method.
  template <int Size>
  ISOSIMD_NOINLINE static void cancel(Slot* columns, Slot* m) {
    if constexpr (is_one_block(Size * Size)) {
      cancel_block<Size>([&](int c) ISOSIMD_INLINE { return V(columns[c]); },
                         [&](int i, V limb) ISOSIMD_INLINE { m[i] = limb; },
                         [&](int i, V column) ISOSIMD_INLINE { columns[Size + i] = column; });
    } else {
      constexpr int half = (Size + 1) / 2;
      constexpr int rest = Size - half;
      cancel<half>(columns, m);
      Product::template add_part<half>(columns + half, m, prime_slice<half, Size, half>.slot);
      cancel<rest>(columns + half, m + half);
      if constexpr (rest == half) {
        Product::template add_part<half>(columns + Size, m + half,
                                         prime_slice<rest, Size, half>.slot);
      } else {
        Limbs<V, half> padded{};
        std::copy_n(m + half, rest, padded.slot);
        Product::template add_part<half>(columns + Size, padded.slot,
                                         prime_slice<rest, Size, half>.slot);
      }
    }
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
