/// \file
/// The affine coordinates of a point. The identity has none, so they come with a mask.
#pragma once

#include <isosimd/curve/full_point.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// The point (x, y).
template <Field F>
struct Affine {
  F x;  ///< The x-coordinate.
  F y;  ///< The y-coordinate.
  /// The lanes that have such coordinates. The others hold zeros, but are not the point (0, 0).
  typename F::Mask valid;
};

/// x / z and y / z. Not `valid` for the identity, or for (0 : 0 : 0). Constant time. Costs an
/// inversion.
template <Field F>
[[nodiscard]] ISOSIMD_NOINLINE Affine<F> affine(const FullPoint<F>& p) {
  const F scale = inverse(p.z);
  const auto [x, y] = together(p.x * scale, p.y * scale);
  return {x, y, ~is_zero(p.z)};
}

/// x / z. Not `valid` for the identity, or for (0 : 0). Constant time. Costs an inversion.
template <Field F>
[[nodiscard]] Masked<F> affine(const Point<F>& p) {
  return {p.x * inverse(p.z), ~is_zero(p.z)};
}

}  // namespace isosimd::inline ISOSIMD_TARGET
