/// \file
/// `convert` for points and curves.
#pragma once

#include <isosimd/curve/curve_point.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// @{
/// The same value over the field `To`, which has the same prime in another layout. If `To` has more
/// lanes, those of the value repeat. Constant time.
template <Field To, Field F>
[[nodiscard]] Curve<To> convert(const Curve<F>& curve) {
  return {convert<To>(curve.a24), convert<To>(curve.c24)};
}
template <Field To, Field F>
[[nodiscard]] Point<To> convert(const Point<F>& p) {
  return {convert<To>(p.x), convert<To>(p.z)};
}
template <Field To, Field F>
[[nodiscard]] FullPoint<To> convert(const FullPoint<F>& p) {
  return {convert<To>(p.x), convert<To>(p.y), convert<To>(p.z)};
}
template <Field To, Field F>
[[nodiscard]] CurvePoint<To> convert(const CurvePoint<F>& p) {
  return {convert<To>(p.coefficient()), convert<To>(static_cast<const FullPoint<F>&>(p))};
}
template <Field To, Field F>
[[nodiscard]] Basis<To> convert(const Basis<F>& basis) {
  return {convert<To>(basis.p), convert<To>(basis.q), convert<To>(basis.difference)};
}
/// @}

}  // namespace isosimd::inline ISOSIMD_TARGET
