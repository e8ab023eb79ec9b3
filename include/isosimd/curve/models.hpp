/// \file
/// One Montgomery model for each j-invariant. A curve has up to six: a and -a, for each of three
/// values of a^2.
#pragma once

#include <isosimd/curve/montgomery/point.hpp>
#include <isosimd/detail/curve/cubic_root.hpp>

#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET {
namespace detail {

/// The lanes in which x's bytes are less than y's, as little-endian integers.
template <Field F>
ISOSIMD_NOINLINE typename F::Mask precedes(const F& x, const F& y) {
  constexpr std::size_t size = Natural<F>{}.size();
  const auto left = x.to_bytes();
  const auto right = y.to_bytes();
  return F::Mask::from_words([&](std::size_t lane) {
    return words_less_mask(words_from_bytes<size>(left[lane]), words_from_bytes<size>(right[lane]));
  });
}

/// `least` takes a or -a, in the lanes of `is_model` where that comes first.
template <Field F>
void keep_least(Masked<F>& least, const F& a, const typename F::Mask& is_model) {
  for (const F& candidate : {a, F(-a)}) {
    conditional_assign(is_model & (~least.valid | precedes(candidate, least.value)), least.value,
                       candidate);
    least.valid = least.valid | is_model;
  }
}

template <Field F>
void keep_least_root(Masked<F>& least, const F& a_squared, const typename F::Mask& exists) {
  const F a = sqrt(a_squared);
  keep_least(least, a, exists & equal(F(square(a)), a_squared));
}

/// Offers the models for the two other values of a^2. With u = a^2 - 3, they have
/// u (-1 +- sqrt(a^2 / (a^2 - 4))) / 2 in its place.
template <Field F>
ISOSIMD_NOINLINE void keep_least_of_others(Masked<F>& least, const F& a_squared) {
  const F three = F::from_integer(3);
  const F ratio = a_squared * inverse(a_squared - three - F::one());
  const F root = sqrt(ratio);
  const F half_u = (a_squared - three) * F::template power_of_two<-1>();
  const F spread = half_u * root;
  const auto exist = equal(F(square(root)), ratio);
  keep_least_root<F>(least, three - half_u + spread, exist);
  keep_least_root<F>(least, three - half_u - spread, exist);
}

}  // namespace detail

/// The canonical model of y^2 = x^3 + a x^2 + x: of all coefficients in the field with the same
/// j-invariant, the one whose bytes are the least little-endian integer. It may be a twist's.
/// Not `valid` for a singular curve. Constant time. Costs three square roots and an inversion.
template <Field F>
[[nodiscard]] Masked<F> canonical_coefficient(const F& a) {
  Masked<F> least{};
  detail::keep_least(least, a, F::Mask::all());
  detail::keep_least_of_others<F>(least, square(a));
  return detail::masked(least.value, ~is_singular(Curve<F>::from_coefficient(a)));
}

/// The `canonical_coefficient` of the curves with this j-invariant. Not `valid` where the field has
/// no Montgomery model for it. Its time depends on j.
template <Field F>
[[nodiscard]] Masked<F> coefficient_from_j_vartime(const F& j) {
  // j = 256 u^3 / (u - 1), with u = a^2 - 3. The cubic has a multiple root only for 0 and 1728.
  const F three = F::from_integer(3);
  const auto is_1728 = equal(j, F::from_integer(1728));
  const auto is_special = is_zero(j) | is_1728;
  const auto u = detail::CubicRoots<F>(j * F::template power_of_two<-8>()).any_vartime(~is_special);
  const F a_squared = select(is_1728, F::zero(), u.value + three);

  Masked<F> least{};
  detail::keep_least_root(least, a_squared, F::Mask::all());
  detail::keep_least_of_others(least, a_squared);
  return detail::masked(least.value, least.valid & (u.valid | is_special));
}

}  // namespace isosimd::inline ISOSIMD_TARGET
