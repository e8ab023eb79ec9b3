/// \file
/// Prepares points for the pairings: two that have y, or one that has only x together with a basis.
#pragma once

#include <isosimd/curve/detail/affine_basis.hpp>
#include <isosimd/curve/detail/differences.hpp>
#include <isosimd/curve/detail/pairing_values.hpp>
#include <isosimd/curve/full_point.hpp>

#include <array>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// For any two points. Costs an inversion.
template <Field F>
ISOSIMD_NOINLINE PointPair<F> pair_of(const FullPoint<F>& p, const FullPoint<F>& q, const F& a) {
  const auto are_equal = equal(p, q);
  const FullPoint<F> difference =
      point_sum(p, FullPoint<F>{q.x, select(are_equal, q.y, -q.y), q.z}, a);
  return {affine_basis(p.x_only(), q.x_only(), difference.x_only()),
          is_on_curve(p, a) & is_on_curve(q, a), is_zero(p.z), is_zero(q.z), are_equal};
}

/// (R, P) and (R, Q) for the Weil pairing, with one choice of R's sign. A point counts as equal to
/// its negative, since that pairing is trivial too. Costs a square root and two inversions.
template <Field F>
ISOSIMD_NOINLINE std::array<PointPair<F>, 2> pairs_with_basis(const Point<F>& r,
                                                              const Basis<F>& basis, const F& a) {
  const F x = r.x * inverse(r.z);
  const std::array others{basis.p, basis.q};
  const std::array differences{Difference<F>(Point<F>(x), Point<F>(basis.p), a),
                               Difference<F>(Point<F>(x), Point<F>(basis.q), a)};
  std::array inverses{differences[0].denominator(), differences[1].denominator(),
                      y_squared(Point<F>(basis.p), a)};
  invert_all(std::span(inverses));

  // w(R, Q) is w(R, P) w(P, Q) / w(P, P). If P has order 2, so have the others, and each w is 0.
  const F with_p = w_of(x, basis.p, a);
  const F of_basis = Difference<F>(Point<F>(basis.p), Point<F>(basis.q), a).w_at(basis.difference);
  const std::array<F, 2> w{with_p, F(with_p * of_basis) * inverses[2]};

  std::array<PointPair<F>, 2> pairs;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    PointPair<F>& pair = pairs[i];
    pair = pair_of<F>({x, others[i], differences[i].numerator(w[i]) * inverses[i]}, a);
    pair.p_is_identity = is_identity(r);
    pair.are_equal = equal(x, others[i]);
    pair.exists = ((pair.exists | pair.are_equal) & ~is_zero(r.z)) | pair.p_is_identity;
  }
  return pairs;
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
