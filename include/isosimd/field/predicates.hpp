/// \file
/// Per-lane tests, selects and permutations, in constant time.
#pragma once

#include <isosimd/field/detail/primality.hpp>
#include <isosimd/field/detail/public_power.hpp>
#include <isosimd/field/detail/residue_tests.hpp>
#include <isosimd/field/fp.hpp>

#include <array>
#include <cstddef>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {

/// The lanes that are zero.
template <detail::PrimeFieldExpression E>
[[nodiscard]] auto is_zero(E&& x) {
  return detail::zero_lanes<detail::FieldOf<E>>(std::forward<E>(x));
}

/// The lanes that are squares. Zero counts as a square.
template <detail::PrimeFieldExpression E>
[[nodiscard]] auto is_square(E&& x) {
  using F = detail::FieldOf<E>;
  detail::require_prime_modulus<F>();
  if constexpr (detail::finds_symbols_lane_by_lane<F>) {
    return detail::square_lanes<F>(std::forward<E>(x));
  } else {
    // Euler's criterion.
    static constexpr auto exponent = detail::prime_exponent<typename F::Prime>(1, 1);
    return ~is_zero(detail::public_power<F>(std::forward<E>(x), exponent) + F::one());
  }
}

/// The lanes in which x and y are the same.
template <Expression X, ExpressionOf<detail::FieldOf<X>> Y>
[[nodiscard]] auto equal(X&& x, Y&& y) {
  using namespace borrowing;
  return is_zero(std::forward<X>(x) - std::forward<Y>(y));
}

/// The lanes whose integer from 0 to p - 1 is odd. Of x and -x just one is, unless x is 0.
template <detail::PrimeFieldExpression E>
[[nodiscard]] auto is_odd(E&& x) {
  return detail::odd_lanes<detail::FieldOf<E>>(std::forward<E>(x));
}

/// The lanes in which x comes before y, as integers from 0 to p - 1. In Fp2 the imaginary parts
/// decide, and the real parts only between equal ones: the bytes compare as little-endian integers.
template <Expression X, ExpressionOf<detail::FieldOf<X>> Y>
[[nodiscard]] auto is_less(X&& x, Y&& y) {
  return detail::lesser_lanes<detail::FieldOf<X>>(std::forward<X>(x), std::forward<Y>(y));
}

/// `if_set` in the lanes of the mask, and `if_clear` in the others.
template <detail::PrimeFieldExpression X, ExpressionOf<detail::FieldOf<X>> Y>
[[nodiscard]] detail::FieldOf<X> select(const typename detail::FieldOf<X>::Mask& mask, X&& if_set,
                                        Y&& if_clear) {
  using F = detail::FieldOf<X>;
  const F& x = std::forward<X>(if_set);
  const F& y = std::forward<Y>(if_clear);
  F result(detail::Unset{});
  detail::BackendOf<F>::select(detail::Access::limbs(result), mask, detail::Access::limbs(x),
                               detail::Access::limbs(y));
  return result;
}

/// x becomes y in the lanes of the mask.
template <Field F, ExpressionOf<F> Y>
  requires detail::Selects<detail::BackendOf<F>>
void conditional_assign(const typename F::Mask& mask, F& x, Y&& y) {
  const F& source = std::forward<Y>(y);
  auto& limbs = detail::Access::limbs(x);
  detail::BackendOf<F>::select(limbs, mask, detail::Access::limbs(source), limbs);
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

/// \cond
template <Expression E, std::size_t N>
  requires(N != detail::FieldOf<E>::lanes)
detail::FieldOf<E> permute(E&& /*x*/, const std::size_t (& /*order*/)[N]) {
  static_assert(N == 0, "permute needs an index for each lane: write F::lanes of them");
  return {};
}
/// \endcond

/// Converts x to the field `To`, which has the same prime in another layout. If `To` has more
/// lanes, those of x repeat.
template <Field To, Expression E>
[[nodiscard]] To convert(E&& x) {
  using From = detail::FieldOf<E>;
  return To::gather(From(std::forward<E>(x)), [](std::size_t lane) { return lane % From::lanes; });
}

}  // namespace isosimd::inline ISOSIMD_TARGET
