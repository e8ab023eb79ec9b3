/// \file
/// Products of two curves, their points, and the theta coordinates of a surface's points.
#pragma once

#include <isosimd/curve/detail/any_curve.hpp>
#include <isosimd/curve/projective.hpp>
#include <isosimd/field/fp2_functions.hpp>
#include <isosimd/field/packed.hpp>

#include <array>

namespace isosimd::inline ISOSIMD_TARGET {

/// The surface E x E', by the coefficients a of its two curves y^2 = x^3 + a x^2 + x.
template <Field F>
struct CurveProduct {
  F first;   ///< The coefficient of E.
  F second;  ///< The coefficient of E'.

  /// Both coefficients are 0.
  CurveProduct() = default;
  /// From the two curves, each a `Curve` or its coefficient. Constant time.
  template <detail::AnyCurveOver<F> C = F, detail::AnyCurveOver<F> D = F>
  CurveProduct(const C& first_curve, const D& second_curve)
      : first(detail::coefficient_of(first_curve)), second(detail::coefficient_of(second_curve)) {}
};

/// The curves give the field, as in `CurveProduct{a, b}`.
template <detail::AnyCurve C, class D>
CurveProduct(const C&, const D&) -> CurveProduct<detail::CurveField<C>>;

/// A point (P, P') of E x E', by the x-coordinates of its components.
template <Field F>
struct ProductPoint {
  Point<F> first;   ///< P, on E.
  Point<F> second;  ///< P', on E'.
};

/// The two points T1 and T2 that give the kernel of an isogeny from a product.
template <Field F>
using ProductGenerators = std::array<ProductPoint<F>, 2>;

/// A point of a surface, up to sign, by its four projective theta coordinates of level 2. A surface
/// is known by its *null point*, which is the theta point of its identity.
template <Field F>
using ThetaPoint = Packed<F, 4>;

}  // namespace isosimd::inline ISOSIMD_TARGET
