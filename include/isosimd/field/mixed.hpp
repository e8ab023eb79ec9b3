/// \file
/// A sum in some lanes and a difference in the others, as one expression.
#pragma once

#include <isosimd/detail/expression/evaluate.hpp>
#include <isosimd/field/expression.hpp>
#include <isosimd/simd/mask.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {
namespace detail {

template <class Left, class Right>
struct [[nodiscard]] MixedSum {
  using Field = FieldOf<Left>;
  static constexpr bool is_value = false;
  Left left;
  Right right;
};

/// A difference has the larger bound, so its plan serves the sum too.
template <class L, class R>
struct Evaluation<MixedSum<L, R>> {
  using K = KernelOf<L>;
  using Plan = Evaluation<Sum<L, R, true>>;
  static constexpr Bound bound = Plan::bound;
  static constexpr Bound right_bound = Plan::right_bound(Plan::shrinks_right);
  static_assert(K::negated(right_bound).weight >= right_bound.weight &&
                K::negated(right_bound).magnitude >= right_bound.magnitude);

  static void run(typename K::Element& result, const MixedSum<L, R>& e) {
    typename K::Element left_scratch;
    typename K::Element right_scratch;
    const auto& left = evaluated_within<Plan::shrinks_left>(e.left, left_scratch);
    const auto& right = evaluated_within<Plan::shrinks_right>(e.right, right_scratch);
    if constexpr (MixesSums<K>) {
      K::template add_subtract<right_bound>(result, left, right);
    } else {
      typename K::Element difference;
      K::template subtract<right_bound>(difference, left, right);
      K::add(result, left, right);
      const auto odd = [](std::size_t lane) { return 0 - std::uint64_t{lane % 2}; };
      K::select(result, Mask<K::lanes>::from_words(odd), difference, result);
    }
  }
};

}  // namespace detail

/// x + y in the even lanes and x - y in the odd ones, as lazy as any other sum
/// (Cheng et al., Batching CSIDH, section 5.1). Layouts that spread an element over lanes do it in
/// one pass.
template <Expression X, ExpressionOf<detail::FieldOf<X>> Y>
detail::MixedSum<detail::Held<X>, detail::Held<Y>> mixed_add_sub(X&& x, Y&& y) {
  return {std::forward<X>(x), std::forward<Y>(y)};
}

}  // namespace isosimd::inline ISOSIMD_TARGET
