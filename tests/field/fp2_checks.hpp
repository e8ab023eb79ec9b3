/// \file
/// Checks of Fp2 against Boost.Multiprecision, behind plain data so that the oracle compiles once.
#pragma once

#include <isosimd/field/fp2_functions.hpp>

#include <array>
#include <vector>

#include "subject.hpp"

namespace test {

/// Between them, the formulas reach and then exceed the limits of every backend's complex product.
template <class F, class Emit>
void complex_formulas(const F& a, const F& b, Emit emit) {
  emit("a - b", a - b);
  emit("a * b", a * b);
  emit("square(a)", square(a));
  emit("(a + a) * (b + b)", (a + a) * (b + b));
  emit("(a + a) * (b - a)", (a + a) * (b - a));
  emit("square(a - b)", square(a - b));
  emit("a * b - square(b)", a * b - square(b));
  const auto four = lazy(b + b + b + b);
  emit("a * four", a * four);
  const auto many = lazy(four + four + four + four + four + four + four + four);
  emit("heavy factors", (many - a) * (many + many));
  const auto [u, v, w, x, y] = together(a * b, square(a), (a + b) * a, b * b, (a - b) * b);
  emit("together: first", u);
  emit("together: square", v);
  emit("together: the others", w - x + y + y);
  F aliased = a;
  aliased *= aliased;
  aliased = square(aliased);
  aliased -= b;
  emit("aliased", aliased);
}

/// With integers, and with an element of the base field.
template <class F, class Base, class Constant, class Emit>
void mixed_formulas(const F& a, const F& b, const Base& base, Constant constant,
                    bool with_functions, Emit emit) {
  integer_formulas(a, b, constant, emit);
  emit("a * base", a * base);
  emit("(base + base) * (a - b - b) - base", (base + base) * (a - b - b) - base);
  emit("(base - a) * (b + square(base))", (base - a) * (b + square(base)));
  emit("products by the base", (a + b) * (base - square(base)) - base * b + a * (base + base));
  if (!with_functions) return;
  quotient_formulas(a, b, constant, emit);
  emit("a / base", a / base);
}

template <class F, class Emit>
void complex_function_formulas(const F& a, const F& b, Emit emit) {
  emit("inverse", inverse(a));
  emit("conjugate", conjugate(a));
  emit("square(sqrt(square(a)))", square(sqrt(square(a))));
  emit("select", select(equal(a, b), a + b, b));
  emit("is_square", select(is_square(a), a, b));
}

struct ComplexSubject {
  Bytes prime;
  std::size_t base_lanes;
  std::size_t lanes;
  int limb_width;
  int sixteenths_of_prime;  ///< the largest value that a part's limbs may hold
  bool with_notation;       ///< whether it runs `mixed_formulas`
  /// Takes the real and imaginary parts of a and b, and gives a, b and the formulas' values.
  std::vector<LaneBytes> (*run)(const std::array<Operand, 4>&, bool with_functions);
};

/// Edge values, worst-case limbs and seeded random values.
void check_complex_field(const ComplexSubject& field);

template <class F2, bool WithNotation>
std::vector<LaneBytes> run_complex(const std::array<Operand, 4>& operands, bool with_functions) {
  using F = typename F2::Base;
  std::vector<F> parts;
  parts.reserve(operands.size());
  for (const Operand& o : operands) {
    parts.push_back(o.pieces.empty() ? subject_detail::imported<F>(o)
                                     : subject_detail::assembled<F>(o));
  }
  const F2 a(parts[0], parts[1]);
  const F2 b(parts[2], parts[3]);
  std::vector<LaneBytes> results;
  const auto emit = [&](const char* /*name*/, const F2& value) {
    subject_detail::record(results, value);
  };
  emit("a", a);
  emit("b", F2::from_bytes(b.to_bytes()).value());
  complex_formulas(a, b, emit);
  if constexpr (WithNotation) mixed_formulas(a, b, parts[3], as_constant, with_functions, emit);
  if (with_functions) complex_function_formulas(a, b, emit);
  return results;
}

template <class F2, bool WithNotation = false>
ComplexSubject complex_subject() {
  using F = typename F2::Base;
  using K = isosimd::detail::BackendOf<F>;
  Bytes prime(sizeof(typename F::Bytes));
  isosimd::detail::words_to_bytes(prime, F::Prime::value);
  return {prime,
          F::lanes,
          F2::lanes,
          K::width,
          K::limits.reduced.magnitude,
          WithNotation,
          &run_complex<F2, WithNotation>};
}

}  // namespace test
