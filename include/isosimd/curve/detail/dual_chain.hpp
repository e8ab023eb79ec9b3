/// \file
/// The dual of an isogeny of smooth degree. The image of a complement generates the dual's kernel,
/// which determines the dual up to an isomorphism. Comparing curves cannot find that isomorphism if
/// j is 0 or 1728, so it is taken from what the formulas do to known points.
#pragma once

#include <isosimd/curve/detail/landmarks.hpp>
#include <isosimd/curve/detail/order_argument.hpp>
#include <isosimd/curve/detail/passenger_argument.hpp>
#include <isosimd/curve/detail/smooth_chain.hpp>
#include <isosimd/curve/detail/x_only_argument.hpp>

#include <algorithm>
#include <array>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// For an odd degree the isomorphism is the identity, since Vélu's formulas fix x = 0 and x = 1, as
/// multiplication by the degree does. The degree must kill the complement, which is not checked.
template <unsigned L, Field F>
typename F::Mask run_odd_dual(Curve<F> curve, const Point<F>& kernel, Point<F> complement,
                              PrimeFactors degree, std::span<Point<F>> points) {
  const auto valid = run_smooth_chain<L, F>(curve, kernel, degree, {&complement, 1});
  return valid & run_smooth_chain<L>(curve, complement, degree, points);
}

/// An even degree 2^e m. The isogeny takes 2^e first, so its dual takes m first, and is then on the
/// very model that lies between the two parts. What is left is the dual of degree 2^e, whose
/// isomorphism is found from the images of two points.
template <unsigned L, Field F>
ISOSIMD_NOINLINE typename F::Mask run_even_dual(const Curve<F>& domain, const Point<F>& kernel,
                                                const Point<F>& complement, PrimeFactors degree,
                                                std::span<Point<F>> points) {
  const PrimePower twos = degree[0];
  const PrimeFactors odd = degree.subspan(1);
  const Point<F> even_kernel = times_factors(kernel, odd, domain);
  SecretVector<Point<F>> carried{times_factors(complement, odd, domain)};
  auto valid = is_identity(times_power(carried[0], twos, domain));

  const bool has_landmarks = twos.exponent == 1;
  if (has_landmarks) {
    for (const Point<F>& landmark : landmarks_on(domain)) carried.push_back(landmark);
  }
  const std::size_t kept = carried.size();
  if (!odd.empty()) carried.insert(carried.end(), {kernel, times_power(complement, twos, domain)});
  Curve<F> curve = domain;
  valid = valid & run_even_chain<F>(curve, even_kernel, twos.exponent, carried);
  if (!odd.empty()) {
    valid = valid & run_odd_dual<L>(curve, carried[kept], carried[kept + 1], odd, points);
  }

  // This chain may end on a twist, since the isomorphism onto the domain corrects that too.
  carried.resize(kept);
  carried.insert(carried.end(), points.begin(), points.end());
  valid = valid &
          run_even_chain_to_twist(curve, carried[0], twos.exponent, std::span(carried).subspan(1))
              .second;
  std::array<Point<F>, 2> from{{{F::zero(), F::one()}, {F::one(), F::one()}}};
  std::array<Point<F>, 2> to;
  if (has_landmarks) {
    from = {carried[1], carried[2]};
    to = landmarks_on(domain);
    for (Point<F>& landmark : to) landmark = doubled(landmark, domain);
  } else {
    // After a step of degree 4, x = 0 and x = 1 lie in the kernel of that step's dual. So the
    // isomorphism takes them to the points of order 2 and 4 in the original kernel.
    to[1] = times_power(even_kernel, {2, twos.exponent - 2}, domain);
    to[0] = doubled(to[1], domain);
  }
  const auto onto_domain = isomorphism_through<F>(from, to);
  std::ranges::copy(std::span(carried).subspan(kept), points.begin());
  for (Point<F>& image : points) onto_domain.push(image);
  return valid & ~is_zero(onto_domain.scale);
}

/// Replaces `points`, which lie on the codomain of `run_smooth_chain`, with their images on the
/// domain. Returns the lanes whose curve, kernel and complement were as required.
template <unsigned L, Field F>
typename F::Mask run_dual(const Curve<F>& domain, const Point<F>& kernel,
                          const Point<F>& complement, PrimeFactors degree,
                          std::span<Point<F>> points) {
  if constexpr (L == 2 || L == any_prime) {
    if (!degree.empty() && degree[0].prime == 2) {
      return run_even_dual<L>(domain, kernel, complement, degree, points);
    }
  }
  const auto is_torsion = is_identity(times_factors(complement, degree, domain));
  return is_torsion & run_odd_dual<L>(domain, kernel, complement, degree, points);
}

/// `run_dual` for the arguments of a public call, which it also checks.
template <unsigned L, Field F>
typename F::Mask push_through_dual(const Curve<F>& domain, const XOnly<F>& kernel,
                                   const XOnly<F>& complement, const AnyOrder<F>& degree,
                                   const AnyPassengers<F>& points) {
  if (!degree) return {};
  const auto valid = points.replace(domain, [&](std::span<Point<F>> pushed) {
    return run_dual<L>(domain, kernel.point(), complement.point(), degree.factors(), pushed);
  });
  return valid & kernel.lies_on(domain) & complement.lies_on(domain);
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
