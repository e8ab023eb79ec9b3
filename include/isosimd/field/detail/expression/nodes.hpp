/// \file
/// Expression nodes and the operators that build them. Nothing is computed here.
#pragma once

#include <isosimd/core/detail/config.hpp>

#include <concepts>
#include <type_traits>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <class T>
using FieldOf = typename std::remove_cvref_t<T>::Field;

/// F is an extension field.
template <class F>
concept HasBase = requires { typename F::Base; };

/// An operand that holds limbs: a field element, or an unreduced value.
template <class T>
concept Value = std::remove_cvref_t<T>::is_value;

/// An operation that is not yet computed.
template <class T>
concept Node = !std::remove_cvref_t<T>::is_value;

/// Whether E is a sum or product with an integer, or of Fp with Fp2: see scalar_nodes.hpp.
template <class E>
inline constexpr bool has_scalar_operand = false;

/// A node that may be named with `auto`, as in `auto y = 2 * x`. It must own its operands. A node
/// that holds a reference is not copy-assignable, which is how this is tested.
template <class E>
concept Nameable = has_scalar_operand<E> && std::is_copy_assignable_v<E>;

/// Any value, a node that is a temporary, or a nameable node: see `Expression`.
template <class T>
concept Usable =
    Value<T> ||
    (Node<T> && (std::same_as<T, std::remove_cvref_t<T>> || Nameable<std::remove_cvref_t<T>>));

template <class T, class F>
concept UsableIn = Usable<T> && std::same_as<FieldOf<T>, F>;

/// How a node keeps an operand by default, so that it may outlive the operand.
template <class T>
using Copied = std::remove_cvref_t<T>;

/// How a node of `borrowing` keeps one: a named value by reference, and a temporary by value.
template <class T>
using Held = std::conditional_t<std::is_lvalue_reference_v<T>, const Copied<T>&, Copied<T>>;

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

// These use a cast for std::forward, which would be one more function to compile for each node.

template <Usable L, UsableIn<FieldOf<L>> R>
Sum<Copied<L>, Copied<R>, false> operator+(L&& left, R&& right) {
  return {static_cast<L&&>(left), static_cast<R&&>(right)};
}

template <Usable L, UsableIn<FieldOf<L>> R>
Sum<Copied<L>, Copied<R>, true> operator-(L&& left, R&& right) {
  return {static_cast<L&&>(left), static_cast<R&&>(right)};
}

template <Usable E>
Negation<Copied<E>> operator-(E&& operand) {
  return {static_cast<E&&>(operand)};
}

template <Usable L, UsableIn<FieldOf<L>> R>
Product<Copied<L>, Copied<R>> operator*(L&& left, R&& right) {
  return {static_cast<L&&>(left), static_cast<R&&>(right)};
}

/// The same operators, but they refer to named operands instead of copying them. Argument-dependent
/// lookup ignores a using-directive, so only code that names this namespace finds them. In such
/// code, `requires true` makes them the better match.
namespace borrowing {

template <Usable L, UsableIn<FieldOf<L>> R>
  requires true
Sum<Held<L>, Held<R>, false> operator+(L&& left, R&& right) {
  return {static_cast<L&&>(left), static_cast<R&&>(right)};
}

template <Usable L, UsableIn<FieldOf<L>> R>
  requires true
Sum<Held<L>, Held<R>, true> operator-(L&& left, R&& right) {
  return {static_cast<L&&>(left), static_cast<R&&>(right)};
}

template <Usable E>
  requires true
Negation<Held<E>> operator-(E&& operand) {
  return {static_cast<E&&>(operand)};
}

template <Usable L, UsableIn<FieldOf<L>> R>
  requires true
Product<Held<L>, Held<R>> operator*(L&& left, R&& right) {
  return {static_cast<L&&>(left), static_cast<R&&>(right)};
}

}  // namespace borrowing

using namespace borrowing;  // NOLINT(google-build-using-namespace): for the library's formulas

// Operators that only field elements need have namespaces of their own, so that the compiler does
// not try them for every other type in `detail`.
namespace eager {
struct Tag {};
}  // namespace eager
namespace mistakes {
struct Tag {};
}  // namespace mistakes

/// A base of every value type. Through it, argument-dependent lookup finds the operators here,
/// those of eager_operators.hpp, and the overloads of mistakes.hpp.
struct Operand : eager::Tag, mistakes::Tag {
  static constexpr bool is_value = true;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
