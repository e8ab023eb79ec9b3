/// \file
/// The concepts of fields and expressions, and `square`. Argument-dependent lookup finds `+`, `-`
/// and `*`.
#pragma once

#include <isosimd/field/detail/expression/nodes.hpp>

#include <concepts>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {

/// A field type, such as `Fp<P511>`.
template <class F>
concept Field = std::same_as<F, typename F::Field>;

/// The argument of a forwarding reference that can be evaluated: a field element, a `lazy` value,
/// or a temporary expression.
///
/// An expression that is named with `auto` is refused, since each use would compute it again. Give
/// the variable the field's type, or use `lazy`. The exception is a sum or product with an integer
/// or a base element, as in `auto y = 2 * x`, unless it was built with `borrowing`.
template <class T>
concept Expression = detail::Usable<T>;

/// An expression over the field F.
template <class T, class F>
concept ExpressionOf = Expression<T> && std::same_as<detail::FieldOf<T>, F>;

/// operand * operand, with the backend's cheaper squaring.
template <Expression E>
detail::Square<detail::Copied<E>> square(E&& operand) {
  return {std::forward<E>(operand)};
}

namespace detail::borrowing {

template <Expression E>
  requires true
Square<Held<E>> square(E&& operand) {
  return {std::forward<E>(operand)};
}

}  // namespace detail::borrowing

/// An expression copies the named values in it. After `using namespace isosimd::borrowing;` it
/// refers to them, which is faster, but then it must not outlive them.
namespace borrowing = detail::borrowing;

}  // namespace isosimd::inline ISOSIMD_TARGET
