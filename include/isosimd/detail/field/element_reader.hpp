/// \file
/// The meaning of a formula in a field, with the spellings of Sage, PARI and Magma.
#pragma once

#include <isosimd/detail/field/big_exponent.hpp>
#include <isosimd/detail/field/primality.hpp>
#include <isosimd/detail/integer/formula.hpp>

#include <cstddef>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A value is as public as its text.
template <class F>
class ElementReader : public FormulaReader<ElementReader<F>, F> {
  using Grammar = FormulaReader<ElementReader, F>;
  using Grammar::scanner_;
  using typename Grammar::Cause;
  friend Grammar;

 public:
  /// `generator` is a further name for i, or empty.
  ElementReader(Scanner& scanner, std::string_view generator)
      : Grammar(scanner, &prime_as_integer<typename F::Prime>), generator_(generator) {}

 private:
  struct Variable {
    std::string_view name;
    std::size_t position = 0;
    std::size_t uses = 0;
  };

  static bool vanishes(const F& from_text) { return declassify(is_zero(from_text)).any(); }

  ISOSIMD_NOINLINE static void assign(F& x, const BigInteger& natural) {
    x = F::zero();
    for (std::size_t i = natural.size(); i-- > 0;) {
      x = x * F::template power_of_two<64>() + F::from_integer(natural.word(i));
    }
  }

  ISOSIMD_NOINLINE static void negate(F& x) { x = -x; }
  ISOSIMD_NOINLINE static void add(F& x, const F& y, std::size_t /*position*/) { x += y; }
  ISOSIMD_NOINLINE static void multiply(F& x, const F& y, std::size_t /*position*/) { x *= y; }

  ISOSIMD_NOINLINE void divide(F& x, const F& y, std::size_t position) {
    if (require_invertible(y, position)) x /= y;
  }

  void raise(F& x, const BigInteger& exponent, std::size_t position) {
    if (!exponent.is_negative() || require_invertible(x, position)) x = big_power(x, exponent);
  }

  bool require_invertible(const F& x, std::size_t position) {
    if (!has_prime_modulus<F>() || vanishes(x)) scanner_.fail(Cause::not_invertible, position);
    return !scanner_.failed();
  }

  bool accept_name(F& x) {
    const std::size_t start = scanner_.next_token();
    if (scanner_.accept("Mod") && scanner_.accept("(")) {
      read_residue(x, start);
      return true;
    }
    scanner_.return_to(start);
    if constexpr (HasBase<F>) {
      if (accept_generator() || accept_variable()) {
        x = F::from_integer(0, 1);
        ++roots_read_;
        return true;
      }
    }
    return false;
  }

  /// The arguments of PARI's `Mod`, which begins at `start`.
  void read_residue(F& x, std::size_t start) {
    ++open_residues_;
    this->read_sum(x);
    scanner_.expect_within(start, ",");
    const std::size_t uses_before = variable_.uses;
    read_modulus();
    scanner_.expect_within(start, ")");
    if (--open_residues_ > 0) return;
    if (uses_before > 0 && variable_.uses == uses_before) {
      scanner_.fail(Cause::unknown_name, variable_.position);
    }
    variable_ = {};
  }

  /// Within a `Mod`, one more name may stand for i, since the modulus then has to confirm it.
  bool accept_variable() {
    const std::size_t start = scanner_.next_token();
    if (open_residues_ == 0) return false;
    if (variable_.uses == 0 && !scanner_.accept("p") && scanner_.accept_name()) {
      variable_ = {scanner_.text_since(start), start};
    }
    scanner_.return_to(start);
    if (!scanner_.accept(variable_.name)) return false;
    ++variable_.uses;
    return true;
  }

  /// Magma writes `$.1`, or `K.1` once the field has the name K.
  bool accept_generator() {
    const std::size_t start = scanner_.next_token();
    if ((scanner_.accept("$") || scanner_.accept_name()) && scanner_.accept(".1")) return true;
    scanner_.return_to(start);
    return scanner_.accept("i") || scanner_.accept("I") || scanner_.accept(generator_);
  }

  /// The second argument of PARI's `Mod`: p itself, or a polynomial that has the root i.
  void read_modulus() {
    const std::size_t start = scanner_.next_token();
    const std::size_t roots_before = roots_read_;
    F modulus;
    this->read_sum(modulus);
    if (!vanishes(modulus) || (roots_read_ == roots_before && !is_prime_itself(start))) {
      scanner_.fail(Cause::wrong_modulus, start);
    }
  }

  /// Reads the text from `start` once more, as an integer.
  ISOSIMD_NOINLINE bool is_prime_itself(std::size_t start) {
    scanner_.return_to(start);
    BigInteger difference;
    IntegerReader(scanner_, this->prime_).read_sum(difference);
    difference.negate();
    difference.add(*this->prime_);
    return difference.is_zero();
  }

  std::string_view generator_;
  std::size_t roots_read_ = 0;
  int open_residues_ = 0;
  Variable variable_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
