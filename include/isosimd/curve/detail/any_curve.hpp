/// \file
/// Lets a function take a `Curve` or its coefficient alike. The function declares its argument as
/// `const C&`, and asks `curve_of` or `coefficient_of` for the form that its formulas need.
#pragma once

#include <isosimd/curve/projective.hpp>

#include <concepts>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

template <class C>
struct CurveFieldChoice {};

template <Field F>
struct CurveFieldChoice<Curve<F>> : std::type_identity<F> {};

template <ElementExpression E>
struct CurveFieldChoice<E> : std::type_identity<FieldOf<E>> {};

/// The field of a `Curve`, or of a coefficient.
template <class C>
using CurveField = typename CurveFieldChoice<C>::type;

/// A `Curve`, or an element or expression that is the a of y^2 = x^3 + a x^2 + x. If no other
/// argument gives the field, write `template <AnyCurve C, Field F = CurveField<C>>`.
template <class C>
concept AnyCurve = requires { typename CurveField<C>; };

/// The same over the field F: `template <Field F, AnyCurveOver<F> C = Curve<F>>`. The default
/// serves an argument in braces.
template <class C, class F>
concept AnyCurveOver = std::same_as<CurveField<C>, F>;

/// An element of F, an expression over F or a built-in integer.
template <class T, class F>
concept Coordinate = IntegerLike<T> || UsableIn<T, F>;

template <Field F, Coordinate<F> T>
decltype(auto) element_of(const T& x) {
  if constexpr (std::same_as<T, F>) {
    return x;
  } else if constexpr (IntegerLike<T>) {
    return F::from_integer(x);
  } else {
    return F(T(x));  // Only a temporary expression can be evaluated.
  }
}

/// The coefficient a. For a `Curve` it costs an inversion, and a singular curve stays singular.
template <AnyCurve C>
decltype(auto) coefficient_of(const C& curve) {
  using F = CurveField<C>;
  if constexpr (std::same_as<C, Curve<F>>) {
    return curve.coefficient();
  } else {
    return element_of<F>(curve);
  }
}

/// The `Curve`. For a coefficient it costs three additions.
template <AnyCurve C>
decltype(auto) curve_of(const C& curve) {
  using F = CurveField<C>;
  if constexpr (std::same_as<C, Curve<F>>) {
    return curve;
  } else {
    return Curve<F>::from_coefficient(coefficient_of(curve));
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
