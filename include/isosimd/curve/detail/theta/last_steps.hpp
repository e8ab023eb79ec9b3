/// \file
/// The last two steps of a chain whose generators have order 2^n. No points of order 8 are left for
/// them, so they take five square roots, of any sign.
#pragma once

#include <isosimd/curve/detail/theta/formula.hpp>

#include <array>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail::theta {

/// Takes the two steps. With z = D(o) on a step's domain, b = sqrt(z0 z1) and c = sqrt(z0 z2), the
/// dual null points are (z0 c u0, b c u0, c^2 u0, z0 b u2) and then (z0, b, c, sqrt(z0 z3)), where
/// u is D(T1).
template <Field F>
class LastSteps {
  using Theta = ThetaPoint<F>;

 public:
  /// The generators have order 4 and are squared. The passengers and the null point are in dual
  /// coordinates, and become those on the codomain.
  ///
  /// Returns the lanes in which both generators end at the identity. The formulas do not read T2,
  /// so nothing else shows that the kernel is the one that was asked for. It also covers two
  /// degenerate cases. If a z has a zero, the images end with three zeros. If the null point has
  /// three zeros, the weights are zero, and the images are no points.
  ISOSIMD_NOINLINE typename F::Mask run(Theta& dual_null, std::array<Theta, 2>& generators,
                                        std::span<Theta> passengers) {
    find_roots(dual_null);
    Theta(lazy_hadamard(generators[0])).unpack(u_[0], u_[1], u_[2], u_[3]);
    u_[0] = c_ * u_[0];
    dual_null = Theta(F(z_[0] * u_[0]), F(b_ * u_[0]), F(c_ * u_[0]), F(z_[0] * b_ * u_[2]));
    weights_ = reciprocal(dual_null);
    push_dual(passengers, weights_);
    for (Theta& generator : generators) hadamard_times(generator, weights_);

    find_roots(dual_null);
    dual_null = Theta(z_[0], b_, c_, sqrt(z_[0] * z_[3]));
    weights_ = reciprocal(dual_null);
    push_dual(passengers, weights_);
    push_dual<Theta>(generators, weights_);
    return are_proportional(generators[0], dual_null) & are_proportional(generators[1], dual_null);
  }

 private:
  ISOSIMD_NOINLINE void find_roots(Theta null) {
    hadamard_square(null);
    Theta(lazy_hadamard(null)).unpack(z_[0], z_[1], z_[2], z_[3]);
    b_ = sqrt(z_[0] * z_[1]);
    c_ = sqrt(z_[0] * z_[2]);
  }

  Theta weights_;
  std::array<F, 4> z_;
  std::array<F, 4> u_;
  F b_;
  F c_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::theta
