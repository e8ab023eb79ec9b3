/// \file
/// Lazy reduction for sums that are used more than once.
#pragma once

#include <isosimd/field/detail/expression/unreduced.hpp>
#include <isosimd/field/expression.hpp>

#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {

/// Computes an expression into a value that can be named and used many times, without the
/// reduction that conversion to the field would add. Its type carries its bound.
template <Expression E>
auto lazy(E&& expression) {
  return detail::unreduced<detail::CarriesFactors<detail::BackendOf<E>>>(expression);
}

/// x + y and x - y, both lazy: `const auto [sum, difference] = add_sub(x, y);`
template <Expression X, ExpressionOf<detail::FieldOf<X>> Y>
auto add_sub(X&& x, Y&& y) {
  using namespace borrowing;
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
