/// \file
/// Points with a y-coordinate on y^2 = x^3 + a x^2 + x.
#pragma once

#include <isosimd/curve/invariants.hpp>
#include <isosimd/curve/multiple.hpp>
#include <isosimd/detail/curve/cubical.hpp>
#include <isosimd/detail/curve/masked.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET {

/// The point (x / z, y / z). The identity is (0 : y : 0) with y not zero.
template <Field F>
struct FullPoint {
  using Mask = typename F::Mask;  ///< A truth value for each lane.

  F x;  ///< The numerator of the x-coordinate.
  F y;  ///< The numerator of the y-coordinate.
  F z;  ///< The denominator of both.

  /// The identity in every lane.
  static FullPoint identity() { return {F::zero(), F::one(), F::zero()}; }

  /// The point without its sign. Constant time.
  [[nodiscard]] Point<F> x_only() const { return {select(is_zero(z), y, x), z}; }

  /// -P. Constant time.
  [[nodiscard]] FullPoint operator-() const { return {x, -y, z}; }
};

/// p becomes q in the lanes of the mask. Constant time.
template <Field F>
void conditional_assign(const typename F::Mask& mask, FullPoint<F>& p, const FullPoint<F>& q) {
  conditional_assign(mask, p.x, q.x);
  conditional_assign(mask, p.y, q.y);
  conditional_assign(mask, p.z, q.z);
}

/// The lanes in which the curve is not singular and P lies on it: the precondition of the functions
/// that take a `FullPoint`. Constant time.
template <Field F>
[[nodiscard]] ISOSIMD_NOINLINE typename F::Mask is_on_curve(const FullPoint<F>& p, const F& a) {
  const F yz = p.y * p.z;
  const auto satisfies = equal(F(square(yz)), detail::y_squared<F>({p.x, p.z}, a));
  return satisfies & (~is_zero(p.z) | (is_zero(p.x) & ~is_zero(p.y))) &
         ~is_singular(Curve<F>::from_coefficient(a));
}

/// The lanes in which P and Q are the same point. Constant time.
template <Field F>
[[nodiscard]] ISOSIMD_NOINLINE typename F::Mask equal(const FullPoint<F>& p,
                                                      const FullPoint<F>& q) {
  return detail::have_same_x<F>({p.x, p.z}, {q.x, q.z}) &
         detail::have_same_x<F>({p.y, p.z}, {q.y, q.z});
}

/// One of the two points with this x-coordinate, with z = 1, and the same in every layout. Not
/// `valid` where its y lies outside the field, or the curve is singular. Constant time. Costs a
/// square root.
template <Field F>
[[nodiscard]] ISOSIMD_NOINLINE Masked<FullPoint<F>> lift_x(const F& x, const F& a) {
  const FullPoint<F> lifted{x, sqrt(detail::y_squared<F>({x, F::one()}, a)), F::one()};
  return detail::masked(lifted, is_on_curve(lifted, a));
}

/// The same for any `Point`, the identity included. Constant time. Costs an inversion more, so that
/// the sign does not depend on how x and z are scaled.
template <Field F>
[[nodiscard]] ISOSIMD_NOINLINE Masked<FullPoint<F>> lift_x(const Point<F>& p, const F& a) {
  auto [lifted, valid] = lift_x<F>(p.x * inverse(p.z), a);  // (0, 0) if z is zero
  conditional_assign(is_zero(p.z), lifted, FullPoint<F>::identity());
  return detail::masked(lifted, valid & ~(is_zero(p.x) & is_zero(p.z)));
}

/// P + Q, for any two points: equal, opposite or the identity. No single formula is complete on a
/// curve of even order, so the chord and the tangent are both computed. Constant time. Cost: 18M +
/// 2S.
template <Field F>
[[nodiscard]] ISOSIMD_NOINLINE FullPoint<F> point_sum(const FullPoint<F>& p, const FullPoint<F>& q,
                                                      const F& a) {
  const auto [px, py, qx, qy] = together(p.x * q.z, p.y * q.z, q.x * p.z, q.y * p.z);
  const auto [zz, az, yz, pzz] = together(p.z * q.z, a * p.z, p.y * p.z, p.z * p.z);
  const auto [tangent, azz] = together(p.x * (p.x + p.x + p.x + az + az), az * q.z);

  // The slope is rise / run. A vertical line leads to the identity by itself.
  const auto same = equal(px, qx) & equal(py, qy);
  const F rise = select(same, tangent + pzz, qy - py);
  const F run = select(same, yz + yz, qx - px);
  const auto [rise2, run2] = together(square(rise), square(run));
  const auto [steep, others, run3, start] =
      together(rise2 * zz, run2 * (azz + px + qx), run2 * run, run2 * px);
  const F x = steep - others;
  const auto [sum_x, climb, height, sum_z] =
      together(run * x, rise * (start - x), run3 * py, run3 * zz);

  FullPoint<F> sum{sum_x, climb - height, sum_z};
  conditional_assign(is_zero(p.z), sum, q);
  conditional_assign(is_zero(q.z), sum, p);
  return sum;
}

/// [k]P, for the lowest `bits` bits of each lane's secret k, and any P. The ladder runs on x, and
/// y comes from its two last points (Okeya and Sakurai, 2001). Constant time.
template <Field F>
[[nodiscard]] ISOSIMD_NOINLINE FullPoint<F> multiple(const FullPoint<F>& p,
                                                     const Scalars<F::lanes>& scalars,
                                                     std::size_t bits, const F& a) {
  const Point<F> base = p.x_only();
  const auto [own, next] =
      detail::consecutive_multiples(base, scalars, bits, Curve<F>::from_coefficient(a));

  // x(R - P) - x(R + P) is 4 y(R) y(P) / (x(R) - x(P))^2.
  const Point<F> both = detail::cubical_sum(own, base, F::zero(), a);
  const auto [total, ahead, yz, zz] =
      together(both.x * next.z, both.z * next.x, (p.y + p.y) * p.z, (own.z + own.z) * next.z);
  const F scale = yz * zz;
  FullPoint<F> result{own.x * scale, total - ahead - ahead, own.z * scale};

  // The scale is zero if R is -P, as is any R but the identity when P has order 2.
  conditional_assign(is_zero(next.z), result, -p);
  conditional_assign(is_zero(own.z), result, FullPoint<F>::identity());
  return result;
}

/// [k]P, for a public little-endian k. Constant time in the point and the curve.
template <Field F>
[[nodiscard]] FullPoint<F> multiple(const FullPoint<F>& p, std::span<const std::uint8_t> k,
                                    const F& a) {
  const detail::SharedScalar<F> shared(k);
  return multiple(p, shared.scalars, shared.bits, a);
}

/// [k]P, for a public k. Constant time in the point and the curve.
template <Field F>
[[nodiscard]] FullPoint<F> multiple(const FullPoint<F>& p, std::uint64_t k, const F& a) {
  return multiple(p, detail::bytes_of(detail::Words<1>{k}), a);
}

/// [k]P, for a public k of either sign and up to 128 bits. Constant time in the point and the
/// curve.
template <Field F, class Integer>
  requires std::is_convertible_v<const Integer&, std::uint64_t>
[[nodiscard]] FullPoint<F> multiple(const FullPoint<F>& p, const Integer& k, const F& a) {
  const detail::AnyInteger integer(k);
  return multiple(integer.negative != 0 ? -p : p, detail::bytes_of(integer.magnitude), a);
}

/// x(P), x(Q) and x(P - Q), as the pairings and the three-point ladder take them. Not `valid` where
/// one of the three is the identity, or a point is not on the curve. Constant time. Costs an
/// inversion.
template <Field F>
[[nodiscard]] ISOSIMD_NOINLINE Masked<Basis<F>> basis_of(const FullPoint<F>& p,
                                                         const FullPoint<F>& q, const F& a) {
  const FullPoint<F> difference = point_sum(p, -q, a);
  std::array scales{p.z, q.z, difference.z};
  const auto is_affine = ~(is_zero(p.z) | is_zero(q.z) | is_zero(difference.z));
  invert_all(std::span(scales));
  return detail::masked(
      together_as<Basis<F>>(p.x * scales[0], q.x * scales[1], difference.x * scales[2]),
      is_affine & is_on_curve(p, a) & is_on_curve(q, a));
}

/// The points of a `Basis`, with their y-coordinates.
template <Field F>
struct LiftedBasis {
  FullPoint<F> p;  ///< P, as `lift_x` gives it.
  FullPoint<F> q;  ///< Q, with the sign that makes the difference right.
  /// The lanes in which the curve has such points. The results in the others mean nothing.
  typename F::Mask valid;
};

/// P and Q, which a `Basis` fixes up to a common sign. Constant time. Costs two square roots.
template <Field F>
[[nodiscard]] ISOSIMD_NOINLINE LiftedBasis<F> lift_basis(const Basis<F>& basis, const F& a) {
  const auto p = lift_x(basis.p, a);
  auto q = lift_x(basis.q, a);
  const auto is_swapped =
      detail::have_same_x<F>(point_sum(p.value, q.value, a).x_only(), {basis.difference, F::one()});
  conditional_assign(is_swapped, q.value, -q.value);
  return {p.value, q.value,
          p.valid & q.valid & detail::is_difference(basis.p, basis.q, basis.difference, a)};
}

}  // namespace isosimd::inline ISOSIMD_TARGET
