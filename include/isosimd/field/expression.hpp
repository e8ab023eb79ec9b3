/// \file
/// Expression nodes and the operators that build them. Nothing is computed here.
#pragma once

#include <concepts>
#include <isosimd/core/config.hpp>
#include <type_traits>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {
namespace detail {

template <class T>
using FieldOf = typename std::remove_cvref_t<T>::Field;

/// Holds limbs: a field element, or an unreduced value.
template <class T>
concept Value = std::remove_cvref_t<T>::is_value;

template <class T>
concept Node = !std::remove_cvref_t<T>::is_value;

/// How a node keeps an operand. It refers to named values only, so no temporary can dangle.
template <class T>
using Held = std::conditional_t<std::is_lvalue_reference_v<T>, const std::remove_cvref_t<T>&,
                                std::remove_cvref_t<T>>;

template <class Left, class Right, bool Subtracts>
struct [[nodiscard]] Sum {
  using Field = FieldOf<Left>;
  static constexpr bool is_value = false;
  Left left;
  Right right;
};

template <class Inner>
struct [[nodiscard]] Negation {
  using Field = FieldOf<Inner>;
  static constexpr bool is_value = false;
  Inner operand;
};

template <class Left, class Right>
struct [[nodiscard]] Product {
  using Field = FieldOf<Left>;
  static constexpr bool is_value = false;
  Left left;
  Right right;
};

template <class Inner>
struct [[nodiscard]] Square {
  using Field = FieldOf<Inner>;
  static constexpr bool is_value = false;
  Inner operand;
};

}  // namespace detail

/// A field type, such as `Fp<P511>`.
template <class F>
concept Field = std::same_as<F, typename F::Field>;

/// What a forwarding reference may bind: any value, or a node that is a temporary. A named node
/// is refused, since its operands may have changed or died: name `lazy(...)` or a field element.
template <class T>
concept Expression =
    detail::Value<T> || (detail::Node<T> && std::same_as<T, std::remove_cvref_t<T>>);

/// An expression over the field F.
template <class T, class F>
concept ExpressionOf = Expression<T> && std::same_as<detail::FieldOf<T>, F>;

namespace detail {

template <Expression L, ExpressionOf<FieldOf<L>> R>
Sum<Held<L>, Held<R>, false> operator+(L&& left, R&& right) {
  return {std::forward<L>(left), std::forward<R>(right)};
}

template <Expression L, ExpressionOf<FieldOf<L>> R>
Sum<Held<L>, Held<R>, true> operator-(L&& left, R&& right) {
  return {std::forward<L>(left), std::forward<R>(right)};
}

template <Expression E>
Negation<Held<E>> operator-(E&& operand) {
  return {std::forward<E>(operand)};
}

template <Expression L, ExpressionOf<FieldOf<L>> R>
Product<Held<L>, Held<R>> operator*(L&& left, R&& right) {
  return {std::forward<L>(left), std::forward<R>(right)};
}

/// A base of every value type. It brings the operators into argument-dependent lookup.
struct Operand {
  static constexpr bool is_value = true;
};

}  // namespace detail

/// operand * operand, with the kernel's cheaper squaring.
template <Expression E>
detail::Square<detail::Held<E>> square(E&& operand) {
  return {std::forward<E>(operand)};
}

}  // namespace isosimd::inline ISOSIMD_TARGET
