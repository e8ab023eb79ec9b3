/// \file
/// The dual of a chain of isogenies.
#pragma once

#include <isosimd/curve/chain.hpp>
#include <isosimd/curve/isomorphism.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET {
namespace detail {

/// The map that takes two affine points with different x to two others. For any other points its
/// scale is zero.
template <Field F>
ISOSIMD_NOINLINE Isomorphism<F> isomorphism_through(std::span<const Point<F>, 2> from,
                                                    const std::array<Point<F>, 2>& to) {
  const auto run = [](std::span<const Point<F>, 2> pair) -> F {
    const auto [first, second] = together(pair[0].x * pair[1].z, pair[1].x * pair[0].z);
    return second - first;
  };
  const auto [from_zz, to_zz] = together(from[0].z * from[1].z, to[0].z * to[1].z);
  std::array<F, 3> inverses{run(from) * to_zz, from[0].z, to[0].z};
  invert_all(std::span(inverses));
  const auto [rise, from_x, to_x] =
      together(run(to) * from_zz, from[0].x * inverses[1], to[0].x * inverses[2]);
  const F scale = rise * inverses[0];
  return {scale, to_x - F(scale * from_x)};
}

/// Two points whose doubles are affine and differ: x = 1, and whichever of 2 and -2 has no order 2.
/// Modulo 3, and for a = 0 modulo 5, neither serves.
template <Field F>
std::array<Point<F>, 2> landmarks_on(const Curve<F>& e) {
  Point<F> other{F::one() + F::one(), F::one()};
  conditional_assign(is_zero(doubled(other, e).z), other.x, -other.x);
  return {{{F::one(), F::one()}, other}};
}

}  // namespace detail

/// The dual of `isogeny_chain<L>(domain, kernel, exponent)`. Replaces each of `points`, which lie
/// on that chain's codomain, with its image on `domain` itself. So the two in turn multiply by
/// L^exponent, also if j is 0 or 1728.
///
/// `complement` is any point that makes a basis of E[L^exponent] with `kernel`. Over Fp it may lie
/// on the twist. Constant time. Costs two chains.
///
/// Degree 2 itself is not `valid` if p is 3, or if p is 5 and a is 0.
template <unsigned L, Field F>
[[nodiscard]] ChainImage<F> dual_isogeny_chain(const Curve<F>& domain, const Point<F>& kernel,
                                               const Point<F>& complement, std::size_t exponent,
                                               std::span<Point<std::type_identity_t<F>>> points) {
  const PrimePower degree = detail::power_of<L>(exponent);
  if (!detail::value_of<F>(degree)) return {domain, {}};

  // The complement's image generates the dual's kernel. That gives the dual up to an isomorphism,
  // which for an odd degree is the identity: such isogenies all fix x = 0 and x = 1.
  const bool has_landmarks = L == 2 && exponent == 1;
  detail::SecretVector<Point<F>> carried{complement};
  if (has_landmarks) {
    for (const Point<F>& landmark : detail::landmarks_on(domain)) carried.push_back(landmark);
  }
  const auto there = isogeny_chain<L>(domain, kernel, exponent, carried);
  carried.insert(carried.end(), points.begin(), points.end());
  const std::span images = std::span(carried).last(points.size());
  const auto back =
      isogeny_chain<L>(there.codomain, carried[0], exponent, std::span(carried).subspan(1));
  auto valid = there.valid & back.valid;

  if (L == 2 && exponent > 0) {
    std::array<Point<F>, 2> from{{{F::zero(), F::one()}, {F::one(), F::one()}}};
    std::array<Point<F>, 2> to;
    if (has_landmarks) {
      from = {carried[1], carried[2]};
      to = detail::landmarks_on(domain);
      for (Point<F>& landmark : to) landmark = doubled(landmark, domain);
    } else {
      // After a step of degree 4, x = 0 and x = 1 lie in its dual's kernel: here, in the first one.
      to[1] = detail::times_power(kernel, {2, exponent - 2}, domain);
      to[0] = doubled(to[1], domain);
    }
    const auto onto_domain = detail::isomorphism_through<F>(from, to);
    for (Point<F>& image : images) onto_domain.push(image);
    valid = valid & ~is_zero(onto_domain.scale);
  }
  const auto is_torsion = detail::is_identity(detail::times_power(complement, degree, domain));
  std::ranges::copy(images, points.begin());
  return {domain, valid & is_torsion};
}

}  // namespace isosimd::inline ISOSIMD_TARGET
