/// \file
/// The one engine behind `together`: independent sums of products, at once where a kernel can.
#pragma once

#include <isosimd/detail/expression/evaluate.hpp>

#include <algorithm>
#include <cstddef>
#include <tuple>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The shape that covers each of several sums of products. Missing terms will be zero.
template <class... E>
constexpr auto common_shape() {
  Factors<std::max({Terms<E>::template shape<false>().terms...})> common;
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

/// These expressions fit one run of the kernel K.
template <class K, class... E>
concept RunAtOnce = RunsTogether<K> && sizeof...(E) <= K::ways && (SumOfProducts<E> && ...) &&
                    K::runs(common_shape<E...>());

/// *results[i] = expression i. A result may be an operand of its own expression or an earlier one,
/// and of any if they run at once.
template <class K, class... E>
void evaluate_in_order(typename K::Element* const* results, const E&... expressions) {
  constexpr std::size_t count = sizeof...(E);
  constexpr std::size_t ways = ways_of<K>();
  if constexpr (RunAtOnce<K, E...>) {
    constexpr auto shape = common_shape<E...>();
    typename K::Element computed[count][2 * shape.terms];
    PendingSum<typename K::Element, shape.terms> sums[count];
    for (std::size_t i = 0; i < count; ++i) {
      sums[i].result = results[i];
      if constexpr (shape.terms > 1) {
        for (auto& factor : sums[i].factors) factor = &zero_element<K>;
      }
    }
    std::size_t i = 0;
    ((Terms<E>::template gather<false>(expressions, sums[i].factors, computed[i]), ++i), ...);
    K::template run<shape, count>(sums);
  } else if constexpr (ways > 1 && count > ways) {
    const std::tuple<const E&...> all(expressions...);
    unrolled<0, (count + ways - 1) / ways>([&]<int Run>() {
      constexpr std::size_t first = Run * ways;
      [&]<std::size_t... I>(std::index_sequence<I...>) {
        evaluate_in_order<K>(results + first, std::get<first + I>(all)...);
      }(std::make_index_sequence<std::min(ways, count - first)>{});
    });
  } else {
    (evaluate_reduced(**results++, expressions), ...);
  }
}

/// Whether these limbs are an operand of e. Addresses are public.
template <class E>
bool reads(const E& e, const void* limbs) {
  if constexpr (Value<E>) {
    return &Access::limbs(e) == limbs;
  } else if constexpr (requires { e.operand; }) {
    return reads(e.operand, limbs);
  } else {
    return reads(e.left, limbs) || reads(e.right, limbs);
  }
}

/// As `evaluate_in_order`, but every expression sees the results' old values. One that a later
/// expression reads waits in a spare element.
template <class K, class... E>
void evaluate_simultaneously(typename K::Element* const* results, const E&... expressions) {
  constexpr std::size_t count = sizeof...(E);
  if constexpr (count == 1 || RunAtOnce<K, E...>) {
    evaluate_in_order<K>(results, expressions...);
  } else {
    typename K::Element spare[count - 1];
    typename K::Element* targets[count];
    targets[count - 1] = results[count - 1];
    for (std::size_t i = 0; i + 1 < count; ++i) {
      std::size_t position = 0;
      targets[i] =
          ((position++ > i && reads(expressions, results[i])) || ...) ? &spare[i] : results[i];
    }
    evaluate_in_order<K>(targets, expressions...);
    for (std::size_t i = 0; i + 1 < count; ++i) {
      if (targets[i] != results[i]) *results[i] = spare[i];
    }
  }
}

/// result(i) = the sum of left(i, k) * right(i, k) over k < length(i), for each i < count: as
/// `together`, for a number of sums that is known only at run time. The callables return references
/// to elements of the prime field F. Lengths are at least one. A result may be a factor of its own
/// or an earlier sum.
template <class F, class Destination, class Length, class Left, class Right>
void sums_of_products(std::size_t count, Destination result, Length length, Left left,
                      Right right) {
  using K = KernelOf<F>;
  for (std::size_t first = 0; first < count; first += F::ways) {
    if constexpr (BorrowsLanes<K>) {
      K::run_sums(
          std::min(F::ways, count - first),
          [&](std::size_t i) -> auto& { return Access::limbs(result(first + i)); },
          [&](std::size_t i) { return length(first + i); },
          [&](std::size_t i, std::size_t k) -> auto& { return Access::limbs(left(first + i, k)); },
          [&](std::size_t i, std::size_t k) -> auto& {
            return Access::limbs(right(first + i, k));
          });
    } else {
      sum_reduced_products<K>(
          Access::limbs(result(first)), length(first),
          [&](std::size_t k) -> auto& { return Access::limbs(left(first, k)); },
          [&](std::size_t k) -> auto& { return Access::limbs(right(first, k)); });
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

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
