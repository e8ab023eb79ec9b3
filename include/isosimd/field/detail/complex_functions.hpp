/// \file
/// Zero tests, norms, inverses and square roots in Fp2, from those of the base field.
#pragma once

#include <isosimd/field/fp2_element.hpp>
#include <isosimd/field/power.hpp>

namespace isosimd::inline ISOSIMD_TARGET::detail {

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
  const F scale = inverse(complex_norm(x));
  return F2(x.real() * scale, -x.imaginary() * scale);
}

/// A square root by two powers in the base field (Aardal et al., 2024). For x = a + bi, let t = (a
/// + sqrt(a^2 + b^2)) / 2. If t = s^2, the root is s + (b / 2s) i. Otherwise t = -s^2, and the root
/// is b / 2s + s i.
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

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
