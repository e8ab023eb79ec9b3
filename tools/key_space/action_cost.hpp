/// \file
/// The mean cost of an action in a batch: the library's own plans, weighted by how likely each step
/// is to run in each round.
#pragma once

#include <isosimd/curve/detail/odd/round_plan.hpp>
#include <isosimd/field/named_primes.hpp>
#include <isosimd/protocol/detail/fewest_items.hpp>
#include <isosimd/protocol/detail/nike/ctidh_key_space.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "modulus.hpp"

namespace key_space {

namespace detail = isosimd::detail;

struct Batch {
  std::size_t size;
  std::size_t bound;
};
using Batches = std::vector<Batch>;

/// In multiplications, for each item.
class ActionCost {
  /// Stands for any field with an item in each lane. A set is a stored format that serves every
  /// CPU, so its costs are those of no one backend.
  using F = isosimd::Fp<isosimd::P511, isosimd::Lanes<1>>;
  static constexpr detail::VeluCosts velu_costs = detail::batch_velu_costs;
  using Degree = detail::Degree<1>;

 public:
  ActionCost(const Modulus& modulus, std::size_t lanes)
      : lanes_(lanes),
        single_call_(10 / static_cast<double>(
                              detail::group_cost(lanes, static_cast<int>(bits_of(modulus.p))))),
        arrays_([&](detail::Arena& arena) { plan_.allocate(arena, modulus.primes.size()); }) {
    for (const std::uint32_t prime : modulus.primes)
      primes_.push_back(detail::with_shortest_chain(prime));
    cofactor_ = static_cast<double>(modulus.twos) * velu_costs.point_step;
    for (std::size_t i = 0; i < primes_.size(); ++i) cofactor_ += clearing(i, 1);
  }

  double operator()(const Batches& batches) {
    std::vector<Step> steps;
    std::vector<const std::vector<double>*> chances;
    for (std::size_t first = 0; const auto& [size, bound] : batches) {
      steps.push_back({&step_costs(first, size), 0});
      chances.push_back(&unfinished(first, bound));
      first += size;
    }

    double total = 0;
    double cost = 0;
    for (std::size_t round = 0;; ++round) {
      bool changed = false;
      for (std::size_t i = 0; i < steps.size(); ++i) {
        const double chance = round < chances[i]->size() ? (*chances[i])[round] : 0;
        changed = std::exchange(steps[i].chance, chance) != chance || changed;
      }
      if (changed || round == 0) cost = round_in_lanes(steps);
      if (cost == 0) return total / 100;
      total += cost;
    }
  }

 private:
  static constexpr double negligible = 1e-3;

  struct StepCosts : detail::OddStepCosts {
    double sampling;  ///< beyond what it would take to clear all of its primes from both points
  };

  struct Step {
    const StepCosts* costs;
    double chance;
  };

  [[nodiscard]] Degree degree(std::size_t first, std::size_t size) const {
    return Degree::first_of(std::span(primes_).subspan(first, size));
  }

  [[nodiscard]] double clearing(std::size_t first, std::size_t size) const {
    return velu_costs.point_step * detail::PrimeMultiplier<F>::steps(degree(first, size), 1);
  }

  const StepCosts& step_costs(std::size_t first, std::size_t size) {
    const auto [entry, is_new] = step_costs_.try_emplace({first, size});
    if (is_new) {
      double sampling = clearing(first, size) - 2 * clearing(first, 1);
      for (std::size_t i = first + 1; i < first + size; ++i)
        sampling += 2 * (clearing(i - 1, 2) - clearing(i, 1));
      entry->second = {detail::OddStepCosts::of<F>(degree(first, size), velu_costs), sampling};
    }
    return entry->second;
  }

  /// For each round, the chance that one lane has not yet had `bound` successes on this batch.
  const std::vector<double>& unfinished(std::size_t first, std::size_t bound) {
    const auto [entry, is_new] = unfinished_.try_emplace({first, bound});
    if (!is_new || bound == 0) return entry->second;
    const double fails = 1.0 / primes_[first].value;
    std::vector<double> successes(bound);
    successes[0] = 1;
    for (double chance = 1; chance > negligible / 10;
         chance = std::accumulate(successes.begin(), successes.end(), 0.0)) {
      entry->second.push_back(entry->second.size() < bound ? 1 : chance);
      for (std::size_t i = bound; i-- > 0;)
        successes[i] = successes[i] * fails + (i > 0 ? successes[i - 1] * (1 - fails) : 0);
    }
    return entry->second;
  }

  /// The lanes that are busy run the round together, or each alone if that is sooner.
  double round_in_lanes(const std::vector<Step>& steps) {
    double idle = 1;
    for (const Step& step : steps) idle *= 1 - step.chance;
    double together = 0;
    double busy_together = 0;
    double alone = 0;
    double ways = 1;
    for (std::size_t count = 1; count <= lanes_; ++count) {
      const auto busy = static_cast<double>(count);
      const auto others = static_cast<double>(lanes_ - count);
      ways *= (others + 1) / busy;
      const double chance = ways * std::pow(1 - idle, busy) * std::pow(idle, others);
      const bool shares = busy * single_call_ >= 1;
      together += shares ? chance : 0;
      (shares ? busy_together : alone) += chance * busy;
    }
    const auto round_of = [&](double busy) {
      std::vector<Step> taken;
      for (const auto& [costs, chance] : steps) {
        const double in_any = 1 - std::pow(std::max(0.0, 1 - chance / (1 - idle)), busy);
        if (in_any > negligible) taken.push_back({costs, in_any});
      }
      return round_cost(taken);
    };
    return (together > negligible ? together * round_of(busy_together / together) : 0) +
           (alone > negligible ? alone * single_call_ * round_of(1) : 0);
  }

  double round_cost(const std::vector<Step>& steps) {
    double total = 0;
    double none = 1;
    double just_one = 0;
    for (const auto& [costs, chance] : steps) {
      total += chance * (static_cast<double>(costs->isogeny) + costs->sampling);
      just_one = just_one * (1 - chance) + none * chance;
      none *= 1 - chance;
    }
    const isosimd::Cost strategy = plan_.solve(steps.size(), true, [&](std::size_t i) {
      const auto weighted = [&](isosimd::Cost cost) {
        return static_cast<isosimd::Cost>(static_cast<double>(cost) * steps[i].chance);
      };
      const StepCosts& costs = *steps[i].costs;
      return detail::OddStepCosts{weighted(costs.multiplication), weighted(costs.clearing), 0,
                                  weighted(costs.evaluation)};
    });
    // A round of one step samples one point.
    return total + static_cast<double>(strategy) + cofactor_ * (2 - just_one);
  }

  std::size_t lanes_;
  double single_call_;  ///< its time, as a share of a group's
  std::vector<detail::SmallPrime> primes_;
  double cofactor_ = 0;  ///< multiplying one point by p + 1
  std::map<std::pair<std::size_t, std::size_t>, StepCosts> step_costs_;
  std::map<std::pair<std::size_t, std::size_t>, std::vector<double>> unfinished_;
  detail::RoundPlan<F> plan_;
  detail::Arrays arrays_;
};

}  // namespace key_space
