/// \file
/// Discrete logarithms among the roots of unity in which pairings take their values.
#pragma once

#include <isosimd/curve/detail/order_argument.hpp>
#include <isosimd/curve/detail/other_calls.hpp>
#include <isosimd/curve/detail/smooth_logarithms.hpp>
#include <isosimd/curve/integers.hpp>

#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET {

/// The k below n with base^k = value, for any `Order` n. Not `valid` unless the base has order
/// exactly n and the value is a power of it. Constant time. A factor l^e has e digits, each of
/// which costs l products and comparisons, plus O(log e) products.
template <detail::ElementExpression E, Field F = detail::FieldOf<E>>
[[nodiscard]] Masked<Integers<F>> discrete_log(const std::type_identity_t<F>& value, const E& base,
                                               const detail::AnyOrder<F>& order) {
  if (!order.divides(detail::unit_count<F>())) return {};
  return detail::SmoothLogarithms<F>(detail::element_of<F>(base), order.factors()).of(value);
}

/// The same for the order L^exponent. Constant time.
template <unsigned L, detail::ElementExpression E, Field F = detail::FieldOf<E>>
[[nodiscard]] Masked<Integers<F>> discrete_log(const std::type_identity_t<F>& value, const E& base,
                                               detail::Count exponent) {
  return discrete_log(value, base, detail::power_order<L, F>(exponent));
}

/// \cond
ISOSIMD_REFUSE_OTHER_CALLS(
    discrete_log,
    "write discrete_log(value, base, order) for elements of one field; for points, write "
    "coordinates(r, p, q, curve, order)");
/// \endcond

}  // namespace isosimd::inline ISOSIMD_TARGET
