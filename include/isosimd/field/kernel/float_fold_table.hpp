/// \file
/// The constants of the reduction on limbs held in doubles.
#pragma once

#include <isosimd/field/kernel/digits.hpp>
#include <isosimd/field/kernel/limbs.hpp>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// With B = 2^Width, row i is B^(i - Count + 1) modulo p, between -p / 2 and p / 2. `Weight` is the
/// most that the weights of the products in a reduction add up to.
template <class P, class Constant, int Width, int Count, int Weight,
          class Rows = std::make_integer_sequence<int, Count - 1>>
class FloatFoldTable;

template <class P, class Constant, int Width, int Count, int Weight, int... Rows>
class FloatFoldTable<P, Constant, Width, Count, Weight, std::integer_sequence<int, Rows...>> {
  struct Row {
    Constant limbs[std::size_t{Count}];
  };

  static constexpr Row row_of(const Digits<Count>& digits) {
    Row row{};
    for (int j = 0; j < Count; ++j)
      row.limbs[j] = uniform<Constant>(static_cast<double>(digits[j]));
    return row;
  }

  template <int I>
  static constexpr Digits<Count> row_digits = [] {
    const Residue<P> power = inverse_radix_power<P, Width, Count - 1 - I>;
    Residue<P> opposite = P::value;
    subtract_words(opposite, power);
    if (words_less_mask(power, opposite) != 0) return balanced_digits<Width, Count>(power);
    auto negated = balanced_digits<Width, Count>(opposite);
    for (std::int64_t& digit : negated.digit) digit = -digit;
    return negated;
  }();

  /// A variable each, so that none meets the compilers' step limits.
  template <int I>
  static constexpr Row row = row_of(row_digits<I>);

  static constexpr Digits<Count> digits[sizeof...(Rows)] = {row_digits<Rows>...};

 public:
  /// Rows 2i and 2i + 1 are paired for each i below this: as many as every column has room for.
  /// In units of B^2 / 4, column j holds (Count - j) * Weight from the operands, one for each row
  /// and one for p; a pair with limbs u B / 2 and v B / 2 takes (1 + |u|) (1 + |v|) in place of
  /// two.
  static constexpr int pairs = [] {
    const auto sum_size = [](std::int64_t k) {
      return 1 + static_cast<double>(k < 0 ? -k : k) * power_of_two(1 - Width);
    };
    double added[std::size_t{Count}]{};
    int count = 0;
    for (; 2 * count + 2 < Count; ++count) {
      for (int j = 1; j < Count; ++j) {
        added[j] += sum_size(digits[2 * count][j]) * sum_size(digits[2 * count + 1][j]) - 2;
        if ((Count - j) * Weight + Count + added[j] > power_of_two(53 - Width) - 1) return count;
      }
    }
    return count;
  }();

  struct Table {
    Row prime;
    /// For each limb of the result: minus the pairs' products of constants, and minus the bias
    /// that comes with the carry from the column below.
    Row corrections;
    Row fold[std::size_t{Count - 1}];
  };

 private:
  static constexpr Row corrections = [] {
    Digits<Count> limbs{};
    SignedDoubleWord sum = 0;
    for (int j = 1; j <= Count; ++j) {
      for (int i = 0; i < pairs && j < Count; ++i)
        sum -= SignedDoubleWord{digits[2 * i][j]} * digits[2 * i + 1][j];
      const SignedDoubleWord carry = j < Count ? sum >> Width : 0;
      limbs[j - 1] = static_cast<std::int64_t>(sum - (carry << Width)) - (std::int64_t{3} << 51);
      sum = carry;
    }
    return row_of(limbs);
  }();

 public:
  static constexpr Table table{
      row_of(balanced_digits<Width, Count>(P::value)), corrections, {row<Rows>...}};
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
