/// \file
/// What the functions on points that know their curve have in common.
#pragma once

#include <isosimd/curve/curve_point.hpp>
#include <isosimd/curve/detail/order_argument.hpp>

#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <Field F, unsigned... L>
using OrderOrExponent = std::conditional_t<sizeof...(L) == 0, OrderArgument<F>, Count>;

/// The coefficient of the points' curve. Where they disagree, it is that of a singular curve.
template <Field F, class... Others>
F shared_coefficient(const CurvePoint<F>& p, const Others&... others) {
  const auto agree = (equal(p.coefficient(), others.coefficient()) & ...);
  return select(agree, p.coefficient(), F::one() + F::one());
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
