/// \file
/// x(P - Q) without y-coordinates, for two points that lie on a curve or both on its twist.
#pragma once

#include <isosimd/curve/basis.hpp>
#include <isosimd/curve/detail/cubical.hpp>
#include <isosimd/curve/invariants.hpp>

#include <array>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Ties x(P - Q) to w = B y(P) y(Q), for points with different x on B y^2 = x^3 + a x^2 + x. The
/// x-coordinates give x(P - Q) + x(P + Q), and x(P - Q) - x(P + Q) is 4 w / (x(P) - x(Q))^2. For
/// points that are not affine, w has the factor (z(P) z(Q))^2.
template <Field F>
class Difference {
 public:
  Difference(const Point<F>& p, const Point<F>& q, const F& a)
      : both_(cubical_sum(p, q, F::zero(), a)) {}

  [[nodiscard]] F numerator(const F& w) const { return both_.x + 4 * w; }
  [[nodiscard]] F denominator() const { return both_.z + both_.z; }

  /// The w for which x(P - Q) has this value.
  [[nodiscard]] F w_at(const F& x) const {
    return F(x * denominator() - both_.x) * F::template power_of_two<-2>();
  }

 private:
  Point<F> both_;
};

/// One of the two values of w for affine points, the same in every layout. Costs a square root.
template <Field F>
F w_of(const F& p, const F& q, const F& a) {
  return sqrt(y_squared(Point<F>(p), a) * y_squared(Point<F>(q), a));
}

/// The `Basis` of two points with different x, of which neither is the identity. x-coordinates do
/// not tell P - Q from P + Q, so the difference is either. Costs an inversion and a square root.
template <Field F>
ISOSIMD_NOINLINE Basis<F> basis_through(const Point<F>& p, const Point<F>& q, const F& a) {
  const Difference<F> difference(p, q, a);
  std::array<F, 3> inverses{p.z, q.z, difference.denominator()};
  invert_all(std::span(inverses));
  const auto [p_x, q_x, scale] = together(p.x * inverses[0], q.x * inverses[1], p.z * q.z);
  return {p_x, q_x, difference.numerator(w_of(p_x, q_x, a) * F(square(scale))) * inverses[2]};
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
