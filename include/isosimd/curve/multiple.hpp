/// \file
/// Scalar multiples of x-only points. They are right for every point, the identity and (0, 0)
/// included, on every curve that is not singular.
#pragma once

#include <isosimd/curve/basis.hpp>
#include <isosimd/curve/detail/any_scalar.hpp>
#include <isosimd/curve/detail/multiples.hpp>
#include <isosimd/curve/detail/other_calls.hpp>
#include <isosimd/curve/detail/public_integer.hpp>
#include <isosimd/curve/has_order.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// [k]P, for the lowest `bits` bits of each lane's secret k. Constant time. Cost: 8M + 4S a bit, or
/// one inversion and 6M + 4S a bit if that is cheaper.
template <Field F, detail::AnyCurveOver<F> C = Curve<F>>
[[nodiscard]] Point<F> multiple(const Point<F>& p, const Scalars<F::lanes>& scalars,
                                detail::Count bits, const C& curve) {
  return detail::consecutive_multiples(p, scalars, bits, detail::curve_of(curve))[0];
}

/// [k]P, for a scalar k of any kind and either sign. Constant time in the point and the curve.
///
/// - A built-in integer, little-endian bytes, `Integers` and `Scalars` may be secret. The time
///   depends on their size, or on k's length if it is a compile-time constant.
/// - An integer of Boost.Multiprecision, such as a `cpp_int`, is public. So are an `Order`, and a
///   string literal with a formula such as "3^137" or "(p+1)/4", which the compiler reads.
template <Field F, detail::AnyCurveOver<F> C = Curve<F>>
[[nodiscard]] Point<F> multiple(const Point<F>& p, const detail::AnyScalar<F>& k, const C& curve) {
  return multiple(p, k.magnitudes(), k.bits(), curve);
}

/// [k]P as a `Result`, for either kind of point and a public formula whose text is known only at
/// run time. Constant time in the point and the curve.
template <class AnyPoint, detail::RunTimeText Text, detail::AnyCurve C,
          Field F = detail::CurveField<C>>
[[nodiscard]] auto multiple(const AnyPoint& p, const Text& k, const C& curve) {
  using Product = Result<decltype(multiple(p, 1, curve)), FormulaError>;
  const detail::IntegerFormula formula(k, &detail::prime_as_integer<typename F::Prime>);
  if (formula.failed) return Product(formula.error);
  return Product(multiple(p, detail::AnyScalar<F>(formula.value), curve));
}

/// [L^exponent]P, by doublings for L = 2 and triplings for L = 3. Constant time in the point and
/// the curve.
template <unsigned L, Field F, detail::AnyCurveOver<F> C = Curve<F>>
[[nodiscard]] Point<F> multiple_by_power(const Point<F>& p, detail::Count exponent,
                                         const C& curve) {
  return detail::times_power(p, detail::power_of<L>(exponent), detail::curve_of(curve));
}

/// \cond
ISOSIMD_REFUSE_OTHER_CALLS(
    multiple, "write multiple(p, k, curve), all over one field, or k * p for a CurvePoint");
/// \endcond

}  // namespace isosimd::inline ISOSIMD_TARGET
