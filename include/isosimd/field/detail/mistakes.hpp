/// \file
/// Overloads that turn each common mistake in a formula into a compile error of one sentence,
/// instead of a list of candidates.
#pragma once

#include <isosimd/core/detail/refusal.hpp>
#include <isosimd/field/detail/eager_operators.hpp>

#include <concepts>
#include <iosfwd>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail::mistakes {

template <class T>
concept Named = Node<T> && !Usable<T>;

template <class T, class F>
concept NamedIn = Named<T> && std::same_as<FieldOf<T>, F>;

/// A number or a value of another field: both are easily assigned to an F by mistake.
template <class T, class F>
concept Unassignable = std::is_arithmetic_v<T> || (Usable<T> && !std::same_as<FieldOf<T>, F>);

// The overloads take their operands by conversion to these types. So any real operator that applies
// is the better match, and the error does not print an expression's long type.

struct NamedExpression {
  template <Named E>
  NamedExpression(E&&);  // NOLINT: it stands for the operand
};

struct UsableExpression {
  template <Usable E>
  UsableExpression(E&&);  // NOLINT: likewise
};

struct ElementOperand {
  template <ElementExpression E>
  ElementOperand(E&&);  // NOLINT: likewise
};

struct AnyOperand {
  template <class T>
    requires(Value<T> || Node<T> || BuiltInInteger<T>)
  AnyOperand(const T&);  // NOLINT: likewise
};

struct ValidOperand {
  template <class T>
    requires(Usable<T> || BuiltInInteger<std::remove_cvref_t<T>>)
  ValidOperand(T&&);  // NOLINT: likewise
};

struct Real {
  template <std::floating_point T>
  Real(T);  // NOLINT: likewise
};

#define ISOSIMD_NAMED_EXPRESSION                                                      \
  "an expression that is named with auto cannot be used, as it is not computed yet: " \
  "give the variable the field's type, or write auto x = lazy(a + b)"
#define ISOSIMD_UNASSIGNABLE                                                                     \
  "only a value of the same field can be assigned: write F::from_integer(n), Fp2's constructor " \
  "or real(), or convert<F>(x) for another layout"
#define ISOSIMD_REAL_OPERAND \
  "a floating-point number is not a field element: use integers, as in x / 2"
#define ISOSIMD_DIFFERENT_FIELDS                                                               \
  "the operands lie in different fields: only Fp2 and its own Base mix, and the result is in " \
  "Fp2; convert<F>(x) changes a layout"
#define ISOSIMD_NO_ORDERING "a field has no <: to compare canonical values, write is_less(x, y)"
#define ISOSIMD_NO_TEXT "to print a field element, include <isosimd/field/text.hpp>"

/// Goes inside the class of the field F.
#define ISOSIMD_REFUSE_CONVERSIONS(F)                                                        \
  ISOSIMD_REFUSE(ISOSIMD_NAMED_EXPRESSION, F(R&&) requires detail::mistakes::NamedIn<R, F>); \
  ISOSIMD_REFUSE(ISOSIMD_UNASSIGNABLE,                                                       \
                 F& operator=(const R&) requires detail::mistakes::Unassignable<R, F>)

/// Goes there too.
#define ISOSIMD_REFUSE_METHODS                                                              \
  ISOSIMD_REFUSE("an element is no function: for a point's coordinates, write affine(p).x", \
                 detail::Refused operator()() const);                                       \
  ISOSIMD_REFUSE("sqrt is no method: write sqrt(x)", detail::Refused sqrt() const)

#define ISOSIMD_REFUSE_OPERANDS(name)                                                       \
  ISOSIMD_REFUSE(ISOSIMD_NAMED_EXPRESSION, Refused name(NamedExpression, AnyOperand));      \
  ISOSIMD_REFUSE(ISOSIMD_NAMED_EXPRESSION, Refused name(ValidOperand, NamedExpression));    \
  ISOSIMD_REFUSE(ISOSIMD_DIFFERENT_FIELDS, Refused name(ElementOperand, UsableExpression)); \
  ISOSIMD_REFUSE(ISOSIMD_REAL_OPERAND, Refused name(UsableExpression, Real));               \
  ISOSIMD_REFUSE(ISOSIMD_REAL_OPERAND, Refused name(Real, UsableExpression))
#define ISOSIMD_REFUSE_IN_PLACE(name)                                                            \
  ISOSIMD_REFUSE(ISOSIMD_NAMED_EXPRESSION, Refused name(L&, NamedExpression) requires Value<L>); \
  ISOSIMD_REFUSE(ISOSIMD_DIFFERENT_FIELDS,                                                       \
                 Refused name(L&, UsableExpression) requires MutableElement<L>);                 \
  ISOSIMD_REFUSE(ISOSIMD_REAL_OPERAND, Refused name(L&, Real) requires Value<L>)
#define ISOSIMD_REFUSE_ARGUMENT(name) \
  ISOSIMD_REFUSE(ISOSIMD_NAMED_EXPRESSION, Refused name(NamedExpression, ...))

ISOSIMD_REFUSE_OPERANDS(operator+);
ISOSIMD_REFUSE_OPERANDS(operator-);
ISOSIMD_REFUSE_OPERANDS(operator*);
ISOSIMD_REFUSE_OPERANDS(operator/);
ISOSIMD_REFUSE_OPERANDS(operator==);
ISOSIMD_REFUSE_OPERANDS(operator!=);
ISOSIMD_REFUSE_IN_PLACE(operator+=);
ISOSIMD_REFUSE_IN_PLACE(operator-=);
ISOSIMD_REFUSE_IN_PLACE(operator*=);
ISOSIMD_REFUSE_IN_PLACE(operator/=);
ISOSIMD_REFUSE_ARGUMENT(square);
ISOSIMD_REFUSE_ARGUMENT(inverse);
ISOSIMD_REFUSE_ARGUMENT(sqrt);
ISOSIMD_REFUSE_ARGUMENT(pow);
ISOSIMD_REFUSE_ARGUMENT(is_zero);
ISOSIMD_REFUSE_ARGUMENT(is_square);
ISOSIMD_REFUSE_ARGUMENT(is_odd);
ISOSIMD_REFUSE_ARGUMENT(lazy);
ISOSIMD_REFUSE_ARGUMENT(to_string);
ISOSIMD_REFUSE(ISOSIMD_NAMED_EXPRESSION, Refused operator-(NamedExpression));
ISOSIMD_REFUSE(ISOSIMD_NAMED_EXPRESSION, Refused operator<<(std::ostream&, NamedExpression));
ISOSIMD_REFUSE(ISOSIMD_NO_TEXT, Refused operator<<(std::ostream&, UsableExpression));
ISOSIMD_REFUSE(ISOSIMD_NO_TEXT, Refused to_string(UsableExpression, ...));
ISOSIMD_REFUSE("^ is no power in C++: write pow(x, n) or square(x)",
               Refused operator^(UsableExpression, AnyOperand));
ISOSIMD_REFUSE(ISOSIMD_NO_ORDERING, Refused operator<(UsableExpression, AnyOperand));
ISOSIMD_REFUSE(ISOSIMD_NO_ORDERING, Refused operator>(UsableExpression, AnyOperand));
ISOSIMD_REFUSE(ISOSIMD_NO_ORDERING, Refused operator<=(UsableExpression, AnyOperand));
ISOSIMD_REFUSE(ISOSIMD_NO_ORDERING, Refused operator>=(UsableExpression, AnyOperand));
ISOSIMD_REFUSE("an element has no remainder: for its parity, write is_odd(x)",
               Refused operator%(UsableExpression, AnyOperand));

#undef ISOSIMD_NO_ORDERING
#undef ISOSIMD_REFUSE_ARGUMENT
#undef ISOSIMD_REFUSE_IN_PLACE
#undef ISOSIMD_REFUSE_OPERANDS
#undef ISOSIMD_NO_TEXT
#undef ISOSIMD_DIFFERENT_FIELDS
#undef ISOSIMD_REAL_OPERAND

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::mistakes
