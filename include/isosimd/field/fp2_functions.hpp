/// \file
/// Tests, selects, inverses and square roots in Fp2, in constant time.
#pragma once

#include <isosimd/field/field.hpp>
#include <isosimd/field/fp2_element.hpp>

#include <cstddef>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {
namespace detail {

template <class F>
inline constexpr bool is_quadratic_field = false;

template <class F, class Grouping>
inline constexpr bool is_quadratic_field<Fp2<F, Grouping>> = true;

template <class E>
concept QuadraticExpression = Expression<E> && is_quadratic_field<FieldOf<E>>;

template <class F2>
ISOSIMD_NOINLINE typename F2::Mask complex_zero_lanes(const F2& x) {
  return resized<F2::lanes>(is_zero(x.real()) & is_zero(x.imaginary()));
}

template <class F2>
ISOSIMD_NOINLINE typename F2::Base complex_norm(const F2& x) {
  return square(x.real()) + square(x.imaginary());
}

template <class F2>
ISOSIMD_NOINLINE F2 complex_inverse(const F2& x) {
  using F = typename F2::Base;
  F scale = complex_norm(x);
  if constexpr (F::ways > 1) {  // A power has no independent products to fill lanes with.
    scale = convert<F>(inverse(convert<Fp<typename F::Prime, Lanes<1>>>(scale)));
  } else {
    scale = inverse(scale);
  }
  return F2(x.real() * scale, -x.imaginary() * scale);
}

/// Two powers in the base field (Aardal et al., 2024). For x = a + bi, let t be (a + |x|) / 2. If
/// t = s^2 the root is s + bi / 2s; otherwise t = -s^2, and the root is b / 2s + si.
template <class F2>
ISOSIMD_NOINLINE F2 complex_square_root(const F2& x) {
  using F = typename F2::Base;
  const F& half = F::template power_of_two<-1>();
  const F a = x.real();
  const F b = x.imaginary();
  const F t = select(is_zero(b), a, (a + sqrt(complex_norm(x))) * half);
  const F reciprocal = public_power(t, prime_exponent<typename F::Prime>(3, 2));  // 1 / s or -1 / s
  const F s = reciprocal * t;
  const F other = b * half * reciprocal;
  const auto t_is_square = equal(square(s), t);
  return F2(select(t_is_square, s, -other), select(t_is_square, other, s));
}

}  // namespace detail

/// x times its conjugate, with lanes as in `real()`.
template <detail::QuadraticExpression E>
[[nodiscard]] auto norm(E&& x) {
  return detail::complex_norm<detail::FieldOf<E>>(std::forward<E>(x));
}

/// a - bi for a + bi: the Frobenius map.
template <detail::QuadraticExpression E>
[[nodiscard]] detail::FieldOf<E> conjugate(E&& expression) {
  const detail::FieldOf<E>& x = std::forward<E>(expression);
  return detail::FieldOf<E>(x.real(), -x.imaginary());
}

/// The lanes that are zero.
template <detail::QuadraticExpression E>
[[nodiscard]] auto is_zero(E&& x) {
  return detail::complex_zero_lanes<detail::FieldOf<E>>(std::forward<E>(x));
}

/// Zero counts as a square.
template <detail::QuadraticExpression E>
[[nodiscard]] auto is_square(E&& x) {
  return detail::resized<detail::FieldOf<E>::lanes>(is_square(norm(std::forward<E>(x))));
}

/// `if_set` in the lanes of the mask, and `if_clear` in the others.
template <detail::QuadraticExpression X, ExpressionOf<detail::FieldOf<X>> Y>
[[nodiscard]] detail::FieldOf<X> select(const typename detail::FieldOf<X>::Mask& mask, X&& if_set,
                                        Y&& if_clear) {
  detail::FieldOf<X> result = std::forward<Y>(if_clear);
  conditional_assign(mask, result, std::forward<X>(if_set));
  return result;
}

/// 1 / x, and 0 in a lane that is 0.
template <detail::QuadraticExpression E>
[[nodiscard]] detail::FieldOf<E> inverse(E&& x) {
  return detail::complex_inverse<detail::FieldOf<E>>(std::forward<E>(x));
}

/// A square root in each lane for which `is_square` holds, the same in every layout. The other
/// lanes get some value that is not a root.
template <detail::QuadraticExpression E>
[[nodiscard]] detail::FieldOf<E> sqrt(E&& x) {
  return detail::complex_square_root<detail::FieldOf<E>>(std::forward<E>(x));
}

}  // namespace isosimd::inline ISOSIMD_TARGET
