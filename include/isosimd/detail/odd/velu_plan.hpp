/// \file
/// How an isogeny's kernel is divided into baby steps, giant steps and a remainder.
#pragma once

#include <isosimd/detail/odd/small_primes.hpp>
#include <isosimd/detail/odd/velu_costs.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Up to sign, the kernel of degree l is [g +- j]K for the b babies j = 1, 3, ..., 2b - 1 and the
/// giants g = 2b, 6b, 10b, ..., together with a remainder [2]K, [4]K, ... (Bernstein, De Feo,
/// Leroux and Smith, 2020). Candidates share the babies, and mask the giants and the remainder that
/// they lack. Without babies, the kernel is [1]K, [2]K, ...: Vélu's formulas.
struct VeluPlan {
  std::size_t babies = 0;

  [[nodiscard]] constexpr std::size_t giants(const SmallPrime& l) const {
    return babies == 0 ? 0 : (l.value - 1) / (4 * babies);
  }

  [[nodiscard]] constexpr std::size_t remainder(const SmallPrime& l) const {
    return (l.value - 1) / 2 - 2 * babies * giants(l);
  }

  /// The modelled time for the curve and `targets` points, in the unit of `costs`. An `int` holds
  /// it for the primes of a protocol.
  template <class Time = int>
  [[nodiscard]] constexpr Time cost(std::span<const SmallPrime> candidates, std::size_t targets,
                                    const VeluCosts& costs) const {
    const Time n = static_cast<Time>(targets);
    const Time b = static_cast<Time>(babies);
    std::size_t rest = 0;
    for (const SmallPrime& l : candidates) rest = std::max(rest, remainder(l));
    const Time plain = static_cast<Time>(rest) * (costs.point_step + 100 * (2 + 4 * n)) + 400 * n;
    if (b == 0) return plain;

    const auto sums = [&](Time count, Time terms) {
      return 100 * count + costs.further_product * (terms - count);
    };
    const Time per_baby = costs.point_step + 700 + n * sums(3, 5);
    const Time per_giant = costs.point_step + 100 * (2 + monomial_products(static_cast<int>(b))) +
                           sums(2, 2 * b + 2) + 200 + n * (sums(2, 2 * b + 1) + 400);
    const auto tree = [&](int degree) {
      const int levels = b > 1 ? bit_length_vartime(static_cast<unsigned>(b - 1)) : 0;
      const Time coefficients = degree * b * levels + b - 1;
      return sums(coefficients, coefficients + degree * degree * b * (b - 1) / 2);
    };
    return plain + 2 * costs.point_step + b * per_baby + 2 * tree(1) + n * (300 + tree(2)) +
           static_cast<Time>(giants(candidates.back())) * per_giant;
  }

  /// The most that `cheapest` takes for degrees up to `largest`: no more babies than giants.
  static constexpr std::size_t most_babies(std::size_t largest) {
    std::size_t most = 0;
    while (4 * (most + 1) * (most + 1) < largest) ++most;
    return most;
  }

  static constexpr VeluPlan cheapest(std::span<const SmallPrime> candidates, std::size_t targets,
                                     const VeluCosts& costs) {
    VeluPlan best;
    auto least = best.cost<std::int64_t>(candidates, targets, costs);
    const std::size_t most = most_babies(candidates.back().value);
    for (VeluPlan plan{2}; plan.babies <= most; ++plan.babies) {
      const auto cost = plan.cost<std::int64_t>(candidates, targets, costs);
      if (cost >= least) continue;
      best = plan;
      least = cost;
    }
    return best;
  }

 private:
  /// As `raise_monomials` makes them.
  static constexpr int monomial_products(int degree) {
    return degree == 1 ? 0
                       : degree + 1 + monomial_products(degree % 2 == 1 ? degree - 1 : degree / 2);
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
