/// \file
/// One sentence for each common mistake in a formula, in place of a list of candidates.
#pragma once

#include <isosimd/detail/core/refusal.hpp>
#include <isosimd/detail/field/arguments.hpp>

#include <concepts>
#include <iosfwd>
#include <type_traits>

// In a namespace of their own, these overloads are not tried for the kernels' vectors.
namespace isosimd::inline ISOSIMD_TARGET::detail::mistakes {

template <class T>
concept Named = Node<T> && !Usable<T>;

template <class T, class F>
concept NamedIn = Named<T> && std::same_as<FieldOf<T>, F>;

template <class L, class R>
concept Extends = std::same_as<typename FieldOf<L>::Base, FieldOf<R>>;

/// What people assign to an element of F that does not convert to one.
template <class T, class F>
concept Unassignable = std::is_arithmetic_v<T> || (Usable<T> && !std::same_as<FieldOf<T>, F>);

// Operands by conversion: every real operator is the better match, and no message spells a type.

struct NamedExpression {
  template <Named E>
  NamedExpression(E&&);  // NOLINT: it stands for the operand
};

struct UsableExpression {
  template <Usable E>
  UsableExpression(E&&);  // NOLINT: likewise
};

struct AnyOperand {
  template <class T>
    requires(Value<T> || Node<T> || BuiltInInteger<T>)
  AnyOperand(const T&);  // NOLINT: likewise
};

struct SoundOperand {
  template <class T>
    requires(Usable<T> || BuiltInInteger<std::remove_cvref_t<T>>)
  SoundOperand(T&&);  // NOLINT: likewise
};

struct Real {
  template <std::floating_point T>
  Real(T);  // NOLINT: likewise
};

/// An expression over neither F nor its base field. If Fp2 `Widens` the result, nor over that.
template <class F, bool Widens>
struct Foreign {
  template <Usable E>
    requires(!UsableIn<E, F> && !Extends<F, E> && !(Widens && Extends<E, F>))
  Foreign(E&&);  // NOLINT: likewise
};

#define ISOSIMD_NAMED_EXPRESSION                                                             \
  "an expression that is named with auto cannot be used, as its operands may have changed: " \
  "give the variable the field's type, or write auto x = lazy(a + b)"
#define ISOSIMD_UNASSIGNABLE                                                                     \
  "only a value of the same field can be assigned: write F::from_integer(n), Fp2's constructor " \
  "or real(), or convert<F>(x) for another layout"
#define ISOSIMD_REAL_OPERAND \
  "a floating-point number is not a field element: use integers, as in x / 2"
#define ISOSIMD_DIFFERENT_FIELDS                                                               \
  "the operands lie in different fields: only Fp2 and its own Base mix, and the result is in " \
  "Fp2; convert<F>(x) changes a layout"
#define ISOSIMD_NO_TEXT "to print a field element, include <isosimd/field/text.hpp>"

/// For the body of the field F.
#define ISOSIMD_REFUSE_CONVERSIONS(F)                                                        \
  ISOSIMD_REFUSE(ISOSIMD_NAMED_EXPRESSION, F(R&&) requires detail::mistakes::NamedIn<R, F>); \
  ISOSIMD_REFUSE(ISOSIMD_UNASSIGNABLE,                                                       \
                 F& operator=(const R&) requires detail::mistakes::Unassignable<R, F>)

#define ISOSIMD_REFUSE_OPERANDS(name)                                                 \
  ISOSIMD_REFUSE(ISOSIMD_NAMED_EXPRESSION, void name(NamedExpression, AnyOperand));   \
  ISOSIMD_REFUSE(ISOSIMD_NAMED_EXPRESSION, void name(SoundOperand, NamedExpression)); \
  ISOSIMD_REFUSE(ISOSIMD_REAL_OPERAND, void name(UsableExpression, Real));            \
  ISOSIMD_REFUSE(ISOSIMD_REAL_OPERAND, void name(Real, UsableExpression))
#define ISOSIMD_REFUSE_IN_PLACE(name)                                                         \
  ISOSIMD_REFUSE(ISOSIMD_NAMED_EXPRESSION, void name(L&, NamedExpression) requires Value<L>); \
  ISOSIMD_REFUSE(ISOSIMD_REAL_OPERAND, void name(L&, Real) requires Value<L>)
#define ISOSIMD_REFUSE_ARGUMENT(name) \
  ISOSIMD_REFUSE(ISOSIMD_NAMED_EXPRESSION, void name(NamedExpression, ...))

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
ISOSIMD_REFUSE_ARGUMENT(lazy);
ISOSIMD_REFUSE_ARGUMENT(to_string);
ISOSIMD_REFUSE(ISOSIMD_NAMED_EXPRESSION, void operator-(NamedExpression));
ISOSIMD_REFUSE(ISOSIMD_NAMED_EXPRESSION, void operator<<(std::ostream&, NamedExpression));
ISOSIMD_REFUSE(ISOSIMD_NO_TEXT, void operator<<(std::ostream&, UsableExpression));
ISOSIMD_REFUSE(ISOSIMD_NO_TEXT, void to_string(UsableExpression, ...));
ISOSIMD_REFUSE("^ is no power in C++: write pow(x, n) or square(x)",
               void operator^(UsableExpression, AnyOperand));

#define ISOSIMD_REFUSE_FOREIGN(name) \
  ISOSIMD_REFUSE_FRIEND(ISOSIMD_DIFFERENT_FIELDS, name(const Argument<F>&, Foreign<F, true>))
#define ISOSIMD_REFUSE_FOREIGN_IN_PLACE(name) \
  ISOSIMD_REFUSE_FRIEND(ISOSIMD_DIFFERENT_FIELDS, name(F&, Foreign<F, false>))

/// A base of the field F.
template <class F>
struct ForeignOperands {
  ISOSIMD_REFUSE_FOREIGN(operator+)
  ISOSIMD_REFUSE_FOREIGN(operator-)
  ISOSIMD_REFUSE_FOREIGN(operator*)
  ISOSIMD_REFUSE_FOREIGN(operator/)
  ISOSIMD_REFUSE_FOREIGN(operator==)
  ISOSIMD_REFUSE_FOREIGN(operator!=)
  ISOSIMD_REFUSE_FOREIGN_IN_PLACE(operator+=)
  ISOSIMD_REFUSE_FOREIGN_IN_PLACE(operator-=)
  ISOSIMD_REFUSE_FOREIGN_IN_PLACE(operator*=)
  ISOSIMD_REFUSE_FOREIGN_IN_PLACE(operator/=)
};

#undef ISOSIMD_REFUSE_FOREIGN_IN_PLACE
#undef ISOSIMD_REFUSE_FOREIGN
#undef ISOSIMD_REFUSE_ARGUMENT
#undef ISOSIMD_REFUSE_IN_PLACE
#undef ISOSIMD_REFUSE_OPERANDS
#undef ISOSIMD_NO_TEXT
#undef ISOSIMD_DIFFERENT_FIELDS
#undef ISOSIMD_REAL_OPERAND

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::mistakes
