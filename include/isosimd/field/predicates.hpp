/// \file
/// Per-lane tests, selects and permutations, in constant time.
#pragma once

#include <isosimd/detail/field/primality.hpp>
#include <isosimd/detail/field/residue_tests.hpp>
#include <isosimd/field/fp.hpp>

#include <array>
#include <cstddef>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {
namespace detail {

template <class F>
inline constexpr bool is_prime_field = false;

template <class... Arguments>
inline constexpr bool is_prime_field<Fp<Arguments...>> = true;

template <class E>
concept PrimeFieldExpression = Expression<E> && is_prime_field<FieldOf<E>>;

}  // namespace detail

/// The lanes that are zero.
template <detail::PrimeFieldExpression E>
[[nodiscard]] auto is_zero(E&& x) {
  return detail::zero_lanes<detail::FieldOf<E>>(std::forward<E>(x));
}

/// Zero counts as a square.
template <detail::PrimeFieldExpression E>
[[nodiscard]] auto is_square(E&& x) {
  detail::require_prime_modulus<detail::FieldOf<E>>();
  return detail::square_lanes<detail::FieldOf<E>>(std::forward<E>(x));
}

/// The lanes in which x and y are the same.
template <Expression X, ExpressionOf<detail::FieldOf<X>> Y>
[[nodiscard]] auto equal(X&& x, Y&& y) {
  return is_zero(std::forward<X>(x) - std::forward<Y>(y));
}

/// `if_set` in the lanes of the mask, and `if_clear` in the others.
template <detail::PrimeFieldExpression X, ExpressionOf<detail::FieldOf<X>> Y>
[[nodiscard]] detail::FieldOf<X> select(const typename detail::FieldOf<X>::Mask& mask, X&& if_set,
                                        Y&& if_clear) {
  using F = detail::FieldOf<X>;
  const F& x = std::forward<X>(if_set);
  const F& y = std::forward<Y>(if_clear);
  F result(detail::Unset{});
  detail::KernelOf<F>::select(detail::Access::limbs(result), mask, detail::Access::limbs(x),
                              detail::Access::limbs(y));
  return result;
}

/// x becomes y in the lanes of the mask.
template <Field F, ExpressionOf<F> Y>
  requires requires { &detail::KernelOf<F>::select; }
void conditional_assign(const typename F::Mask& mask, F& x, Y&& y) {
  const F& source = std::forward<Y>(y);
  auto& limbs = detail::Access::limbs(x);
  detail::KernelOf<F>::select(limbs, mask, detail::Access::limbs(source), limbs);
}

/// Exchanges x and y in the lanes of the mask.
template <Field F>
void conditional_swap(const typename F::Mask& mask, F& x, F& y) {
  const F saved = x;
  conditional_assign(mask, x, y);
  conditional_assign(mask, y, saved);
}

/// The Legendre symbol as a field element: 1, -1 or 0. In Fp2, the quadratic character.
template <Expression E>
[[nodiscard]] detail::FieldOf<E> legendre(E&& expression) {
  using F = detail::FieldOf<E>;
  const F x = std::forward<E>(expression);
  return select(is_zero(x), F::zero(), select(is_square(x), F::one(), -F::one()));
}

/// Lane i of the result is lane order[i] of x. The order is public.
template <Expression E>
[[nodiscard]] detail::FieldOf<E> permute(
    E&& x, const std::array<std::size_t, detail::FieldOf<E>::lanes>& order) {
  using F = detail::FieldOf<E>;
  return F::gather(F(std::forward<E>(x)), [&](std::size_t lane) { return order[lane]; });
}

/// x in the field `To`: the same prime in another layout. Lanes that x lacks repeat its own.
template <Field To, Expression E>
[[nodiscard]] To convert(E&& x) {
  using From = detail::FieldOf<E>;
  return To::gather(From(std::forward<E>(x)), [](std::size_t lane) { return lane % From::lanes; });
}

}  // namespace isosimd::inline ISOSIMD_TARGET
