/// \file
/// Products and monomials of binary forms: homogeneous polynomials in two variables.
#pragma once

#include <isosimd/field/together.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// `sums_of_products` for Fp2, whose kernels keep no unreduced product. Two terms run at once.
template <class F, class Destination, class Length, class Left, class Right>
  requires HasBase<F>
void sums_of_products(std::size_t count, Destination result, Length length, Left left,
                      Right right) {
  for (std::size_t i = 0; i < count; ++i) {
    std::size_t k = length(i) % 2;
    F sum = k == 0 ? F::zero() : F(left(i, 0) * right(i, 0));
    for (; k < length(i); k += 2) {
      const auto [first, second] =
          together(left(i, k) * right(i, k), left(i, k + 1) * right(i, k + 1));
      sum += first + second;
    }
    result(i) = sum;
  }
}

/// Multiplies `count` forms of one degree, whose coefficients lie one after another in `forms`,
/// by a product tree. The result begins at forms[0]. Each coefficient is one sum of products, which
/// at these sizes beats Karatsuba's method: that would reduce more often.
template <Field F>
ISOSIMD_NOINLINE void multiply_forms(F* forms, std::size_t count, std::size_t degree, F* scratch) {
  if (count == 1) return;
  const std::size_t half = count / 2;
  F* const second = forms + half * (degree + 1);
  multiply_forms(forms, half, degree, scratch);
  multiply_forms(second, count - half, degree, scratch);

  const std::size_t first_degree = half * degree;
  const std::size_t second_degree = (count - half) * degree;
  const auto lowest = [&](std::size_t i) { return i - std::min(i, second_degree); };
  sums_of_products<F>(
      count * degree + 1, [&](std::size_t i) -> F& { return scratch[i]; },
      [&](std::size_t i) { return std::min(i, first_degree) - lowest(i) + 1; },
      [&](std::size_t i, std::size_t k) -> const F& { return forms[lowest(i) + k]; },
      [&](std::size_t i, std::size_t k) -> const F& { return second[i - lowest(i) - k]; });
  std::copy_n(scratch, count * degree + 1, forms);
}

/// monomials[m * count + i] = u[i]^(degree - m) * v[i]^m, for m up to `degree` and i below `count`,
/// given u and v as the monomials of degree one. The degree grows by doubling and adding one.
template <Field F>
ISOSIMD_NOINLINE void raise_monomials(F* monomials, std::size_t count, std::size_t degree,
                                      F* linear) {
  std::copy_n(monomials, 2 * count, linear);
  std::size_t reached = 1;
  // From the top down, so that each result replaces a monomial that no later product needs.
  const auto grow = [&](const F* factor, std::size_t added, auto share) {
    const std::size_t size = (reached + added + 1) * count;
    const auto part = [&](std::size_t k) { return share((size - 1 - k) / count) * count; };
    products<F>(
        size, [&](std::size_t k) -> F& { return monomials[size - 1 - k]; },
        [&](std::size_t k) -> const F& { return monomials[size - 1 - k - part(k)]; },
        [&](std::size_t k) -> const F& { return factor[part(k) + (size - 1 - k) % count]; });
    reached += added;
  };
  for (int bit = bit_length_vartime(degree) - 2; bit >= 0; --bit) {
    grow(monomials, reached, [](std::size_t m) { return m / 2; });
    if ((degree >> bit & 1) != 0)
      grow(linear, 1, [&](std::size_t m) { return m > reached ? std::size_t{1} : 0; });
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
