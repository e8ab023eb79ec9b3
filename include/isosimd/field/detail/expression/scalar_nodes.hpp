/// \file
/// The nodes and operators for a scalar operand: a built-in integer or, in Fp2, an expression over
/// the base field. multiple.hpp and base_product.hpp evaluate them.
#pragma once

#include <isosimd/core/detail/integer/words.hpp>
#include <isosimd/field/detail/expression/nodes.hpp>

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The 128-bit types are named because strict C++ does not count them as integral.
template <class T>
concept BuiltInInteger =
    std::integral<T> || std::same_as<T, DoubleWord> || std::same_as<T, SignedDoubleWord> ||
    (std::is_enum_v<T> && std::is_convertible_v<T, std::uint64_t>);

/// An integer in a formula. It may be secret, so code may branch on its value only if the compiler
/// knows it to be a constant. The constructor finds that out, as it is inlined into the formula.
struct IntegerOperand {
  /// From this size on, converting the integer and multiplying is faster than double-and-add.
  static constexpr int least_large = 1 << 12;

  AnyInteger value;
  bool is_small = false;  ///< a constant, and below `least_large` in magnitude
  int small = 0;          ///< the value, if it `is_small`

  template <BuiltInInteger Integer>
  ISOSIMD_INLINE IntegerOperand(Integer n) : value(n) {  // NOLINT: it stands for the integer
    if (__builtin_constant_p(n)) {
      constexpr bool is_signed = decltype(+n)(-1) < decltype(+n)(0);
      const auto wide = static_cast<DoubleWord>(+n);
      is_small = wide < least_large || (is_signed && 0 - wide < least_large);
      small = static_cast<int>(wide);
    }
  }
};

/// An expression over `Fp` or `Fp2`. Packed values take no scalar operands.
template <class E>
concept ElementExpression = Usable<E> && requires { typename FieldOf<E>::Prime; };

/// B is an expression over the base field of the expression E.
template <class B, class E>
concept InBaseOf = UsableIn<B, typename FieldOf<E>::Base> && Usable<E>;

template <class F>
struct PrimeFieldChoice : std::type_identity<F> {};

template <HasBase F>
struct PrimeFieldChoice<F> : std::type_identity<typename F::Base> {};

/// The field of E, or its base field if it has one.
template <class E>
using PrimeFieldOf = typename PrimeFieldChoice<FieldOf<E>>::type;

/// An integer or an expression over the base field, as an element of F.
template <class F, class Scalar>
struct Embedded {
  using Field = F;
  static constexpr bool is_value = false;
  Scalar operand;
};

/// factor * operand.
template <class Inner>
struct [[nodiscard]] Multiple {
  using Field = FieldOf<Inner>;
  static constexpr bool is_value = false;
  Inner operand;
  IntegerOperand factor;
};

/// An expression over Fp2 times one over its base field.
template <class Extension, class Base>
struct [[nodiscard]] BaseProduct {
  using Field = FieldOf<Extension>;
  static constexpr bool is_value = false;
  Extension left;
  Base right;
};

/// e + scalar or e - scalar.
template <class E, class Scalar, bool Subtracts>
using ScalarOnRight = Sum<E, Embedded<FieldOf<E>, Scalar>, Subtracts>;

/// scalar + e or scalar - e.
template <class E, class Scalar, bool Subtracts>
using ScalarOnLeft = Sum<Embedded<FieldOf<E>, Scalar>, E, Subtracts>;

template <class E>
inline constexpr bool has_scalar_operand<Multiple<E>> = true;
template <class E, class Base>
inline constexpr bool has_scalar_operand<BaseProduct<E, Base>> = true;
template <class E, class F, class Scalar, bool Subtracts>
inline constexpr bool has_scalar_operand<Sum<E, Embedded<F, Scalar>, Subtracts>> = true;
template <class E, class F, class Scalar, bool Subtracts>
inline constexpr bool has_scalar_operand<Sum<Embedded<F, Scalar>, E, Subtracts>> = true;

// Like those of nodes.hpp, these operators exist twice. `Kept` is `Copied` or `Held`, and
// `constraint` makes the second set the better match where both are found.
// clang-format off
#define ISOSIMD_SCALAR_SUMS(op, subtracts, Kept, constraint)                        \
  template <ElementExpression E> constraint                                         \
  ScalarOnRight<Kept<E>, IntegerOperand, subtracts> op(E&& e, IntegerOperand n) {   \
    return {static_cast<E&&>(e), {n}};                                              \
  }                                                                                 \
  template <ElementExpression E> constraint                                         \
  ScalarOnLeft<Kept<E>, IntegerOperand, subtracts> op(IntegerOperand n, E&& e) {    \
    return {{n}, static_cast<E&&>(e)};                                              \
  }                                                                                 \
  template <class E, InBaseOf<E> B> constraint                                      \
  ScalarOnRight<Kept<E>, Kept<B>, subtracts> op(E&& e, B&& b) {                     \
    return {static_cast<E&&>(e), {static_cast<B&&>(b)}};                            \
  }                                                                                 \
  template <class E, InBaseOf<E> B> constraint                                      \
  ScalarOnLeft<Kept<E>, Kept<B>, subtracts> op(B&& b, E&& e) {                      \
    return {{static_cast<B&&>(b)}, static_cast<E&&>(e)};                            \
  }

#define ISOSIMD_SCALAR_OPERATORS(Kept, constraint)                                  \
  ISOSIMD_SCALAR_SUMS(operator+, false, Kept, constraint)                           \
  ISOSIMD_SCALAR_SUMS(operator-, true, Kept, constraint)                            \
  template <ElementExpression E> constraint                                         \
  Multiple<Kept<E>> operator*(E&& e, IntegerOperand n) {                            \
    return {static_cast<E&&>(e), n};                                                \
  }                                                                                 \
  template <ElementExpression E> constraint                                         \
  Multiple<Kept<E>> operator*(IntegerOperand n, E&& e) {                            \
    return {static_cast<E&&>(e), n};                                                \
  }                                                                                 \
  template <class E, InBaseOf<E> B> constraint                                      \
  BaseProduct<Kept<E>, Kept<B>> operator*(E&& e, B&& b) {                           \
    return {static_cast<E&&>(e), static_cast<B&&>(b)};                              \
  }                                                                                 \
  template <class E, InBaseOf<E> B> constraint                                      \
  BaseProduct<Kept<E>, Kept<B>> operator*(B&& b, E&& e) {                           \
    return {static_cast<E&&>(e), static_cast<B&&>(b)};                              \
  }
// clang-format on

ISOSIMD_SCALAR_OPERATORS(Copied, )

namespace borrowing {
ISOSIMD_SCALAR_OPERATORS(Held, requires true)
}  // namespace borrowing

#undef ISOSIMD_SCALAR_OPERATORS
#undef ISOSIMD_SCALAR_SUMS

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
