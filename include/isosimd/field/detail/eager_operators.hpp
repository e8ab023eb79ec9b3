/// \file
/// The operators that build no node, but compute at once: `/`, `==`, `!=` and compound assignments.
#pragma once

#include <isosimd/field/detail/expression/multiple.hpp>
#include <isosimd/field/detail/reciprocal.hpp>

#include <concepts>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// An expression whose value lies in the field of E: one over that field, or over its base field.
template <class T, class E>
concept OperandFor = ElementExpression<E> && (UsableIn<T, FieldOf<E>> || InBaseOf<T, E>);

template <class L, class R>
concept Combinable = OperandFor<L, R> || OperandFor<R, L>;

/// An `Fp` or `Fp2` that is not const.
template <class F>
concept MutableElement = ElementExpression<F> && std::same_as<F, FieldOf<F>>;

namespace eager {

template <class L, Combinable<L> R>
[[nodiscard]] auto operator/(L&& x, R&& y) {
  using F = std::conditional_t<HasBase<FieldOf<L>>, FieldOf<L>, FieldOf<R>>;
  return F(static_cast<L&&>(x) * inverse(static_cast<R&&>(y)));
}

template <ElementExpression E>
[[nodiscard]] FieldOf<E> operator/(E&& x, IntegerOperand n) {
  return static_cast<E&&>(x) * reciprocal<PrimeFieldOf<E>>(n);
}

template <ElementExpression E>
[[nodiscard]] FieldOf<E> operator/(IntegerOperand n, E&& x) {
  return n * inverse(static_cast<E&&>(x));
}

template <class L, Combinable<L> R>
[[nodiscard]] auto operator==(L&& x, R&& y) {
  return is_zero(static_cast<L&&>(x) - static_cast<R&&>(y));
}

template <ElementExpression E>
[[nodiscard]] auto operator==(E&& x, IntegerOperand n) {
  return is_zero(static_cast<E&&>(x) - n);
}

template <ElementExpression E>
[[nodiscard]] auto operator==(IntegerOperand n, E&& x) {
  return is_zero(static_cast<E&&>(x) - n);
}

// C++ derives != from == only if that returns a bool.

template <class L, Combinable<L> R>
[[nodiscard]] auto operator!=(L&& x, R&& y) {
  return ~is_zero(static_cast<L&&>(x) - static_cast<R&&>(y));
}

template <ElementExpression E>
[[nodiscard]] auto operator!=(E&& x, IntegerOperand n) {
  return ~is_zero(static_cast<E&&>(x) - n);
}

template <ElementExpression E>
[[nodiscard]] auto operator!=(IntegerOperand n, E&& x) {
  return ~is_zero(static_cast<E&&>(x) - n);
}

#define ISOSIMD_COMPOUND_ASSIGNMENT(name, op)  \
  template <MutableElement F, OperandFor<F> E> \
  F& name(F& x, E&& y) {                       \
    return x = x op static_cast<E&&>(y);       \
  }                                            \
  template <MutableElement F>                  \
  F& name(F& x, IntegerOperand n) {            \
    return x = x op n;                         \
  }

ISOSIMD_COMPOUND_ASSIGNMENT(operator+=, +)
ISOSIMD_COMPOUND_ASSIGNMENT(operator-=, -)
ISOSIMD_COMPOUND_ASSIGNMENT(operator*=, *)
ISOSIMD_COMPOUND_ASSIGNMENT(operator/=, /)

#undef ISOSIMD_COMPOUND_ASSIGNMENT

}  // namespace eager

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
