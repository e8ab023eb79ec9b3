/// \file
/// The grammar that primes, exponents and field elements share, and its evaluation for integers.
#pragma once

#include <isosimd/core/detail/integer/big_integer.hpp>
#include <isosimd/core/detail/integer/scanner.hpp>

#include <cstddef>
#include <string_view>

namespace isosimd::inline ISOSIMD_TARGET::detail {

class IntegerReader;

/// A value on the heap: 20 levels of nested brackets with long integers would overflow a small
/// stack. `std::unique_ptr` is not `constexpr` before C++23.
template <class T>
class Boxed {
 public:
  constexpr Boxed() = default;
  Boxed(const Boxed&) = delete;
  Boxed& operator=(const Boxed&) = delete;
  constexpr ~Boxed() { delete value_; }

  constexpr T& operator*() const { return *value_; }

 private:
  T* value_ = new T();
};

/// A recursive-descent parser that evaluates as it reads, in variable time:
///
///     sum     = product {("+" | "-") product}
///     product = factor {("*" | "/") factor}
///     factor  = {"+" | "-"} atom [("^" | "**") factor]      an exponent is always an integer
///     atom    = number | "p" | "(" sum ")" | a name of the ring
///
/// `Ring` derives from this class. It provides assign(x, integer), assign_prime(x), accept_name(x)
/// and negate(x). It also provides add, multiply, divide and raise, which take (x, y, position) and
/// report their own errors. Those that need large temporaries are not inlined, to keep the stack
/// frames of the recursive functions small.
template <class Ring, class Value, class Exponents = IntegerReader>
class FormulaReader {
 public:
  /// `prime` is what p stands for, or null.
  constexpr FormulaReader(Scanner& scanner, const BigInteger* prime)
      : scanner_(scanner), prime_(prime) {}

  constexpr void read_sum(Value& x) {
    read_product(x);
    for (;;) {
      const std::size_t position = scanner_.next_token();
      const bool subtracts = scanner_.accept_minus();
      if (!subtracts && !scanner_.accept("+")) return;
      const Boxed<Value> term;
      read_product(*term);
      if (subtracts) Ring::negate(*term);
      ring().add(x, *term, position);
    }
  }

  constexpr void read_factor(Value& x) {
    bool negative = false;
    for (bool minus = false; (minus = scanner_.accept_minus()) || scanner_.accept("+");) {
      negative ^= minus;
    }
    scanner_.descend();
    read_atom(x);
    const std::size_t position = scanner_.next_token();
    if (scanner_.accept("^") || scanner_.accept("**")) read_power(x, position);
    scanner_.ascend();
    if (negative) Ring::negate(x);
  }

 protected:
  using Cause = FormulaError::Cause;
  Scanner& scanner_;
  const BigInteger* prime_;

 private:
  constexpr Ring& ring() { return static_cast<Ring&>(*this); }

  constexpr void read_product(Value& x) {
    read_factor(x);
    for (;;) {
      const std::size_t position = scanner_.next_token();
      const bool divides = scanner_.accept("/");
      if (!divides && !scanner_.accept_times()) return;
      if (divides) scanner_.count_costly_step(position);
      const Boxed<Value> factor;
      read_factor(*factor);
      if (scanner_.failed()) return;
      divides ? ring().divide(x, *factor, position) : ring().multiply(x, *factor, position);
    }
  }

  constexpr void read_power(Value& x, std::size_t position) {
    scanner_.count_costly_step(position);
    const Boxed<BigInteger> exponent;
    Exponents(scanner_, prime_).read_factor(*exponent);
    scanner_.count_exponent(*exponent, position);
    if (!scanner_.failed()) ring().raise(x, *exponent, position);
  }

  ISOSIMD_NOINLINE constexpr bool accept_number(Value& x) {
    BigInteger number;
    if (!scanner_.accept_number(number)) return false;
    Ring::assign(x, number);
    return true;
  }

  constexpr void read_atom(Value& x) {
    const std::size_t position = scanner_.next_token();
    if (scanner_.accept("(")) {
      read_sum(x);
      scanner_.expect_within(position, ")");
    } else if (accept_number(x) || ring().accept_name(x)) {
      return;
    } else if (prime_ != nullptr && scanner_.accept("p")) {
      ring().assign_prime(x);
    } else if (scanner_.accept_name()) {
      const bool is_assigned = scanner_.accept("=") || scanner_.accept(":=");
      scanner_.fail(is_assigned ? Cause::assignment : Cause::unknown_name, position);
    } else {
      scanner_.refuse_token();
    }
  }
};

/// Evaluates a formula over the integers, where every division must be exact.
class IntegerReader : public FormulaReader<IntegerReader, BigInteger> {
  friend FormulaReader;

 public:
  using FormulaReader::FormulaReader;

 private:
  static constexpr void assign(BigInteger& x, const BigInteger& y) { x = y; }
  constexpr void assign_prime(BigInteger& x) const { x = *prime_; }
  static constexpr bool accept_name(BigInteger& /*x*/) { return false; }
  static constexpr void negate(BigInteger& x) { x.negate(); }

  constexpr void add(BigInteger& x, const BigInteger& y, std::size_t position) {
    x.add(y);
    require_room(x, position);
  }

  ISOSIMD_NOINLINE constexpr void multiply(BigInteger& x, const BigInteger& y,
                                           std::size_t position) {
    x.multiply(y);
    require_room(x, position);
  }

  ISOSIMD_NOINLINE constexpr void divide(BigInteger& x, const BigInteger& y, std::size_t position) {
    if (y.is_zero()) return scanner_.fail(Cause::not_invertible, position);
    if (!x.divide_exactly(y)) scanner_.fail(Cause::not_an_integer, position);
  }

  ISOSIMD_NOINLINE constexpr void raise(BigInteger& x, const BigInteger& exponent,
                                        std::size_t position) {
    if (exponent.is_negative()) return scanner_.fail(Cause::not_an_integer, position);
    if (exponent.size() > 1) return scanner_.fail(Cause::too_large, position);
    x.raise(exponent.word(0));
    require_room(x, position);
  }

  constexpr void require_room(const BigInteger& x, std::size_t position) {
    if (x.overflowed()) scanner_.fail(Cause::too_large, position);
  }
};

/// The value of a whole text as an integer. If it `failed`, `error` says why.
struct IntegerFormula {
  BigInteger value;
  bool failed = false;
  FormulaError error{};

  constexpr explicit IntegerFormula(std::string_view text, const BigInteger* prime = nullptr) {
    Scanner scanner(text);
    IntegerReader(scanner, prime).read_sum(value);
    scanner.expect_end();
    failed = scanner.failed();
    error = scanner.error();
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
