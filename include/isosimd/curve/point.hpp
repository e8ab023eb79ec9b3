/// \file
/// x-only arithmetic on Montgomery curves C y^2 = C x^3 + A x^2 + C x, over any field.
/// Each lane is its own curve and point. M is a multiplication and S a squaring.
#pragma once

#include <cstddef>
#include <isosimd/field/lazy.hpp>
#include <isosimd/field/power.hpp>
#include <isosimd/field/together.hpp>
#include <tuple>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET {

/// The pair of points with x-coordinate x / z. The identity is (x : 0) with x not zero.
template <Field F>
struct Point {
  F x;
  F z;
};

/// The curve with (A + 2C : 4C) = (a24 : c24).
template <Field F>
struct Curve {
  F a24;
  F c24;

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

/// [2]P. Cost: 4M + 2S.
template <Field F>
ISOSIMD_NOINLINE Point<F> doubled(const Point<F>& p, const Curve<F>& e) {
  const auto [plus, minus] = together(square(p.x + p.z), square(p.x - p.z));
  const auto gap = lazy(plus - minus);
  const auto [scaled, twisted] = together(e.c24 * minus, e.a24 * gap);
  return together_as<Point<F>>(scaled * plus, (scaled + twisted) * gap);
}

namespace detail {

/// `differential_sum` for the points at each index I, side by side. `sum` overlaps no operand.
template <Field F, std::size_t... I>
ISOSIMD_NOINLINE void differential_sums(Point<F>* sum, const Point<F>* p, const Point<F>* q,
                                        const Point<F>* difference, std::index_sequence<I...>) {
  constexpr std::size_t n = sizeof...(I);
  const auto cross =
      together((p[I].x - p[I].z) * (q[I].x + q[I].z)..., (p[I].x + p[I].z) * (q[I].x - q[I].z)...);
  const auto squares =
      together(square(cross[I] + cross[n + I])..., square(cross[I] - cross[n + I])...);
  assign_together(std::tie(sum[I].x..., sum[I].z...), difference[I].z * squares[I]...,
                  difference[I].x * squares[n + I]...);
}

}  // namespace detail

/// P + Q from P, Q and P - Q, which must be neither the identity nor (0, 0). Cost: 4M + 2S.
template <Field F>
Point<F> differential_sum(const Point<F>& p, const Point<F>& q, const Point<F>& difference) {
  Point<F> sum{F(detail::Unset{}), F(detail::Unset{})};
  detail::differential_sums(&sum, &p, &q, &difference, std::index_sequence<0>{});
  return sum;
}

/// (P, Q) becomes ([2]P, P + Q), given P - Q. Cost: 8M + 4S, in three rounds of four.
template <Field F>
ISOSIMD_NOINLINE void ladder_step(Point<F>& p, Point<F>& q, const Point<F>& difference,
                                  const Curve<F>& e) {
  const auto [p_sum, p_difference] = add_sub(p.x, p.z);
  const auto [plus, minus, u, v] = together(square(p_sum), square(p_difference),
                                            p_difference * (q.x + q.z), p_sum * (q.x - q.z));
  const auto gap = lazy(plus - minus);
  const auto [scaled, twisted, q_plus, q_minus] =
      together(e.c24 * minus, e.a24 * gap, square(u + v), square(u - v));
  assign_together(std::tie(p.x, p.z, q.x, q.z), scaled * plus, (scaled + twisted) * gap,
                  difference.z * q_plus, difference.x * q_minus);
}

}  // namespace isosimd::inline ISOSIMD_TARGET
