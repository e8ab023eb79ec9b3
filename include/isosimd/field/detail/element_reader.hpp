/// \file
/// Evaluates a formula in a field, and accepts the notations of Sage, PARI and Magma.
#pragma once

#include <isosimd/core/detail/integer/formula.hpp>
#include <isosimd/field/detail/big_exponent.hpp>
#include <isosimd/field/detail/primality.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Whether a value is zero. It was read from text, so it is public.
template <class F>
ISOSIMD_NOINLINE bool vanishes(const F& from_text) {
  return declassify(is_zero(from_text)).any();
}

/// What `i`, `I`, `$.1` and `K.1` stand for in Fp2.
template <class F>
struct Generator {
  std::string_view name{};  ///< the caller's own name for it, or empty
  F value;
  bool has_modulus = false;  ///< The caller gave the modulus. Otherwise x^2 + 1 is assumed.
};

template <class F>
class ElementReader : public FormulaReader<ElementReader<F>, F> {
  using Grammar = FormulaReader<ElementReader, F>;
  using Grammar::scanner_;
  using typename Grammar::Cause;
  friend Grammar;

 public:
  ElementReader(Scanner& scanner, const Generator<F>& generator)
      : Grammar(scanner, &prime_as_integer<typename F::Prime>), generator_(generator) {}

  /// Like `read_sum`, but the first unknown name becomes the variable, whose value is the
  /// generator.
  void read_polynomial(F& x) {
    ++mod_depth_;
    this->read_sum(x);
  }

 private:
  struct Variable {
    std::string_view name;
    std::size_t position = 0;
    std::size_t uses = 0;
  };

  ISOSIMD_NOINLINE static void assign(F& x, const BigInteger& natural) {
    if constexpr (HasBase<F>) {
      x = F(residue<typename F::Base>(natural));
    } else {
      x = residue<F>(natural);
    }
  }

  template <class Base>
  static Base residue(const BigInteger& natural) {
    Base x;
    for (std::size_t i = natural.size(); i-- > 0;) {
      if (i + 1 < natural.size()) x *= Base::template power_of_two<64>();
      x += Base::from_integer(natural.word(i));
    }
    return x;
  }

  static void assign_prime(F& x) { x = F::zero(); }
  ISOSIMD_NOINLINE static void negate(F& x) { x = -x; }
  ISOSIMD_NOINLINE static void add(F& x, const F& y, std::size_t /*position*/) { x += y; }
  ISOSIMD_NOINLINE static void multiply(F& x, const F& y, std::size_t /*position*/) { x *= y; }

  ISOSIMD_NOINLINE void divide(F& x, const F& y, std::size_t position) {
    if (require_invertible(y, position)) x /= y;
  }

  ISOSIMD_NOINLINE void raise(F& x, const BigInteger& exponent, std::size_t position) {
    if (!exponent.is_negative() || require_invertible(x, position)) x = big_power(x, exponent);
  }

  bool require_invertible(const F& x, std::size_t position) {
    if (!has_prime_modulus<F>() || vanishes(x)) scanner_.fail(Cause::not_invertible, position);
    return !scanner_.failed();
  }

  bool accept_name(F& x) {
    const std::size_t start = scanner_.next_token();
    if (scanner_.accept("Mod") && scanner_.accept("(")) {
      read_mod(x, start);
      return true;
    }
    scanner_.return_to(start);
    if constexpr (HasBase<F>) {
      if (accept_generator() || accept_variable()) {
        if (!generator_.has_modulus && mod_depth_ == 0) refuse_default_field(start);
        x = generator_.value;
        ++generators_read_;
        return true;
      }
    }
    return false;
  }

  /// Reads the arguments of PARI's `Mod(value, modulus)`, which begins at `start`.
  void read_mod(F& x, std::size_t start) {
    ++mod_depth_;
    this->read_sum(x);
    scanner_.expect_within(start, ",");
    const std::size_t uses_before = variable_.uses;
    read_modulus();
    scanner_.expect_within(start, ")");
    if (--mod_depth_ > 0) return;
    if (uses_before > 0 && variable_.uses == uses_before) {
      scanner_.fail(Cause::unknown_name, variable_.position);
    }
    variable_ = {};
  }

  /// Inside a `Mod`, one unknown name may stand for the generator. The modulus must then use that
  /// name too, and is checked to have the generator as a root.
  bool accept_variable() {
    const std::size_t start = scanner_.next_token();
    if (mod_depth_ == 0) return false;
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
    return scanner_.accept("i") || scanner_.accept("I") || scanner_.accept(generator_.name);
  }

  /// Refuses the generator at `start` if it suggests a modulus other than x^2 + 1. Sage calls the
  /// generator of its default field z2. Magma prints the elements of a small field as powers of a
  /// primitive element, which i is not. People do write i^2 to i^4, so those are accepted.
  ISOSIMD_NOINLINE void refuse_default_field(std::size_t start) {
    const std::size_t end = scanner_.next_token();
    scanner_.return_to(start);
    const bool is_sage_default = scanner_.accept("z2");
    const std::uint64_t most = scanner_.accept("i") || scanner_.accept("I") ? 4 : 1;
    scanner_.return_to(end);
    BigInteger exponent;
    const bool is_power = scanner_.accept("^") && scanner_.accept_number(exponent);
    if (is_sage_default || (is_power && (exponent.size() > 1 || exponent.word(0) > most))) {
      scanner_.fail(Cause::unknown_modulus, start);
    }
    scanner_.return_to(end);
  }

  /// Reads the second argument of `Mod`. It must be p, or a polynomial with the generator as a
  /// root.
  void read_modulus() {
    const std::size_t start = scanner_.next_token();
    const std::size_t generators_before = generators_read_;
    const Boxed<F> modulus;
    this->read_sum(*modulus);
    if (!vanishes(*modulus) || (generators_read_ == generators_before && !is_prime_itself(start))) {
      scanner_.fail(Cause::wrong_modulus, start);
    }
  }

  /// Reads the text from `start` again, as an integer, to tell p from its multiples.
  ISOSIMD_NOINLINE bool is_prime_itself(std::size_t start) {
    scanner_.return_to(start);
    BigInteger difference;
    IntegerReader(scanner_, this->prime_).read_sum(difference);
    difference.negate();
    difference.add(*this->prime_);
    return difference.is_zero();
  }

  Generator<F> generator_;
  std::size_t generators_read_ = 0;
  int mod_depth_ = 0;
  Variable variable_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
