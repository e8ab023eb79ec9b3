/// \file
/// x-only arithmetic on Montgomery curves C y^2 = C x^3 + A x^2 + C x, over any field.
/// Each lane is its own curve and point. M is a multiplication and S a squaring.
#pragma once

#include <isosimd/detail/formula/waves.hpp>
#include <isosimd/field/lazy.hpp>
#include <isosimd/field/power.hpp>
#include <isosimd/field/together.hpp>

#include <tuple>

namespace isosimd::inline ISOSIMD_TARGET {

/// The pair of points with x-coordinate x / z. The identity is (x : 0) with x not zero.
template <Field F>
struct Point {
  F x;  ///< The numerator.
  F z;  ///< The denominator.
};

/// The curve with (A + 2C : 4C) = (a24 : c24).
template <Field F>
struct Curve {
  F a24;  ///< A + 2C.
  F c24;  ///< 4C.

  /// The curve y^2 = x^3 + a x^2 + x.
  static Curve from_coefficient(const F& a) {
    const auto two = lazy(F::one() + F::one());
    return {a + two, two + two};
  }

  /// A / C. Costs an inversion.
  [[nodiscard]] F coefficient() const {
    const F half_a = a24 + a24 - c24;
    return (half_a + half_a) * inverse(c24);
  }
};

/// The lanes that hold no elliptic curve: C is 0, or A is 2C or -2C. Constant time.
template <Field F>
[[nodiscard]] ISOSIMD_NOINLINE typename F::Mask is_singular(const Curve<F>& e) {
  return is_zero(e.c24) | is_zero(e.a24) | equal(e.a24, e.c24);
}

/// p becomes q in the lanes of the mask.
template <Field F>
void conditional_assign(const typename F::Mask& mask, Point<F>& p, const Point<F>& q) {
  conditional_assign(mask, p.x, q.x);
  conditional_assign(mask, p.z, q.z);
}

/// Exchanges p and q in the lanes of the mask.
template <Field F>
void conditional_swap(const typename F::Mask& mask, Point<F>& p, Point<F>& q) {
  conditional_swap(mask, p.x, q.x);
  conditional_swap(mask, p.z, q.z);
}

namespace detail {

/// The curve (a24 : 1). Doubling and tripling take one product less on it.
template <Field F>
struct UnitCurve {
  F a24;
  bool a24_is_two = false;  ///< known in public, which saves another

  ISOSIMD_NOINLINE static UnitCurve from_coefficient(const F& a) {
    return {(a + F::one() + F::one()) * F::template power_of_two<-2>()};
  }
};

/// The values of `doubling::weighted`.
auto weights(const auto& e, const auto& minus, const auto& gap) {
  return values_of(doubling::weighted(e, minus, gap));
}

template <Field F>
auto weights(const UnitCurve<F>& e, const F& minus, const auto& gap) {
  struct Weights {
    const F& scaled;
    F twisted;
  };
  return Weights{minus, e.a24_is_two ? F(gap + gap) : F(e.a24 * gap)};
}

/// The rest of a doubling, after `doubling::squared`.
void finish_doubling(auto& twice, const auto& plus, const auto& minus, const auto& e) {
  const auto gap = lazy(plus - minus);
  const auto [scaled, twisted] = weights(e, minus, gap);
  assign_values(std::tie(twice.x, twice.z), doubling::combined(scaled, twisted, plus, gap));
}

/// For a `Point` on a `Curve` or a `UnitCurve`, or a `PackedPair` on a `PackedCurve`. `twice` may
/// be p.
template <class P, class E>
ISOSIMD_NOINLINE void double_into(P& twice, const P& p, const E& e) {
  const auto [plus, minus] = values_of(doubling::squared(p.x + p.z, p.x - p.z));
  finish_doubling(twice, plus, minus, e);
}

}  // namespace detail

/// [2]P. Cost: 4M + 2S.
template <Field F>
Point<F> doubled(const Point<F>& p, const Curve<F>& e) {
  Point<F> twice{F(detail::Unset{}), F(detail::Unset{})};
  detail::double_into(twice, p, e);
  return twice;
}

namespace detail {

/// (0 : 0) is no point, and so not the identity.
template <Field F>
typename F::Mask is_identity(const Point<F>& p) {
  return is_zero(p.z) & ~is_zero(p.x);
}

/// For a `Point` or a `PackedPair`. `sum` may be any operand.
template <class P>
ISOSIMD_NOINLINE void add_into(P& sum, const P& p, const P& q, const P& difference) {
  const auto [u, v] = values_of(addition::crossed(p.x + p.z, p.x - p.z, q));
  const auto [plus, minus] = values_of(addition::squared(u, v));
  assign_values(std::tie(sum.x, sum.z), addition::scaled(difference.x, difference.z, plus, minus));
}

}  // namespace detail

/// P + Q from P, Q and P - Q, which must be neither the identity nor (0, 0). Cost: 4M + 2S.
template <Field F>
Point<F> differential_sum(const Point<F>& p, const Point<F>& q, const Point<F>& difference) {
  Point<F> sum{F(detail::Unset{}), F(detail::Unset{})};
  detail::add_into(sum, p, q, difference);
  return sum;
}

/// (P, Q) becomes ([2]P, P + Q), given P - Q. Cost: 8M + 4S, in three waves of four.
template <Field F>
ISOSIMD_NOINLINE void ladder_step(Point<F>& p, Point<F>& q, const Point<F>& difference,
                                  const Curve<F>& e) {
  namespace addition = detail::addition;
  namespace doubling = detail::doubling;
  const auto [p_sum, p_difference] = add_sub(p.x, p.z);
  const auto [plus, minus, u, v] =
      values_of(doubling::squared(p_sum, p_difference), addition::crossed(p_sum, p_difference, q));
  const auto gap = lazy(plus - minus);
  const auto [scaled, twisted, q_plus, q_minus] =
      values_of(doubling::weighted(e, minus, gap), addition::squared(u, v));
  assign_values(std::tie(p.x, p.z, q.x, q.z), doubling::combined(scaled, twisted, plus, gap),
                addition::scaled(difference.x, difference.z, q_plus, q_minus));
}

}  // namespace isosimd::inline ISOSIMD_TARGET
