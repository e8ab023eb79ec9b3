/// \file
/// A pair of points on a Montgomery curve: their curve, and the three-point ladder.
#pragma once

#include <isosimd/core/detail/workspace.hpp>
#include <isosimd/core/result.hpp>
#include <isosimd/core/secret.hpp>
#include <isosimd/curve/detail/any_scalar.hpp>
#include <isosimd/curve/detail/ladder.hpp>
#include <isosimd/curve/point.hpp>
#include <isosimd/field/detail/expression/frame.hpp>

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

  /// All zero, which is not a basis.
  Basis() = default;
  /// From the three x-coordinates.
  Basis(const F& x_p, const F& x_q, const F& x_difference)
      : p(x_p), q(x_q), difference(x_difference) {}
  /// \cond
  ISOSIMD_REFUSE(
      "a Basis needs x(P - Q) too: write Basis<F>{p, q, difference}, or basis_of(p, q, a) for "
      "points with y",
      Basis(const F&, const F& = {}));
  /// \endcond

  /// The coefficient a of the only curve y^2 = x^3 + a x^2 + x that has such points. No coordinate
  /// may be zero. Constant time. Costs an inversion.
  [[nodiscard]] ISOSIMD_NOINLINE F coefficient() const {
    using namespace borrowing;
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
/// identity or (0, 0), which holds for every basis of a torsion group larger than E[2], and for one
/// of E[2] whose Q is (0, 0). Constant time.
template <Field F, detail::AnyCurveOver<F> C = F>
ISOSIMD_NOINLINE Point<F> three_point_ladder(const Basis<F>& basis, const C& curve,
                                             const Scalars<F::lanes>& scalars, detail::Count bits) {
  const F& a = detail::coefficient_of(curve);
  detail::Workspace<detail::ThreePointLadder<F>> ladder(basis.p, basis.q, basis.difference, a);
  detail::in_environment<F>([&] { ladder->run(scalars, bits); });
  return ladder->sum();
}

/// The same for a scalar of any kind, as `multiple` takes it. Constant time. A k that may be
/// negative costs an inversion.
template <Field F, detail::AnyCurveOver<F> C = F>
[[nodiscard]] Point<F> three_point_ladder(Basis<F> basis, const C& curve,
                                          const detail::AnyScalar<F>& k) {
  if (k.may_be_negative()) {
    // P - [k]Q is the ladder on P and -Q, whose difference is P + Q.
    const Point<F> sum =
        differential_sum(Point<F>(basis.p), Point<F>(basis.q), Point<F>(basis.difference));
    conditional_assign(k.is_negative(), basis.difference, sum.x * inverse(sum.z));
  }
  return three_point_ladder(basis, curve, k.magnitudes(), k.bits());
}

}  // namespace isosimd::inline ISOSIMD_TARGET
