/// \file
/// From projective values to affine ones: the j-invariant, and many inverses for the price of one.
#pragma once

#include <isosimd/core/secret.hpp>
#include <isosimd/curve/montgomery/point.hpp>
#include <isosimd/detail/core/workspace.hpp>

#include <cstddef>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET {

/// Replaces each value with its inverse, by one inversion and 3(n - 1) products (Montgomery, 1987).
/// A zero stays zero, and disturbs no other value. Constant time.
template <Field F, std::size_t N>
ISOSIMD_NOINLINE void invert_all(std::span<F, N> values) {
  if (values.empty()) return;
  detail::SecretVector<typename F::Mask> zeros(values.size());
  detail::SecretVector<F> products(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    zeros[i] = is_zero(values[i]);
    conditional_assign(zeros[i], values[i], F::one());
    products[i] = i == 0 ? values[0] : F(products[i - 1] * values[i]);
  }
  F& rest = products.back() = inverse(products.back());
  for (std::size_t i = values.size() - 1; i > 0; --i) {
    const auto [own, earlier] = together(rest * products[i - 1], rest * values[i]);
    values[i] = own;
    rest = earlier;
  }
  values[0] = rest;
  for (std::size_t i = 0; i < values.size(); ++i)
    conditional_assign(zeros[i], values[i], F::zero());
}

namespace detail {

/// j = 256 (a^2 - 3)^3 / (a^2 - 4), as a numerator x and a denominator z.
template <Field F>
ISOSIMD_NOINLINE Point<F> projective_j_invariant(const Curve<F>& e) {
  // With t = a24 / c24, a^2 - 4 is 16t(t - 1), and j = 16 (16t(t - 1) + 1)^3 / (t(t - 1)).
  const auto sixteen_times = [](F& x) {
    for (int i = 0; i < 4; ++i) x += x;
  };
  auto [t, cc] = together(e.a24 * (e.a24 - e.c24), e.c24 * e.c24);
  Point<F> j{t, t * square(cc)};
  sixteen_times(j.x);
  j.x += cc;
  j.x *= square(j.x);
  sixteen_times(j.x);
  return j;
}

}  // namespace detail

/// The j-invariant, which is 0 for a singular curve. Constant time. Costs an inversion.
template <Field F>
F j_invariant(const Curve<F>& e) {
  const Point<F> j = detail::projective_j_invariant(e);
  return j.x * inverse(j.z);
}

}  // namespace isosimd::inline ISOSIMD_TARGET
