/// \file
/// Named sums that stay unreduced.
#pragma once

#include <isosimd/detail/expression/packed.hpp>
#include <isosimd/detail/expression/unreduced.hpp>
#include <isosimd/field/expression.hpp>

#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {

/// Computes an expression into a value that can be named and used many times, without the
/// reduction that conversion to the field would add. Its type carries its bound.
template <Expression E>
auto lazy(E&& expression) {
  if constexpr (detail::OfHalves<E>) {
    return detail::Deferred<E>{{}, expression};
  } else {
    return detail::unreduced<detail::CarriesFactors<detail::KernelOf<E>>>(expression);
  }
}

/// x + y and x - y, both lazy: `const auto [sum, difference] = add_sub(x, y);`
template <Expression X, ExpressionOf<detail::FieldOf<X>> Y>
auto add_sub(X&& x, Y&& y) {
  if constexpr (detail::Node<X>) {
    return add_sub(lazy(std::forward<X>(x)), std::forward<Y>(y));
  } else if constexpr (detail::Node<Y>) {
    return add_sub(x, lazy(std::forward<Y>(y)));
  } else {
    return detail::SumAndDifference<decltype(lazy(x + y)), decltype(lazy(x - y))>{lazy(x + y),
                                                                                  lazy(x - y)};
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET
