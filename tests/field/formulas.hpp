/// \file
/// The formulas that every field is checked on, written once for the field and for the oracle.
#pragma once

#include <cstdint>

namespace test {

/// Calls emit(name, value) for each formula in a, b, c and d. Between them, the sums and products
/// reach and then exceed every backend's limits, which forces carries, partial reductions and split
/// reductions.
template <class F, class Emit>
void arithmetic_formulas(const F& a, const F& b, const F& c, const F& d, Emit emit) {
  emit("a", a);
  emit("a + b", a + b);
  emit("a - b", a - b);
  emit("-a", -a);
  emit("a * b", a * b);
  emit("square(a)", square(a));
  emit("(a + b) * c", (a + b) * c);
  emit("(a + b) * (c + d)", (a + b) * (c + d));
  emit("(a + b) * (c - d)", (a + b) * (c - d));
  emit("square(a - b)", square(a - b));
  emit("(a + b + c + d) * a", (a + b + c + d) * a);
  emit("a * b - c * d", a * b - c * d);
  emit("four products", a * b + c * d + a * c + b * d);
  emit("squares and products", square(a + b) - square(c) + (a - c) * d - (b * d - a * a));
  emit("a * b + c - square(d)", a * b + c - square(d));

  const auto eight = lazy(a + b + c + d + a + b + c + d);
  const auto many = lazy(eight + eight + eight + eight + eight + eight + eight + eight + eight);
  emit("72 terms", many);
  emit("heavy factors", (many - eight) * -many);

  const auto [sum, difference] = add_sub(a * b, c);
  const auto [v, w, x, y, z] = together(sum * difference, square(sum), a * b - c * d, c * d, a + d);
  emit("together: product", v);
  emit("together: square", w);
  emit("together: two products", x);
  emit("together: last product", y);
  emit("together: sum", z);

  F aliased = a;
  aliased = square(aliased) * aliased + aliased;
  aliased *= aliased - b;
  aliased -= c;
  emit("aliased", aliased);
}

/// The factors take every path: no sum, one, a sum as long as the limbs allow, several, and a full
/// product; each with both signs. as_constant(n) stands for n as if the compiler knew it.
template <class F, class Constant, class Emit>
void integer_formulas(const F& a, const F& b, Constant as_constant, Emit emit) {
  for (const int magnitude : {0, 1, 2, 3, 4, 5, 15, 16, 17, 31, 1728, 4095, 4096}) {
    for (const auto& n : {as_constant(magnitude), as_constant(-magnitude)}) {
      emit("n * a", n * a);
      emit("(a + n) * (n - b)", (a + n) * (n - b));
      emit("multiples of products", n * (a * b) - square(a - b) * n);
      emit("a long sum", (n + (n * a - b * n)) * (n * (a - b) - a - a - b - b - b - n));
    }
  }
  F aliased = a;
  aliased = as_constant(7) * aliased;
  emit("an aliased multiple", aliased);
  emit("a polynomial", 3 * square(a) + 2 * a * b + 1);
}

template <class F, class Constant, class Emit>
void quotient_formulas(const F& a, const F& b, Constant as_constant, Emit emit) {
  emit("(a + b) / b", (a + b) / b);
  emit("a / 4095", a / as_constant(4095));
  emit("a / -2", a / as_constant(-2));
  emit("==", select(a == b, a + b, b));
  emit("!=", select(a * b != 0, a + b, a - b));
}

template <class F, class Emit>
void function_formulas(const F& a, const F& b, Emit emit) {
  emit("inverse", inverse(a));
  emit("pow", pow(a, std::uint64_t{0x8000'0000'0001'e4b1}));
  emit("pow 0", pow(a, std::uint64_t{0}));
  emit("legendre", legendre(a));
  emit("square(sqrt(square(a)))", square(sqrt(square(a))));
  emit("select", select(equal(a, b), a + b, b));
  emit("is_square", select(is_square(a * b), a, b));
}

}  // namespace test
