/// \file
/// Picks the least of several Montgomery coefficients, in constant time.
#pragma once

#include <isosimd/curve/detail/masked.hpp>
#include <isosimd/curve/point.hpp>
#include <isosimd/field/fp2_functions.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// `least` becomes a in the lanes of `is_model` where a is smaller, or where `least` is not yet
/// valid. Returns those lanes.
template <Field F>
typename F::Mask keep_least(Masked<F>& least, const F& a, const typename F::Mask& is_model) {
  const auto is_kept = is_model & (~least.valid | is_less(a, least.value));
  conditional_assign(is_kept, least.value, a);
  least.valid = least.valid | is_model;
  return is_kept;
}

template <Field F>
void keep_least_root(Masked<F>& least, const F& a_squared, const typename F::Mask& exists) {
  const F a = sqrt(a_squared);
  for (const F& root : {a, F(-a)}) keep_least(least, root, exists & equal(F(square(a)), a_squared));
}

/// Also considers the models for the two other values of a^2. With u = a^2 - 3, their values of u
/// are u (-1 +- sqrt(a^2 / (a^2 - 4))) / 2.
template <Field F>
ISOSIMD_NOINLINE void keep_least_of_others(Masked<F>& least, const F& a_squared) {
  const F three = F::from_integer(3);
  const F ratio = a_squared * inverse(a_squared - three - F::one());
  const F root = sqrt(ratio);
  const F half_u = (a_squared - three) * F::template power_of_two<-1>();
  const F offset = half_u * root;
  const auto exist = equal(F(square(root)), ratio);
  keep_least_root<F>(least, three - half_u + offset, exist);
  keep_least_root<F>(least, three - half_u - offset, exist);
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
