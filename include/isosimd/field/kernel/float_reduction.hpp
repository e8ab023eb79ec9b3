/// \file
/// Montgomery reduction with precomputed constants, on limbs held in doubles.
#pragma once

#include <isosimd/field/kernel/digits.hpp>
#include <isosimd/field/kernel/float_product.hpp>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// With B = 2^Width: the low Count - 1 columns are carried into limbs q_i, and the sum of
/// q_i * (B^(i - Count + 1) mod p) joins the others. These products are independent, unlike the
/// steps of a classic reduction. One classic step then completes the division by B^Count.
///
/// The result is at most (Count + 1) * p / 4 + |wide| / B^Count in magnitude, and its limbs at
/// most B / 2 + 2^53 / B.
template <class P, int Lanes, int Width, int Count>
class FloatReduction : FloatArithmetic<Lanes, Width> {
  using Base = FloatArithmetic<Lanes, Width>;
  using Base::add;
  using Base::bias;
  using Base::mul_add;
  using Base::sub;
  using typename Base::Column;
  using typename Base::V;
  using Product = FloatProduct<Lanes, Width, Count>;
  using Wide = typename Product::Wide;
  using Element = Limbs<V, Count>;
  static constexpr int folded = Product::folded;

  using Constant = Uniform<V>;

  struct Row {
    Constant limbs[std::size_t{Count}];
  };

  /// The balanced limbs of x, or of -x.
  static constexpr Row row_of(const Residue<P>& x, bool negate = false) {
    const auto digits = balanced_digits<Width, Count>(x);
    Row row{};
    for (int i = 0; i < Count; ++i) {
      row.limbs[i] = uniform<Constant>(static_cast<double>(negate ? -digits[i] : digits[i]));
    }
    return row;
  }

  /// B^(I - folded) modulo p, between -p / 2 and p / 2.
  template <int I>
  static constexpr Row fold_row = [] {
    const Residue<P> power = inverse_radix_power<P, Width, folded - I>;
    Residue<P> opposite = P::value;
    subtract_words(opposite, power);
    return words_less_mask(power, opposite) != 0 ? row_of(power) : row_of(opposite, true);
  }();

  struct Table {
    Row prime;
    Row fold[std::size_t{folded}];
  };

  static constexpr Table table = []<int... I>(std::integer_sequence<int, I...>) {
    return Table{row_of(P::value), {fold_row<I>...}};
  }(std::make_integer_sequence<int, folded>{});

 public:
  ISOSIMD_INLINE static V prime_limb(int i) { return as_vector<V>(table.prime.limbs[i]); }

  /// Takes the carried form.
  ISOSIMD_NOINLINE static void reduce(Element& result, Wide& wide) {
    V carry = V::splat(0);
    V multiplier = carry;
    const Table& constants = in_memory(table);
    fold_from<0>(wide, carry, multiplier, constants);
    write_limbs(result, wide, multiplier, carry, constants);
  }

 private:
  /// Folds the low limbs into the columns from Begin on. The first block also finds the classic
  /// step's multiplier, so that the others hide its long dependency chain.
  template <int Begin>
  ISOSIMD_INLINE static void fold_from(Wide& wide, V& carry, V& multiplier,
                                       const Table& constants) {
    constexpr int size = even_block_size(Count - Begin, Base::max_block_size);
    auto* const columns = &wide.columns[folded + Begin];
    Column block[std::size_t{size}];
    unrolled<0, size>([&]<int K>() ISOSIMD_INLINE { block[K].load(columns[K]); });
    Base::template add_rows<0, folded, Product::unroll_rows>(
        block, [&](int i) ISOSIMD_INLINE -> V { return wide.columns[i].low; },
        [&](int i) { return within_reach(&constants.fold[i].limbs[Begin]); });
    unrolled<0, size>([&]<int K>() ISOSIMD_INLINE { block[K].store(columns[K]); });

    if constexpr (Begin == 0) {
      carry = wide.carry;
      multiplier = cancel_column(block[0], carry, constants);
    }
    forget_loads();
    if constexpr (Begin + size < Count) fold_from<Begin + size>(wide, carry, multiplier, constants);
  }

  /// Returns the m for which adding m * p clears the lowest column, and updates the carry.
  ISOSIMD_INLINE static V cancel_column(const Column& lowest, V& carry, const Table& constants) {
    constexpr auto inverse = static_cast<std::int64_t>(minus_prime_inverse<P> << (64 - Width));
    const V minus_inverse = V::splat(static_cast<double>(inverse >> (64 - Width)));
    const V limb = lowest.extract_limb(carry);
    const V rounded = mul_add(limb, minus_inverse, bias());
    const V m = mul_add(limb, minus_inverse, sub(bias(), rounded));
    carry = add(sub(carry, bias()), mul_add(m, as_vector<V>(constants.prime.limbs[0]),
                                            limb));  // A multiple of B, so exact.
    return m;
  }

  /// Adds m * p and writes the columns above the lowest as limbs. What a limb cannot hold joins
  /// the next limb after that one's own rounding, so no dependency runs along the limbs.
  ISOSIMD_INLINE static void write_limbs(Element& result, const Wide& wide, V m, V& carry,
                                         const Table& constants) {
    V excess = V::splat(0);
    for_each_limb<Count - 1>([&](int i) ISOSIMD_INLINE {
      Column column;
      column.load(wide.columns[folded + i + 1]);
      column.add_product(m, constants.prime.limbs[i + 1]);
      const V total = Base::with_carry(column.low, carry);
      const V rounded = Base::rounded(total);
      result[i] = Base::with_carry(sub(total, rounded), excess);
      carry = sub(column.high, bias());
      excess = rounded;
    });
    result[Count - 1] = Base::with_carry(V::splat(0), add(carry, excess));
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
