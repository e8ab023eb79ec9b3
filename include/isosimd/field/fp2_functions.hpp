/// \file
/// Tests, selects, inverses and square roots in Fp2, in constant time.
#pragma once

#include <isosimd/field/detail/complex_functions.hpp>
#include <isosimd/field/field.hpp>
#include <isosimd/field/fp2_element.hpp>

#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {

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

/// The lanes that are squares. Zero counts as a square.
template <detail::QuadraticExpression E>
[[nodiscard]] auto is_square(E&& x) {
  return detail::resized<detail::FieldOf<E>::lanes>(is_square(norm(std::forward<E>(x))));
}

/// The lanes whose real part is odd, or is 0 with an odd imaginary part. So of x and -x just one is
/// odd, unless x is 0.
template <detail::QuadraticExpression E>
[[nodiscard]] auto is_odd(E&& expression) {
  const detail::FieldOf<E>& x = std::forward<E>(expression);
  const auto real = x.real();
  return detail::resized<detail::FieldOf<E>::lanes>(
      is_odd(select(is_zero(real), x.imaginary(), real)));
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
///
/// For x = a + bi, let t be (a + sqrt(a^2 + b^2)) / 2, or a if b is 0. Then t^((p + 1) / 4) is the
/// root's real part if t is a square in Fp, and its imaginary part otherwise.
template <detail::QuadraticExpression E>
[[nodiscard]] detail::FieldOf<E> sqrt(E&& x) {
  return detail::complex_square_root<detail::FieldOf<E>>(std::forward<E>(x));
}

}  // namespace isosimd::inline ISOSIMD_TARGET
