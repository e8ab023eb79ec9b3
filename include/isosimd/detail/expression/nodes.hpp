/// \file
/// Expression nodes and the operators that build them. Nothing is computed here.
#pragma once

#include <isosimd/detail/core/config.hpp>

#include <concepts>
#include <type_traits>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <class T>
using FieldOf = typename std::remove_cvref_t<T>::Field;

/// An extension field.
template <class F>
concept HasBase = requires { typename F::Base; };

/// Holds limbs: a field element, or an unreduced value.
template <class T>
concept Value = std::remove_cvref_t<T>::is_value;

template <class T>
concept Node = !std::remove_cvref_t<T>::is_value;

/// Any value, or a node that is a temporary: see `Expression`.
template <class T>
concept Usable = Value<T> || (Node<T> && std::same_as<T, std::remove_cvref_t<T>>);

template <class T, class F>
concept UsableIn = Usable<T> && std::same_as<FieldOf<T>, F>;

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

template <class E>
inline constexpr bool is_sum = false;

template <class Left, class Right, bool Subtracts>
inline constexpr bool is_sum<Sum<Left, Right, Subtracts>> = true;

template <class Inner>
inline constexpr bool is_sum<Negation<Inner>> = true;

// A cast stands for std::forward here: the compiler would make a function of it for each node.

template <Usable L, UsableIn<FieldOf<L>> R>
Sum<Held<L>, Held<R>, false> operator+(L&& left, R&& right) {
  return {static_cast<L&&>(left), static_cast<R&&>(right)};
}

template <Usable L, UsableIn<FieldOf<L>> R>
Sum<Held<L>, Held<R>, true> operator-(L&& left, R&& right) {
  return {static_cast<L&&>(left), static_cast<R&&>(right)};
}

template <Usable E>
Negation<Held<E>> operator-(E&& operand) {
  return {static_cast<E&&>(operand)};
}

template <Usable L, UsableIn<FieldOf<L>> R>
Product<Held<L>, Held<R>> operator*(L&& left, R&& right) {
  return {static_cast<L&&>(left), static_cast<R&&>(right)};
}

namespace mistakes {
struct Explained {};
}  // namespace mistakes

/// A base of every value type. It brings the operators, and the overloads that explain mistakes,
/// into argument-dependent lookup.
struct Operand : mistakes::Explained {
  static constexpr bool is_value = true;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
