/// \file
/// [m]P + [n]Q from the x-coordinates of a basis.
#pragma once

#include <isosimd/curve/basis.hpp>
#include <isosimd/curve/detail/binary_chain.hpp>
#include <isosimd/curve/detail/other_calls.hpp>
#include <isosimd/curve/detail/pairing_values.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

namespace isosimd::inline ISOSIMD_TARGET {

/// [m]P + [n]Q, for scalars of any kind and either sign, as `multiple` takes them. The points may
/// lie on the twist. Constant time. Cost: an inversion, and 9M + 6S for each bit of the longer
/// scalar.
///
/// It takes every basis of a torsion group E[k], and any other pair for which none of P, Q, P - Q
/// and P + Q is the identity or (0, 0). In the other lanes the result is (0 : 0), which is not a
/// point, and so it is where the curve is singular or has no such three points.
template <Field F, detail::AnyCurveOver<F> C = F>
[[nodiscard]] ISOSIMD_NOINLINE Point<F> linear_combination(const Basis<F>& basis, const C& curve,
                                                           const detail::AnyScalar<F>& m,
                                                           const detail::AnyScalar<F>& n) {
  const F& a = detail::coefficient_of(curve);
  const Point<F> p(basis.p);
  const Point<F> q(basis.q);
  const Point<F> sum = detail::cubical_sum(p, q, basis.difference, a);
  std::array<F, 4> xs{basis.p, basis.q, basis.difference, sum.x * inverse(sum.z)};
  const auto has_bad_corner = is_zero(xs[0]) | is_zero(xs[1]) | is_zero(xs[2]) | is_zero(xs[3]);
  // Negating one point exchanges the sum and the difference. Negating both changes no x.
  conditional_swap(m.is_negative() ^ n.is_negative(), xs[2], xs[3]);

  // The chain cannot take (0, 0), which every basis of E[2] has. There only the parities count.
  const auto m_bytes = m.magnitudes();
  const auto n_bytes = n.magnitudes();
  const auto is_of_two = is_zero(detail::y_squared(p, a)) & is_zero(detail::y_squared(q, a));
  Point<F> by_parity = Point<F>::identity();
  conditional_assign(m.is_odd(), by_parity, p);
  conditional_assign(n.is_odd(), by_parity, q);
  conditional_assign(m.is_odd() & n.is_odd(), by_parity, sum);

  detail::Workspace<detail::Combinations<F, 1, detail::SecretVector<detail::BinaryStep>>> chain;
  for (std::size_t lane = 0; lane < F::lanes; ++lane) {
    chain->chains[0][lane].steps.resize(std::max(m.bits(), n.bits()));
    chain->chains[0][lane].plan(m_bytes[lane], n_bytes[lane]);
  }
  Point<F> result;
  detail::in_environment<F>([&] {
    chain->set_basis(a, xs);
    result = detail::unpacked_point(chain->run());
  });
  conditional_assign(is_of_two, result, by_parity);
  const auto valid = detail::lies_on(basis, a) & (is_of_two | ~has_bad_corner);
  conditional_assign(~valid, result, Point<F>());
  return result;
}

/// \cond
ISOSIMD_REFUSE_OTHER_CALLS(
    linear_combination,
    "write linear_combination(basis, curve, m, n), or m * p + n * q for CurvePoints");
/// \endcond

}  // namespace isosimd::inline ISOSIMD_TARGET
