/// \file
/// SQIsign's choice between x(P + Q) and x(P - Q), which the sign of a square root makes.
#pragma once

#include <isosimd/curve/projective.hpp>
#include <isosimd/field/fp2_functions.hpp>
#include <isosimd/protocol/detail/sqisign/fields.hpp>

#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail::sqisign {

/// The root that SQIsign prescribes for a square a + bi, as a fraction. It is not always the one
/// that `sqrt` gives. With t = a + sqrt(a^2 + b^2) and v = (2t)^((p + 1) / 4), it is v (t + bi) /
/// 2t if 2t is a square, and -i times that otherwise (Aardal et al., 2024). The division is left to
/// the caller, so both powers have the exponent (p + 1) / 4, which takes little but squarings.
template <Field F>
ISOSIMD_NOINLINE void chosen_root(F& numerator, F& denominator, const F& x) {
  using P = typename F::Prime;
  using Base = typename F::Base;
  using B = std::conditional_t<(F::ways > 1), ScalarField<P>, Base>;
  static constexpr auto exponent = shifted_right(prime_successor<P>, 2);

  const B a = convert<B>(x.real());
  const B b = convert<B>(x.imaginary());
  const B t = a + select(is_zero(b), a, public_power<B>(square(a) + square(b), exponent));
  const B twice = t + t;
  const B v = public_power(twice, exponent);
  const auto has_root = equal(square(v), twice);
  const B real = v * t;
  const B imaginary = v * b;
  numerator = F(convert<Base>(select(has_root, real, imaginary)),
                convert<Base>(select(has_root, imaginary, -real)));
  denominator = F(convert<Base>(select(is_zero(twice), B::one(), twice)));
}

/// x(P + Q) and x(P - Q) are the roots of leading x^2 - 2 middle x + last.
template <Field F>
struct DifferencePolynomial {
  F leading;
  F middle;
  F last;

  ISOSIMD_NOINLINE DifferencePolynomial(const Point<F>& p, const Point<F>& q, const F& a) {
    const F xx = p.x * q.x;
    const F zz = p.z * q.z;
    const F xz = p.x * q.z;
    const F zx = p.z * q.x;
    leading = square(xz - zx);
    last = square(xx - zz);
    middle = xz * zx;
    middle *= a;
    middle = F((xx + zz) * (xz + zx)) + middle + middle;
  }
};

/// One of P + Q and P - Q on y^2 = x^3 + a x^2 + x. The polynomial is scaled to a real leading
/// coefficient, so that the choice does not depend on the points' projective scale.
template <Field F>
ISOSIMD_NOINLINE void chosen_difference(Point<F>& result, const Point<F>& p, const Point<F>& q,
                                        const F& a) {
  auto [leading, middle, last] = DifferencePolynomial<F>(p, q, a);
  result.z = conjugate(leading);
  for (F* const coefficient : {&leading, &middle, &last}) *coefficient *= result.z;
  last *= leading;
  last = F(square(middle)) - last;
  chosen_root(result.x, result.z, last);
  middle *= result.z;
  result.x = middle - result.x;
  result.z *= leading;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::sqisign
