/// \file
/// A pair of points on a Montgomery curve: their curve, and the three-point ladder.
#pragma once

#include <isosimd/core/result.hpp>
#include <isosimd/core/secret.hpp>
#include <isosimd/curve/montgomery/point.hpp>
#include <isosimd/detail/core/workspace.hpp>
#include <isosimd/detail/curve/ladder.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET {

/// The x-coordinates of P, Q and P - Q.
template <Field F>
struct Basis {
  using Mask = typename F::Mask;  ///< A truth value for each lane.

  F p;           ///< x(P).
  F q;           ///< x(Q).
  F difference;  ///< x(P - Q).

  /// The a of the one curve y^2 = x^3 + a x^2 + x that has such points, if no coordinate is zero.
  /// Constant time. Costs an inversion.
  [[nodiscard]] ISOSIMD_NOINLINE F coefficient() const {
    const auto [pq, others] = together(p * q, (p + q) * difference);
    const auto [numerator, denominator] =
        together(square(F::one() - pq - others), (pq + pq) * (difference + difference));
    return numerator * inverse(denominator) - (p + q + difference);
  }
};

/// b becomes c in the lanes of the mask. Constant time.
template <Field F>
void conditional_assign(const typename F::Mask& mask, Basis<F>& b, const Basis<F>& c) {
  conditional_assign(mask, b.p, c.p);
  conditional_assign(mask, b.q, c.q);
  conditional_assign(mask, b.difference, c.difference);
}

/// A little-endian integer for each of N lanes.
template <std::size_t N>
using Scalars = std::array<std::span<const std::uint8_t>, N>;

/// P + [k]Q on y^2 = x^3 + a x^2 + x, for the lowest `bits` bits of each lane's secret k
/// (Faz-Hernández, López, Ochoa-Jiménez and Rodríguez-Henríquez, 2018). No P + [n]Q may be the
/// identity or (0, 0), which holds for a basis of the 3^e-torsion, and for one of the 2^e-torsion
/// with Q above (0, 0). Constant time.
template <Field F>
ISOSIMD_NOINLINE Point<F> three_point_ladder(const Basis<F>& basis, const F& a,
                                             const Scalars<F::lanes>& scalars, std::size_t bits) {
  struct State {
    detail::Ladder<F> ladder;
    Point<F> sum;
    Point<F> other;

    State(const Basis<F>& start, const F& coefficient)
        : ladder(start.q, coefficient), sum{start.p, F::one()}, other{start.difference, F::one()} {}
  };
  detail::Workspace<State> state(basis, a);
  detail::run_ladder(state->ladder, state->sum, state->other, scalars, bits);
  return state->sum;
}

}  // namespace isosimd::inline ISOSIMD_TARGET
