/// \file
/// Bounds on unreduced values, and the plan that keeps an operation within a kernel's limits.
#pragma once

#include <isosimd/detail/core/config.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Magnitudes count sixteenths of p.
inline constexpr int magnitude_of_prime = 16;

/// What is known at compile time about a value's limbs.
struct Bound {
  int weight;     ///< no limb exceeds this many times the largest carried limb
  int magnitude;  ///< the value's absolute size is at most this

  friend constexpr bool operator==(Bound, Bound) = default;
};

/// A bound that holds for both.
constexpr Bound covering(Bound x, Bound y) {
  return {std::max(x.weight, y.weight), std::max(x.magnitude, y.magnitude)};
}

/// More than the error of a bound that is computed in doubles from `ratio_to_prime`.
inline constexpr double rounding_error = 0.001;

/// The magnitude of `share` of R, which is `headroom` times p. No formula sums over 256 p, and the
/// cap keeps the quotients of `shrink` short.
constexpr int magnitude_below(double headroom, double share) {
  return static_cast<int>(std::min(headroom * share, 256.0) * magnitude_of_prime);
}

/// The product of magnitudes for `share` of p R. The cap only keeps it within an integer.
constexpr std::int64_t magnitude_products_below(double headroom, double share) {
  return static_cast<std::int64_t>(std::min(headroom * share, 1e9) * magnitude_of_prime *
                                   magnitude_of_prime);
}

/// What a kernel can take. Sums over products are over one reduction.
struct Limits {
  Bound reduced;                    ///< of a stored element: every reduction's output
  Bound storable;                   ///< of any value: beyond this, limbs could overflow
  int operand_weight;               ///< of a factor
  int weight_products;              ///< the sum of the factors' weights multiplied
  std::int64_t magnitude_products;  ///< the sum of the factors' magnitudes multiplied
  bool reduces_sums = false;        ///< sums are reduced at once, having no room to grow

  [[nodiscard]] constexpr bool holds(Bound x) const {
    return x.weight <= storable.weight && x.magnitude <= storable.magnitude;
  }

  [[nodiscard]] constexpr Bound sum(Bound x, Bound y) const {
    return reduces_sums ? reduced : Bound{x.weight + y.weight, x.magnitude + y.magnitude};
  }

  /// How many products of reduced elements one reduction takes.
  [[nodiscard]] constexpr std::size_t products_per_reduction() const {
    const std::int64_t by_magnitude = magnitude_products / reduced.magnitude / reduced.magnitude;
    return static_cast<std::size_t>(by_magnitude < weight_products ? by_magnitude
                                                                   : weight_products);
  }
};

/// What is done to an operand before use, in order of cost.
enum class Fit : std::uint8_t {
  as_is,
  carried,  ///< to weight one
  shrunk,   ///< to the reduced bound
};

constexpr Bound bound_after(Fit fit, Bound x, const Limits& limits) {
  if (fit == Fit::shrunk) return limits.reduced;
  return fit == Fit::carried ? Bound{1, x.magnitude} : x;
}

template <std::size_t Factors>
struct ProductPlan {
  std::array<Fit, Factors> fits{};
  bool feasible = false;  ///< otherwise the sum needs more than one reduction
};

/// Plans the sum of factors[0] * factors[1], factors[2] * factors[3], and so on. It shrinks the
/// largest factor while the value would be too large, then carries the heaviest while a column
/// could overflow. Both factors of a square are one value, so `squares` marks them to change alike.
template <std::size_t Factors>
constexpr ProductPlan<Factors> plan_products(std::array<Bound, Factors> factors,
                                             const std::array<bool, Factors>& squares,
                                             const Limits& limits) {
  ProductPlan<Factors> plan;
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
    const Fit fit = too_large ? Fit::shrunk : Fit::carried;
    const Bound fitted = bound_after(fit, factors[i], limits);
    if (fitted == factors[i]) return plan;
    for (const std::size_t j : {i, squares[i] ? i ^ 1 : i}) {
      factors[j] = fitted;
      plan.fits[j] = fit;
    }
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
