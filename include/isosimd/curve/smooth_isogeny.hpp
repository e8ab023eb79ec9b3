/// \file
/// Isogenies of a smooth degree that is known only at run time.
#pragma once

#include <isosimd/curve/chain.hpp>
#include <isosimd/strategy/mixed.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET {

/// A smooth degree's primes lie below this. A step takes time in proportion to its prime, and one
/// near the bound takes seconds.
inline constexpr std::uint32_t smoothness_bound = std::uint32_t{1} << 24;

namespace detail {

/// The powers are public, but their padding is copied from the stack, where secrets have been.
using PrimePowers = SecretVector<PrimePower>;

/// The powers in ascending order, one for each prime that is a factor. Nothing if a base is no
/// prime below the bound, or if no point over F has so large an order.
template <Field F>
std::optional<PrimePowers> normal_form(std::span<const PrimePower> factors) {
  PrimePowers powers;
  Natural<F> product{1};
  const auto fits = [&](std::uint64_t factor) { return scale_words(product, factor) == 0; };
  for (const PrimePower& factor : factors) {
    if (!is_prime_below(factor.prime, smoothness_bound) || !in_words(factor, fits)) {
      return std::nullopt;
    }
    if (factor.exponent == 0) continue;
    auto place = std::ranges::lower_bound(powers, factor.prime, {}, &PrimePower::prime);
    if (place == powers.end() || place->prime != factor.prime) {
      place = powers.insert(place, {factor.prime, 0});
    }
    place->exponent += factor.exponent;
  }
  return powers;
}

/// A tree with a leaf for each power. The costs are rough counts of products.
inline Strategy strategy_for(std::span<const PrimePower> powers) {
  std::vector<DegreeCosts> costs;
  for (const auto& [prime, exponent] : powers) {
    const Cost ladder = 12 * static_cast<Cost>(bit_length_vartime(prime));
    const Cost multiplication = prime == 2 ? 6 : prime == 3 ? 12 : ladder;
    costs.push_back({exponent * multiplication, exponent * 2 * prime});
  }
  return mixed_strategy(costs);
}

}  // namespace detail

/// `isogeny_chain` for a degree that is the product of `factors`, in any order. The kernel point
/// must have exactly that order. No lane is `valid` unless each base is a prime below
/// `smoothness_bound`. Constant time: it depends on the degree and the number of points alone.
///
/// What `isogeny_chain<2>` says of twists holds for an even degree, and what it says of degree 2
/// for twice an odd one.
template <Field F>
[[nodiscard]] ChainImage<F> smooth_isogeny(const Curve<F>& domain, const Point<F>& kernel,
                                           std::span<const PrimePower> factors,
                                           std::span<Point<std::type_identity_t<F>>> points = {}) {
  const auto powers = detail::normal_form<F>(factors);
  if (!powers) return {domain, {}};
  if (powers->empty()) return isogeny_chain<2>(domain, kernel, 0, points);

  ChainImage<F> image{domain, F::Mask::all()};
  Curve<F>& curve = image.codomain;
  detail::walk_kernel(
      detail::strategy_for(*powers), kernel, points,
      [&](Point<F> p, StepRange range) {
        for (std::size_t i = range.first; i < range.last; ++i) {
          p = detail::times_power(p, (*powers)[i], curve);
        }
        return p;
      },
      [&](std::size_t step, const Point<F>& generator, std::span<Point<F>> targets) {
        const auto [prime, exponent] = (*powers)[step];
        const auto valid =
            prime == 2   ? detail::walk_even_chain(curve, generator, exponent, targets)
            : prime == 3 ? detail::walk_ternary_chain(curve, generator, exponent, targets)
                         : detail::walk_odd_chain(curve, generator, {prime, exponent}, targets);
        image.valid = image.valid & valid;
      });
  return image;
}

/// The same for a degree that fits a word, which it factors. No lane is `valid` for degree 0.
/// Constant time in the curve and the points.
template <Field F>
[[nodiscard]] ChainImage<F> smooth_isogeny(const Curve<F>& domain, const Point<F>& kernel,
                                           std::uint64_t degree,
                                           std::span<Point<std::type_identity_t<F>>> points = {}) {
  detail::PrimePowers factors;
  while (degree != 1) {
    const std::uint64_t prime = degree == 0 ? 0 : detail::least_factor(degree, smoothness_bound);
    if (prime == 0) return {domain, {}};
    factors.push_back({static_cast<std::uint32_t>(prime), 1});
    degree /= prime;
  }
  return smooth_isogeny(domain, kernel, factors, points);
}

}  // namespace isosimd::inline ISOSIMD_TARGET
