/// \file
/// Three projective points as a `Basis`.
#pragma once

#include <isosimd/curve/basis.hpp>
#include <isosimd/curve/invariants.hpp>

#include <array>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// x(P), x(Q) and x(P - Q), with 0 for the identity. Costs an inversion.
template <Field F>
ISOSIMD_NOINLINE Basis<F> affine_basis(const Point<F>& p, const Point<F>& q,
                                       const Point<F>& difference) {
  std::array scales{p.z, q.z, difference.z};
  invert_all(std::span(scales));
  return together_as<Basis<F>>(p.x * scales[0], q.x * scales[1], difference.x * scales[2]);
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
