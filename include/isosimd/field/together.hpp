/// \file
/// Independent products. A batch layout runs them in turn; `SideBySide` runs them at once.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <isosimd/field/evaluate.hpp>
#include <isosimd/field/kernel/side_by_side.hpp>
#include <tuple>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {
namespace detail {

/// The shape that covers each of several sums of products. Missing terms will be zero.
template <class... E>
constexpr auto common_shape() {
  constexpr std::size_t terms = std::max({Terms<E>::template shape<false>().terms...});
  Factors<terms> common;
  common.squares.fill(true);
  const auto cover = [&](const auto& shape) {
    for (std::size_t i = 0; i < 2 * shape.terms; ++i) {
      common.bounds[i] = covering(common.bounds[i], shape.bounds[i]);
      common.squares[i] = common.squares[i] && shape.squares[i];
    }
  };
  (cover(Terms<E>::template shape<false>()), ...);
  return common;
}

template <class K, class... E>
concept RunSideBySide =
    BorrowsLanes<K> && (SumOfProducts<E> && ...) && common_shape<E...>().plan(K::limits).feasible;

/// Points to where each way's result goes. Ways without work go to a spare element.
template <class K>
struct Destinations {
  typename K::Element spare;
  std::array<typename K::Element*, K::ways> elements;

  template <class Destination>
  Destinations(std::size_t count, Destination destination) {
    for (std::size_t way = 0; way < K::ways; ++way) {
      elements[way] = way < count ? &Access::limbs(destination(way)) : &spare;
    }
  }
};

/// Packs factor i of each way into one element of the host, and sums the products there.
template <class K, Factors Shape>
ISOSIMD_NOINLINE void sum_packed_products(
    const std::array<typename K::Element*, K::ways>& results,
    const typename K::Element* const (&factors)[K::ways][2 * Shape.terms]) {
  using Packed = typename K::HostKernel::Element;
  Packed packed[2 * Shape.terms];
  std::array<const Packed*, 2 * Shape.terms> pointers;
  for (std::size_t i = 0; i < pointers.size(); ++i) {
    pointers[i] = &packed[i];
    if (i % 2 == 1 && Shape.squares[i]) continue;
    std::array<const typename K::Element*, K::ways> column;
    for (std::size_t way = 0; way < K::ways; ++way) column[way] = factors[way][i];
    K::pack(packed[i], column);
  }
  sum_products<typename K::HostKernel, Shape>(packed[0], pointers);
  K::unpack(results, packed[0]);
}

/// results[i] = expression i, for at most `ways` expressions.
template <class F, class... E>
void evaluate_at_once(F* results, const E&... expressions) {
  using K = KernelOf<F>;
  if constexpr (RunSideBySide<K, E...>) {
    constexpr auto shape = common_shape<E...>();
    typename K::Element computed[sizeof...(E)][2 * shape.terms];
    const typename K::Element* factors[K::ways][2 * shape.terms];
    for (auto& way : factors) std::ranges::fill(way, &zero_element<K>);
    std::size_t way = 0;
    ((Terms<E>::template gather<false>(expressions, factors[way], computed[way]), ++way), ...);
    const Destinations<K> destinations(sizeof...(E),
                                       [&](std::size_t i) -> F& { return results[i]; });
    sum_packed_products<K, shape>(destinations.elements, factors);
  } else {
    (evaluate_reduced(Access::limbs(*results++), expressions), ...);
  }
}

/// How `together` works in the field F. Extension fields specialise it.
template <class F>
struct JointEvaluation {
  template <class... E>
  static std::array<F, sizeof...(E)> of(const E&... expressions) {
    constexpr std::size_t count = sizeof...(E);
    std::array<F, count> results{(static_cast<void>(expressions), F(Unset{}))...};
    if constexpr (F::ways == 1 || count <= F::ways) {
      evaluate_at_once(results.data(), expressions...);
    } else {
      const std::tuple<const E&...> all(expressions...);
      unrolled<0, (count + F::ways - 1) / F::ways>([&]<int Run>() {
        constexpr std::size_t first = Run * F::ways;
        [&]<std::size_t... I>(std::index_sequence<I...>) {
          evaluate_at_once(&results[first], std::get<first + I>(all)...);
        }(std::make_index_sequence<std::min(F::ways, count - first)>{});
      });
    }
    return results;
  }
};

/// result(i) = the sum of left(i, k) * right(i, k) over k < length(i), for each i < count: as
/// `together`, for a number of sums that is known only at run time. The callables return references
/// to field elements. Lengths are at least one. A result may be a factor of its own or an earlier
/// sum.
template <class F, class Destination, class Length, class Left, class Right>
void sums_of_products(std::size_t count, Destination result, Length length, Left left,
                      Right right) {
  using K = KernelOf<F>;
  if constexpr (BorrowsLanes<K>) {
    using Packed = typename K::HostKernel::Element;
    for (std::size_t first = 0; first < count; first += K::ways) {
      const std::size_t busy = std::min(K::ways, count - first);
      std::array<std::size_t, K::ways> lengths{};
      for (std::size_t way = 0; way < busy; ++way) lengths[way] = length(first + way);
      const auto packing = [&](Packed& packed, auto& factor) {
        return [&](std::size_t k) -> const Packed& {
          std::array<const typename K::Element*, K::ways> column;
          for (std::size_t way = 0; way < K::ways; ++way) {
            column[way] =
                k < lengths[way] ? &Access::limbs(factor(first + way, k)) : &zero_element<K>;
          }
          K::pack(packed, column);
          return packed;
        };
      };
      Packed x;
      Packed y;
      sum_reduced_products<typename K::HostKernel>(x, std::ranges::max(lengths), packing(x, left),
                                                   packing(y, right));
      K::unpack(
          Destinations<K>(busy, [&](std::size_t i) -> F& { return result(first + i); }).elements,
          x);
    }
  } else {
    for (std::size_t i = 0; i < count; ++i) {
      sum_reduced_products<K>(
          Access::limbs(result(i)), length(i),
          [&](std::size_t k) -> const auto& { return Access::limbs(left(i, k)); },
          [&](std::size_t k) -> const auto& { return Access::limbs(right(i, k)); });
    }
  }
}

/// result(i) = left(i) * right(i), for each i < count.
template <class F, class Destination, class Left, class Right>
void products(std::size_t count, Destination result, Left left, Right right) {
  sums_of_products<F>(
      count, result, [](std::size_t) { return std::size_t{1}; },
      [&](std::size_t i, std::size_t) -> const F& { return left(i); },
      [&](std::size_t i, std::size_t) -> const F& { return right(i); });
}

}  // namespace detail

/// Evaluates independent products, or sums of products, into an array of field elements:
/// `const auto [x, z] = together(a * b, square(c - d));`
template <Expression First, ExpressionOf<detail::FieldOf<First>>... Rest>
auto together(First&& first, Rest&&... rest) {
  return detail::JointEvaluation<detail::FieldOf<First>>::of(first, rest...);
}

/// As `together`, into an aggregate of field elements such as a point.
template <class Aggregate, Expression First, ExpressionOf<detail::FieldOf<First>>... Rest>
Aggregate together_as(First&& first, Rest&&... rest) {
  if constexpr (detail::FieldOf<First>::ways == 1) {
    return {std::forward<First>(first), std::forward<Rest>(rest)...};
  } else {
    return std::apply([](const auto&... values) { return Aggregate{values...}; },
                      together(std::forward<First>(first), std::forward<Rest>(rest)...));
  }
}

/// As `together`, into `std::tie(...)` of field elements. Each may be an operand of its own
/// expression or an earlier one.
template <Field... F, Expression... E>
  requires(sizeof...(F) == sizeof...(E))
void assign_together(std::tuple<F&...> results, E&&... expressions) {
  std::apply(
      [&](F&... result) {
        if constexpr (((F::ways == 1) && ...)) {
          ((result = std::forward<E>(expressions)), ...);
        } else {
          std::apply([&](const auto&... values) { ((result = values), ...); },
                     together(std::forward<E>(expressions)...));
        }
      },
      results);
}

}  // namespace isosimd::inline ISOSIMD_TARGET
