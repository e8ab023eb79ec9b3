/// \file
/// Bounds for lazy reduction, and the planner that keeps a sum of products within a backend's
/// limits.
#pragma once

#include <isosimd/core/detail/config.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A magnitude is measured in sixteenths of p.
inline constexpr int magnitude_of_prime = 16;

/// What is known at compile time about a value's limbs.
struct Bound {
  int weight;     ///< no limb exceeds this many times the largest carried limb
  int magnitude;  ///< the absolute value is at most this many sixteenths of p

  friend constexpr bool operator==(Bound, Bound) = default;
};

/// The smallest bound that contains both x and y.
constexpr Bound covering(Bound x, Bound y) {
  return {std::max(x.weight, y.weight), std::max(x.magnitude, y.magnitude)};
}

/// A safety margin for bounds that are computed in doubles. `ratio_to_prime` errs by only 2^-50.
inline constexpr double rounding_error = 0.001;

/// The magnitude of share * R, where R = headroom * p. It is capped at 256 p: no formula needs
/// more, and the quotients of `partial_reduce` then fit eight bits.
constexpr int magnitude_below(double headroom, double share) {
  return static_cast<int>(std::min(headroom * share, 256.0) * magnitude_of_prime);
}

/// The product of two magnitudes that amounts to share * p * R. The cap only prevents overflow.
constexpr std::int64_t magnitude_products_below(double headroom, double share) {
  return static_cast<std::int64_t>(std::min(headroom * share, 1e9) * magnitude_of_prime *
                                   magnitude_of_prime);
}

/// The largest bounds that a backend accepts. The limits on products apply to all the products that
/// share one reduction.
struct Limits {
  Bound reduced;                         ///< of every reduction's result, and so of an `Fp`
  Bound storable;                        ///< of any value: beyond this, limbs could overflow
  int operand_weight;                    ///< the largest weight of a factor
  int weight_products;                   ///< the largest sum of weight(x) * weight(y)
  std::int64_t magnitude_products;       ///< the largest sum of magnitude(x) * magnitude(y)
  bool reduces_sums = false;             ///< `add` and `subtract` reduce their results
  std::size_t most_products = SIZE_MAX;  ///< the most products in one sum

  [[nodiscard]] constexpr bool holds(Bound x) const {
    return x.weight <= storable.weight && x.magnitude <= storable.magnitude;
  }

  [[nodiscard]] constexpr Bound sum(Bound x, Bound y) const {
    return reduces_sums ? reduced : Bound{x.weight + y.weight, x.magnitude + y.magnitude};
  }

  /// How many products of reduced elements can share one reduction.
  [[nodiscard]] constexpr std::size_t products_per_reduction() const {
    const std::int64_t by_magnitude = magnitude_products / reduced.magnitude / reduced.magnitude;
    return static_cast<std::size_t>(by_magnitude < weight_products ? by_magnitude
                                                                   : weight_products);
  }
};

/// How an operand is prepared for a product, from the cheapest to the dearest.
enum class Fit : std::uint8_t {
  as_is,
  carried,  ///< to weight one
  reduced,  ///< to the reduced bound
};

constexpr Bound bound_after(Fit fit, Bound x, const Limits& limits) {
  if (fit == Fit::reduced) return limits.reduced;
  return fit == Fit::carried ? Bound{1, x.magnitude} : x;
}

template <std::size_t Factors>
struct ProductPlan {
  std::array<Fit, Factors> fits{};
  bool feasible = false;  ///< otherwise the sum needs more than one reduction
};

/// Plans factors[0] * factors[1] + factors[2] * factors[3] + ... with one reduction. While the
/// value would be too large, it partially reduces the factor of largest magnitude. While a column
/// could overflow, it carries the factor of largest weight. `squares` marks both factors of a
/// square, which are one value and so change together.
template <std::size_t Factors>
constexpr ProductPlan<Factors> plan_products(std::array<Bound, Factors> factors,
                                             const std::array<bool, Factors>& squares,
                                             const Limits& limits) {
  ProductPlan<Factors> plan;
  if (Factors / 2 > limits.most_products) return plan;
  for (;;) {
    std::int64_t weights = 0;
    std::int64_t magnitudes = 0;
    std::size_t heaviest = 0;
    std::size_t largest = 0;
    for (std::size_t i = 0; i < Factors; ++i) {
      if (factors[i].weight > factors[heaviest].weight) heaviest = i;
      if (factors[i].magnitude > factors[largest].magnitude) largest = i;
      if (i % 2 == 0) continue;
      weights += std::int64_t{factors[i - 1].weight} * factors[i].weight;
      magnitudes += std::int64_t{factors[i - 1].magnitude} * factors[i].magnitude;
    }

    const bool too_large = magnitudes > limits.magnitude_products;
    plan.feasible = !too_large && weights <= limits.weight_products &&
                    factors[heaviest].weight <= limits.operand_weight;
    if (plan.feasible) return plan;

    const std::size_t i = too_large ? largest : heaviest;
    const Fit fit = too_large ? Fit::reduced : Fit::carried;
    const Bound fitted = bound_after(fit, factors[i], limits);
    if (fitted == factors[i]) return plan;
    for (const std::size_t j : {i, squares[i] ? i ^ 1 : i}) {
      factors[j] = fitted;
      plan.fits[j] = fit;
    }
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
