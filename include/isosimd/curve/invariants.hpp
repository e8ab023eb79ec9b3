/// \file
/// The j-invariant, and simultaneous inversion.
#pragma once

#include <isosimd/core/detail/workspace.hpp>
#include <isosimd/core/secret.hpp>
#include <isosimd/curve/detail/j_invariant.hpp>
#include <isosimd/curve/point.hpp>

#include <cstddef>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET {

/// Replaces each value with its inverse, by one inversion and 3(n - 1) products (Montgomery, 1987).
/// A zero stays zero, and disturbs no other value. Constant time.
template <Field F, std::size_t N>
ISOSIMD_NOINLINE void invert_all(std::span<F, N> values) {
  using namespace borrowing;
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

/// The j-invariant, which is 0 for a singular curve. Constant time. Costs an inversion.
template <detail::AnyCurve C, Field F = detail::CurveField<C>>
F j_invariant(const C& curve) {
  using namespace borrowing;
  const Point<F> j = detail::projective_j_invariant(detail::curve_of(curve));
  return j.x * inverse(j.z);
}

}  // namespace isosimd::inline ISOSIMD_TARGET
