/// \file
/// The constants of `PairedFmaFolding`.
#pragma once

#include <isosimd/field/detail/backend/common/modulus.hpp>
#include <isosimd/field/detail/backend/doubles/limbs.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The `FoldTable` for count - 1 limbs, with each row between -p / 2 and p / 2. `Weight` is the
/// backend's `Limits::weight_products`.
template <class Mod, class Constant, int Weight>
class PairedFoldTable {
  using P = typename Mod::Prime;
  static constexpr int width = Mod::width;
  static constexpr int count = Mod::count;
  using Rows = BalancedRows<Mod, Constant>;

  struct Centred {
    using Row = Digits<count>;

    static constexpr Row row_of(const Residue<P>& power) {
      Residue<P> opposite = P::value;
      subtract_words(opposite, power);
      if (words_less_mask(power, opposite) != 0) return balanced_digits<width, count>(power);
      auto negated = balanced_digits<width, count>(opposite);
      for (std::int64_t& digit : negated.digit) digit = -digit;
      return negated;
    }
  };

  static constexpr FoldTable<Mod, Centred, count - 1> centred{};
  static constexpr const Digits<count>* digits = centred.row;

  /// Each row is its own constant, to stay within the compilers' limits on constant evaluation.
  template <int I>
  static constexpr typename Rows::Row row = Rows::row_of(digits[I]);

 public:
  using Row = typename Rows::Row;
  /// How many pairs of rows, 2i and 2i + 1, share their multiplications. Pairing makes the products
  /// larger, so it stops before a column could overflow.
  ///
  /// In units of B^2 / 4, a column holds 2^(53 - width). Column j takes (count - j) * Weight from
  /// the operands, and one each for count - 1 rows and p. A pair of rows with the limbs u B / 2 and
  /// v B / 2 takes (1 + |u|)(1 + |v|) in place of two.
  static constexpr int pairs = [] {
    const auto sum_size = [](std::int64_t k) {
      return 1 + static_cast<double>(k < 0 ? -k : k) * power_of_two(1 - width);
    };
    double added[std::size_t{count}]{};
    int paired = 0;
    for (; 2 * paired + 2 < count; ++paired) {
      for (int j = 1; j < count; ++j) {
        added[j] += sum_size(digits[2 * paired][j]) * sum_size(digits[2 * paired + 1][j]) - 2;
        if ((count - j) * Weight + count + added[j] > power_of_two(53 - width) - 1) return paired;
      }
    }
    return paired;
  }();

  struct Table {
    Row prime;
    /// Added to each limb of the result. It cancels the pairs' k k', and the bias in the carry from
    /// the column below.
    Row corrections;
    Row fold[std::size_t{count - 1}];
  };

 private:
  static constexpr Row corrections = [] {
    Digits<count> limbs{};
    SignedDoubleWord sum = 0;
    for (int j = 1; j <= count; ++j) {
      for (int i = 0; i < pairs && j < count; ++i)
        sum -= SignedDoubleWord{digits[2 * i][j]} * digits[2 * i + 1][j];
      const SignedDoubleWord carry = j < count ? sum >> width : 0;
      limbs[j - 1] = static_cast<std::int64_t>(sum - (carry << width)) - (std::int64_t{3} << 51);
      sum = carry;
    }
    return Rows::row_of(limbs);
  }();

 public:
  static constexpr Table table = []<int... I>(std::integer_sequence<int, I...>) {
    return Table{Rows::prime, corrections, {row<I>...}};
  }(std::make_integer_sequence<int, count - 1>{});
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
