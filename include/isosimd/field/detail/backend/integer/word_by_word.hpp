/// \file
/// Montgomery's word-by-word reduction. It serves one element per lane, on any multiplier of
/// unsigned limbs.
#pragma once

#include <isosimd/field/detail/backend/integer/step.hpp>

#include <algorithm>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A product schedule with add_part<Size>(columns, x, y), which adds a product of `Size` limbs at
/// any column. A reduction of more than `longest_block` limb products is then split recursively.
template <class Product>
concept AddsParts = requires(typename Product::Wide& wide) {
  Product::longest_block;
  Product::template add_part<1>(wide.slot, wide.slot, wide.slot);
};

/// Step i adds m_i * B^i * p to the input T, which makes it a multiple of B^(i + 1). After `count`
/// steps the high columns are (T + m p) / R with m < R, so the result is below T / R + p. It is
/// carried.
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

  static constexpr bool sparse = Mod::zero_limbs > 0 &&
                                 is_one_block(count*(count - Mod::zero_limbs));
  static constexpr int skipped = sparse ? Mod::zero_limbs : 0;
  static constexpr bool is_recursive = !sparse && !is_one_block(count * count);
  static constexpr MontgomeryStep<Mod, M, sparse> table{};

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
    subtract_and_reduce(result, wide);
  }

  ISOSIMD_NOINLINE static void reduce_difference(Limbs<V, count>& result, Wide& x, const Wide& y,
                                                 const Wide& z)
    requires(!is_recursive)
  {
    subtract_and_reduce(result, x, y.slot, z.slot);
  }

 private:
  /// Reduces `wide` minus all of `less`.
  template <class... Subtrahend>
  ISOSIMD_INLINE static void subtract_and_reduce(Limbs<V, count>& result, Wide& wide,
                                                 const Subtrahend*... less) {
    const V mask = as_vector<V>(in_memory(table).mask);
    V carry = V::splat(0);
    const auto write_limb = [&](int i, V column) ISOSIMD_INLINE {
      const V total = column + carry;
      carry = M::carry_of(total);
      result[i] = total & mask;
    };
    if constexpr (!is_recursive) {
      clear_block<count>([&](int c) ISOSIMD_INLINE { return (V(wide[c]) - ... - less[c]); },
                         [](int, V) {}, write_limb);
    } else {
      Limbs<V, count> m;
      wide[2 * count] = carry;
      clear_columns<count>(wide.slot, m.slot);
      for_each_limb<count>([&](int i) ISOSIMD_INLINE { write_limb(i, wide[count + i]); });
    }
  }

  /// Clears the columns input(0) to input(Size - 1), by adding m times the low `Size` limbs of p.
  /// Calls found(i, limb i of m) for each step, and then output(i, column Size + i) for the columns
  /// that remain.
  template <int Size, class Input, class Found, class Output>
  ISOSIMD_INLINE static void clear_block(Input input, Found found, Output output) {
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
      // The next multiplier is computed early in this row, whose other products then hide its
      // latency.
      constexpr int first = std::max(skipped, 1);
      constexpr int pause = std::clamp(4, std::min(first, Size), Size);
      if constexpr (I + 1 < Size) load(I + Size + 1);
      unrolled<first, pause>(add);
      if constexpr (I + 1 < Size) next = clear(I + 1);
      unrolled<pause, Size>(add);
    });
    unrolled<0, Size>([&]<int I>() ISOSIMD_INLINE { output(I, sums.at[Size + I].total()); });
  }

  /// Like `clear_block`, but in place and for any length. It finds the low part of m from the low
  /// limbs of p, adds that part times the other limbs of p, and repeats for m's high part. Those
  /// two products share the multiplication's code, with Karatsuba's method.
  template <int Size>
  ISOSIMD_NOINLINE static void clear_columns(Slot* columns, Slot* m) {
    if constexpr (is_one_block(Size * Size)) {
      clear_block<Size>([&](int c) ISOSIMD_INLINE { return V(columns[c]); },
                        [&](int i, V limb) ISOSIMD_INLINE { m[i] = limb; },
                        [&](int i, V column) ISOSIMD_INLINE { columns[Size + i] = column; });
    } else {
      constexpr int split = (Size + 1) / 2;
      constexpr int rest = Size - split;
      clear_columns<split>(columns, m);
      Product::template add_part<split>(columns + split, m, prime_slice<split, Size, split>.slot);
      clear_columns<rest>(columns + split, m + split);
      if constexpr (rest == split) {
        Product::template add_part<split>(columns + Size, m + split,
                                          prime_slice<rest, Size, split>.slot);
      } else {
        Limbs<V, split> padded{};
        std::copy_n(m + split, rest, padded.slot);
        Product::template add_part<split>(columns + Size, padded.slot,
                                          prime_slice<rest, Size, split>.slot);
      }
    }
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
