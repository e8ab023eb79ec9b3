/// \file
/// Finds an isomorphism from the images of two points, as the dual of an even degree needs.
#pragma once

#include <isosimd/curve/isomorphism.hpp>

#include <array>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// The map x -> scale * x + shift that takes `from` to `to`. Each must be two affine points with
/// different x; otherwise the scale is zero.
template <Field F>
ISOSIMD_NOINLINE Isomorphism<F> isomorphism_through(std::span<const Point<F>, 2> from,
                                                    const std::array<Point<F>, 2>& to) {
  const auto run = [](std::span<const Point<F>, 2> pair) -> F {
    const auto [first, second] = together(pair[0].x * pair[1].z, pair[1].x * pair[0].z);
    return second - first;
  };
  const auto [from_zz, to_zz] = together(from[0].z * from[1].z, to[0].z * to[1].z);
  std::array<F, 3> inverses{run(from) * to_zz, from[0].z, to[0].z};
  invert_all(std::span(inverses));
  const auto [rise, from_x, to_x] =
      together(run(to) * from_zz, from[0].x * inverses[1], to[0].x * inverses[2]);
  const F scale = rise * inverses[0];
  return {scale, to_x - F(scale * from_x)};
}

/// Two points to follow through an isogeny of degree 2 and its dual. Their doubles must be affine
/// and distinct. They are x = 1, and whichever of x = 2 and x = -2 does not have order 2. Modulo 3,
/// and for a = 0 modulo 5, neither choice works.
template <Field F>
std::array<Point<F>, 2> landmarks_on(const Curve<F>& e) {
  Point<F> other{F::one() + F::one(), F::one()};
  conditional_assign(is_zero(doubled(other, e).z), other.x, -other.x);
  return {{{F::one(), F::one()}, other}};
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
