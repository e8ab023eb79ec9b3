/// \file
/// How an isogeny's kernel is divided into baby steps, giant steps and a remainder.
#pragma once

#include <isosimd/curve/detail/odd/multiple_table.hpp>
#include <isosimd/curve/detail/odd/small_primes.hpp>
#include <isosimd/curve/detail/odd/velu_costs.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Up to sign, the kernel of degree l consists of [g +- j]K, for the b baby steps j = 1, 3, ..., 2b
/// - 1 and the giant steps g = 2b, 6b, 10b, ..., and of a remainder [2]K, [4]K, ... (Bernstein, De
/// Feo, Leroux and Smith, 2020). All candidate degrees use the same baby steps, and mask out the
/// giant steps and the remainder that they do not need. With b = 0, the remainder is [1]K, [2]K,
/// ..., which gives Vélu's formulas.
struct VeluPlan {
  std::size_t babies = 0;

  [[nodiscard]] constexpr std::size_t giants(const SmallPrime& l) const {
    return babies == 0 ? 0 : (l.value - 1) / (4 * babies);
  }

  [[nodiscard]] constexpr std::size_t remainder(const SmallPrime& l) const {
    return (l.value - 1) / 2 - 2 * babies * giants(l);
  }

  [[nodiscard]] constexpr std::size_t longest_remainder(
      std::span<const SmallPrime> candidates) const {
    std::size_t longest = 0;
    for (const SmallPrime& l : candidates) longest = std::max(longest, remainder(l));
    return longest;
  }

  /// The multiples that the baby steps and a remainder of `rest` points need, for a table that
  /// computes `width` at a time.
  [[nodiscard]] constexpr MultipleOrder kernel_multiples(std::size_t rest,
                                                         std::size_t width) const {
    if (babies == 0) return {rest - rest / 2, rest / 2, width};
    return {babies, rest, width};
  }

  /// The modelled time to compute the codomain and the images of `pushed` points, in the unit of
  /// `costs`. An `int` holds it for the primes of a protocol.
  template <class Time = int>
  [[nodiscard]] constexpr Time cost(std::span<const SmallPrime> candidates, std::size_t pushed,
                                    const VeluCosts& costs) const {
    const auto time = [](std::size_t count) { return static_cast<Time>(count); };
    const auto groups = [&](std::size_t count) { return time((count - 1) / costs.pairs + 1); };
    const Time n = time(pushed);
    const Time b = time(babies);
    // One product of packed values, and the products that join the pairs of a value at the end.
    const Time packed_product = 200 * time(costs.pairs);
    const Time joining = packed_product * time(costs.pairs / 2) * (n + 1);
    const std::size_t rest = longest_remainder(candidates);
    const Time plain = costs.point_step * time(kernel_multiples(rest, costs.pairs).groups()) +
                       packed_product * (groups(rest + costs.pairs) - 1) * (1 + 2 * n) + joining +
                       400 * n;
    if (b == 0) return plain;

    const auto sums = [&](Time count, Time terms) {
      return 100 * count + costs.further_product * (terms - count);
    };
    const auto tree = [&](int degree) {
      const int levels = b > 1 ? bit_length_vartime(static_cast<unsigned>(b - 1)) : 0;
      const Time coefficients = degree * b * levels + b - 1;
      return sums(coefficients, coefficients + degree * degree * b * (b - 1) / 2);
    };
    const Time forms = groups(babies) * packed_product * 7 / 2 + 2 * tree(1) +
                       n * (300 + b * sums(3, 5) + tree(2));
    const std::size_t most_giants = giants(candidates.back());
    const Time per_group = packed_product * (2 + monomial_products(static_cast<int>(b)) + 2 * n) +
                           time(costs.pairs) * (sums(2, 2 * b + 2) + n * sums(2, 2 * b + 1));
    return plain + forms + groups(most_giants) * per_group +
           costs.point_step * time(1 + MultipleOrder{most_giants, 0, costs.pairs}.groups());
  }

  /// The most baby steps that `cheapest` uses for degrees up to `largest`: no more than there are
  /// giant steps.
  static constexpr std::size_t most_babies(std::size_t largest) {
    std::size_t most = 0;
    while (4 * (most + 1) * (most + 1) < largest) ++most;
    return most;
  }

  /// The highest multiple of a point that `cheapest` uses, which keeps the table's size near the
  /// square root of the degree. With b baby steps the remainder's multiples stay below 4b, and for
  /// the largest b the giant steps' do too, so some plan always fits. The extra 32 * width lets
  /// small degrees use Vélu's formulas.
  static constexpr std::size_t most_multiples(std::size_t largest, std::size_t width) {
    return std::min(largest, 4 * most_babies(largest) + 32 * width);
  }

  static constexpr VeluPlan cheapest(std::span<const SmallPrime> candidates, std::size_t pushed,
                                     const VeluCosts& costs) {
    const SmallPrime& largest = candidates.back();
    const std::size_t most = most_babies(largest.value);
    const std::size_t room = most_multiples(largest.value, costs.pairs);
    VeluPlan best;
    auto least = std::numeric_limits<std::int64_t>::max();
    if (best.remainder(largest) <= room) least = best.cost<std::int64_t>(candidates, pushed, costs);
    for (VeluPlan plan{2}; plan.babies <= most; ++plan.babies) {
      if (2 * plan.giants(largest) > room) continue;
      const auto cost = plan.cost<std::int64_t>(candidates, pushed, costs);
      if (cost >= least) continue;
      best = plan;
      least = cost;
    }
    return best;
  }

 private:
  /// The number of packed products in `raise_monomials`.
  static constexpr int monomial_products(int degree) {
    if (degree == 1) return 0;
    return degree / 2 + 1 + monomial_products(degree % 2 == 1 ? degree - 1 : degree / 2);
  }
};

/// The sizes of the arrays in an isogeny's scratch.
struct IsogenyLimits {
  std::size_t pushed;
  std::size_t babies;
  std::size_t multiples;

  /// For the cheapest plans of all degrees up to `largest`.
  static constexpr IsogenyLimits of(std::size_t pushed, std::size_t largest, std::size_t width) {
    return {pushed, VeluPlan::most_babies(largest), VeluPlan::most_multiples(largest, width)};
  }
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
