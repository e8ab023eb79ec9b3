/// \file
/// Implements `together`: independent sums of products run at once if the backend can do that, and
/// in turn otherwise.
#pragma once

#include <isosimd/field/detail/expression/evaluate.hpp>

#include <algorithm>
#include <cstddef>
#include <tuple>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Bounds that hold for the factors of all these sums of products. Shorter sums are padded with
/// zeros.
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

/// Whether the backend K can compute all these expressions at once.
template <class K, class... E>
concept RunAtOnce = RunsTogether<K> && sizeof...(E) <= K::ways && (SumOfProducts<E> && ...) &&
                    K::runs(common_shape<E...>());

/// *results[i] = expression i. Result i may be an operand of expressions 0 to i, or of any
/// expression if they `RunAtOnce`.
template <class K, class... E>
ISOSIMD_INLINE inline void evaluate_in_order(typename K::Element* const* results,
                                             const E&... expressions) {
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

/// Whether these limbs are an operand of e. It compares addresses, which are public.
template <class E>
ISOSIMD_INLINE inline bool reads(const E& e, const void* limbs) {
  if constexpr (Value<E>) {
    return &Access::limbs(e) == limbs;
  } else if constexpr (requires { e.operand; }) {
    return reads(e.operand, limbs);
  } else if constexpr (Node<E>) {
    return reads(e.left, limbs) || reads(e.right, limbs);
  } else {
    return false;  // An integer.
  }
}

/// Like `evaluate_in_order`, but any result may be an operand of any expression. A result that a
/// later expression reads is computed into a temporary, and copied at the end.
template <class K, class... E>
ISOSIMD_INLINE inline void evaluate_simultaneously(typename K::Element* const* results,
                                                   const E&... expressions) {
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
      if (targets[i] != results[i]) copy_limbs(*results[i], *targets[i]);
    }
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
