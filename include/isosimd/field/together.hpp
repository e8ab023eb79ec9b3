/// \file
/// Independent products. A batch layout runs them in turn; `SideBySide` runs them at once.
#pragma once

#include <isosimd/field/detail/expression/together.hpp>
#include <isosimd/field/expression.hpp>
#include <isosimd/field/prime.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <tuple>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {

/// Evaluates independent products, or sums of products, into an array of field elements:
/// `const auto [x, z] = together(a * b, square(c - d));`
template <Expression First, ExpressionOf<detail::FieldOf<First>>... Rest>
auto together(First&& first, Rest&&... rest) {
  using F = detail::FieldOf<First>;
  std::array<F, 1 + sizeof...(Rest)> values{F(detail::Unset{}),
                                            (static_cast<void>(rest), F(detail::Unset{}))...};
  detail::ElementOf<F>* results[1 + sizeof...(Rest)];
  for (std::size_t i = 0; i < values.size(); ++i) results[i] = &detail::Access::limbs(values[i]);
  detail::evaluate_in_order<detail::BackendOf<F>>(results, first, rest...);
  return values;
}

/// Like `together`, but returns an aggregate of field elements, such as a point.
template <class Aggregate, Expression First, ExpressionOf<detail::FieldOf<First>>... Rest>
Aggregate together_as(First&& first, Rest&&... rest) {
  if constexpr (detail::FieldOf<First>::ways == 1) {  // In place, which spares the copies.
    return {std::forward<First>(first), std::forward<Rest>(rest)...};
  } else {
    const auto values = together(std::forward<First>(first), std::forward<Rest>(rest)...);
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return Aggregate{values[I]...};
    }(std::make_index_sequence<1 + sizeof...(Rest)>{});
  }
}

/// Like `together`, but assigns to a `std::tie(...)` of field elements. These may be operands too:
/// every expression sees their old values, in every layout.
template <Field First, Field... Rest, Expression... E>
  requires(1 + sizeof...(Rest) == sizeof...(E))
void assign_together(std::tuple<First&, Rest&...> results, E&&... expressions) {
  if constexpr ((std::same_as<First, Rest> && ...) && (ExpressionOf<E, First> && ...)) {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      detail::ElementOf<First>* const limbs[]{&detail::Access::limbs(std::get<I>(results))...};
      detail::evaluate_simultaneously<detail::BackendOf<First>>(limbs, expressions...);
    }(std::index_sequence_for<E...>{});
  } else {
    results = std::tuple<First, Rest...>(detail::FieldOf<E>(std::forward<E>(expressions))...);
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET
