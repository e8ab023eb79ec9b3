/// \file
/// A deterministic basis of E[L^e], on a curve over Fp2 with (p + 1)^2 points.
#pragma once

#include <isosimd/curve/invariants.hpp>
#include <isosimd/curve/pairing.hpp>
#include <isosimd/detail/curve/point_search.hpp>
#include <isosimd/detail/odd/progression.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET {
namespace detail {

/// A `Basis` of two affine points with different x. Costs an inversion and a square root.
template <Field F>
ISOSIMD_NOINLINE Basis<F> basis_through(const Point<F>& p, const Point<F>& q, const F& a) {
  const Point<F> both = cubical_sum(p, q, F::zero(), a);
  std::array<F, 3> inverses{p.z, q.z, both.z + both.z};
  invert_all(std::span(inverses));
  const auto [p_x, q_x, scale] = together(p.x * inverses[0], q.x * inverses[1], p.z * q.z);

  // x(P - Q) - x(P + Q) is 4 y(P) y(Q) / (x(P) - x(Q))^2.
  const F yy = sqrt(y_squared<F>({p_x, F::one()}, a) * y_squared<F>({q_x, F::one()}, a));
  const F spread = yy * F(square(scale + scale));
  return {p_x, q_x, (both.x + spread) * inverses[2]};
}

template <Field F>
class BasisSearch {
  using Mask = typename F::Mask;
  using Cofactor = Words<F::Prime::value.size() + 1>;

 public:
  BasisSearch(const F& a, PrimePower order, const Cofactor& cofactor)
      : a_(a),
        curve_(Curve<F>::from_coefficient(a)),
        order_(order),
        cofactor_(cofactor),
        search_(a) {}

  ISOSIMD_NOINLINE Masked<Basis<F>> run_vartime() {
    const Mask is_smooth = ~is_singular(curve_);
    const Mask valid = order_.prime == 2 ? find_by_descent(is_smooth) : find_by_trial(is_smooth);
    return masked(basis_through(p_.point, q_.point, a_), valid);
  }

 private:
  /// A point that should have order l^e, and its multiple that then has order l.
  struct Generator {
    Point<F> point;
    Point<F> lowest;
  };

  ISOSIMD_NOINLINE void clear_cofactor(Generator& generator) const {
    generator.point = times_cofactor(generator.point, cofactor_, curve_);
    generator.lowest = times_power(generator.point, {order_.prime, order_.exponent - 1}, curve_);
  }

  /// The point of order 2 below X pairs trivially with (r, 0) exactly if x(X) - r is a square. So
  /// no multiplication is wasted: x(P) is no square, and x(Q) is one while x(Q) - r is none.
  ISOSIMD_NOINLINE Mask find_by_descent(Mask valid) {
    const F two = F::one() + F::one();
    const F twice_r = sqrt((a_ + two) * (a_ - two)) - a_;
    const auto non_square = [](const F& x) -> F {
      return F(square(x)) * PointSearch<F>::non_square();
    };
    valid = search_.next_vartime(p_.point, valid, [&](const F& candidate) {
      return Point<F>{non_square(candidate), F::one()};
    });
    // r is a square, and for x = r (t + 1)^2 / (t - 1)^2, x - r is a square times t.
    valid = search_.next_vartime(q_.point, valid, [&](const F& candidate) {
      const F t = non_square(candidate);
      const auto [plus, minus] = values_of(doubling::squared(t + F::one(), t - F::one()));
      return Point<F>{twice_r * plus, minus + minus};
    });
    clear_cofactor(p_);
    clear_cofactor(q_);
    return valid & has_prime_order(p_.lowest, 2, curve_) & has_prime_order(q_.lowest, 2, curve_) &
           is_zero(q_.lowest.x) & ~is_zero(p_.lowest.x);
  }

  /// P is the first point of full order, and Q the first after it that is independent of P.
  ISOSIMD_NOINLINE Mask find_by_trial(Mask wanted) {
    Mask has_p;
    Mask has_q;
    Generator next;
    while (declassify(wanted).any()) {
      wanted = search_.next_vartime(next.point, wanted,
                                    [](const F& x) { return Point<F>{x, F::one()}; });
      clear_cofactor(next);
      // One point that p + 1 does not annihilate proves the curve wrong.
      wanted = wanted & is_identity(times_power(next.lowest, {order_.prime, 1}, curve_));
      const Mask is_full = wanted & ~is_zero(next.lowest.z);
      const Mask is_q = is_full & has_p & are_independent(p_.lowest, next.lowest);
      conditional_assign(is_q, q_.point, next.point);
      conditional_assign(is_full & ~has_p, p_.point, next.point);
      conditional_assign(is_full & ~has_p, p_.lowest, next.lowest);
      has_p = has_p | is_full;
      has_q = has_q | is_q;
      wanted = wanted & ~is_q;
    }
    return has_q;
  }

  /// For points of odd order l. Up to about 128, listing P's multiples is cheaper than a pairing.
  [[nodiscard]] ISOSIMD_NOINLINE Mask are_independent(const Point<F>& p, const Point<F>& q) const {
    if (order_.prime > 128) {
      const auto pairing = weil_pairing(basis_through(p, q, a_), a_, {order_.prime, 1});
      return pairing.valid & ~equal(pairing.value, F::one());
    }
    Progression<F> multiples;
    multiples.start_all(p);
    Mask dependent;
    for (std::size_t i = 0; i < order_.prime / 2; ++i) {
      dependent = dependent | have_same_x(multiples.term(i, curve_), q);
    }
    return ~dependent;
  }

  F a_;
  Curve<F> curve_;
  PrimePower order_;
  Cofactor cofactor_;
  PointSearch<F> search_;
  Generator p_;
  Generator q_;
};

}  // namespace detail

/// A basis of E[L^exponent] on y^2 = x^3 + a x^2 + x, which must have (p + 1)^2 points over Fp2.
/// L^exponent must divide p + 1, and be more than 1. For L = 2, Q lies above (0, 0), so no kernel
/// P + [k]Q contains that point.
///
/// The basis depends on the lane's own curve alone, and is the same in every layout. Where it is
/// `valid`, it is checked to be a basis. The time depends on the curves.
template <unsigned L, Field F>
[[nodiscard]] Masked<Basis<F>> torsion_basis_vartime(const F& a, std::size_t exponent) {
  static_assert(detail::extension_degree<F> == 2,
                "a basis needs Fp2: over Fp, a curve with p + 1 points has only half of E[L^e]");
  const PrimePower order = detail::power_of<L>(exponent);
  const auto cofactor = detail::cofactor_of(detail::prime_successor<typename F::Prime>, order);
  if (exponent == 0 || !cofactor) return {};
  return detail::Workspace<detail::BasisSearch<F>>(a, order, *cofactor)->run_vartime();
}

/// `torsion_basis_vartime` without its mask, and so not constant-time either. All three coordinates
/// are 0 in a lane that is not valid. No basis has x(P) = 0, so `is_zero(basis.p)` gives those
/// lanes.
template <unsigned L, Field F>
[[nodiscard]] Basis<F> torsion_basis(const F& a, std::size_t exponent) {
  return torsion_basis_vartime<L>(a, exponent).value;
}

}  // namespace isosimd::inline ISOSIMD_TARGET
