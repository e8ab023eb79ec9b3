/// \file
/// Named sums that stay unreduced.
#pragma once

#include <isosimd/field/evaluate.hpp>
#include <type_traits>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {
namespace detail {

/// A value of the field F whose limbs have the bound B.
template <class F, Bound B>
class Unreduced : public Operand {
  friend Access;
  static constexpr Bound bound = B;

 public:
  using Field = F;

  explicit Unreduced(Unset) {}

  template <class E>
    requires(bound_of<E>() == B)
  Unreduced(std::in_place_t, const E& e) {
    const auto& limbs = evaluated(e, limbs_);
    if constexpr (Value<E>) limbs_ = limbs;
  }

 private:
  ElementOf<F> limbs_;
};

template <class Plus, class Minus>
struct SumAndDifference {
  Plus sum;
  Minus difference;
};

}  // namespace detail

/// Computes an expression into a value that can be named and used many times, without the
/// reduction that conversion to the field would add. Its type carries its bound.
template <Expression E>
auto lazy(E&& expression) {
  return detail::Unreduced<detail::FieldOf<E>, detail::bound_of<std::remove_cvref_t<E>>()>(
      std::in_place, expression);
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
