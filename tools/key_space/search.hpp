/// \file
/// Simulated annealing over the sizes and bounds of batches.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "../command/progress.hpp"
#include "action_cost.hpp"

namespace key_space {

/// The binary logarithm of the number of keys, if the library takes these batches.
inline std::optional<double> key_bits(const Batches& batches) {
  static const auto counts =
      detail::vector_counts<detail::longest_batch, detail::largest_batch_bound>();
  double bits = 0;
  for (const auto& [size, bound] : batches) {
    if (size == 0 || size > detail::longest_batch || bound > detail::largest_batch_bound ||
        counts[size][bound] >= detail::too_many_vectors) {
      return std::nullopt;
    }
    bits += std::log2(static_cast<double>(counts[size][bound]));
  }
  return bits;
}

/// Batches of one size with bounds as even as can be, if that gives enough keys.
inline std::optional<Batches> even_batches(std::size_t primes, std::size_t size, double wanted) {
  Batches batches;
  for (std::size_t left = primes; left > 0; left -= batches.back().size)
    batches.push_back({std::min(size, left), 0});
  for (std::size_t i = 0; const auto bits = key_bits(batches); ++i) {
    if (*bits >= wanted) return batches;
    ++batches[i % batches.size()].bound;
  }
  return std::nullopt;
}

class Search {
 public:
  Search(ActionCost& cost, double wanted, std::uint64_t seed, std::size_t steps)
      : cost_(cost), wanted_(wanted), random_(seed), steps_(steps) {}

  /// Annealing seldom changes the number of rounds. So half of the steps go to starts with batches
  /// of different sizes, and the other half to the best that came of those.
  Batches run(std::size_t primes) {
    std::vector<Batches> starts;
    for (const double share : {0.3, 0.45, 0.65, 0.9}) {
      const auto size = static_cast<std::size_t>(share * std::sqrt(primes)) + 1;
      if (const auto start = even_batches(primes, size, wanted_)) starts.push_back(*start);
    }
    if (const auto start = even_batches(primes, 1, wanted_); start && starts.empty())
      starts.push_back(*start);
    if (starts.empty()) {
      throw Refusal("the " + std::to_string(primes) +
                    " odd primes of p + 1 cannot give so many keys, even with exponents up to 127");
    }
    best_ = state_of(starts[0]);
    for (const Batches& start : starts) anneal(state_of(start), steps_ / 2 / starts.size());
    anneal(best_, steps_ - done_);
    return best_.batches;
  }

 private:
  struct State {
    Batches batches;
    double cost = 0;
    double bits = 0;
  };

  State state_of(const Batches& batches) {
    return {batches, cost_(batches), key_bits(batches).value_or(0)};
  }

  void anneal(State current, std::size_t steps) {
    for (std::size_t step = 0; step < steps; ++step) {
      Batches next = current.batches;
      for (std::size_t moves = 1 + below(2); moves > 0; --moves) change(next);
      if (key_bits(next)) {
        const State state = state_of(next);
        if (state.bits >= wanted_ && state.cost < best_.cost) best_ = state;
        const double temperature =
            0.002 * std::pow(0.02, static_cast<double>(step) / static_cast<double>(steps));
        if (std::exp((energy(current) - energy(state)) / temperature) > fraction()) current = state;
      }
      price_ += 0.02 * (1 - current.bits / wanted_);
      progress_(++done_, static_cast<isosimd::Cost>(best_.cost));
    }
  }

  /// An augmented Lagrangian: the price of missing keys rises for as long as there are too few.
  [[nodiscard]] double energy(const State& state) const {
    const double missing = 1 - state.bits / wanted_;
    return std::log(std::max(state.cost, 1.0)) + missing * (price_ + 20 * missing);
  }

  // The standard's distributions differ between libraries, and so would the result.
  std::size_t below(std::size_t limit) { return random_() % limit; }
  double fraction() { return static_cast<double>(random_() >> 11) * 0x1p-53; }

  /// A size or a bound may wrap around, which `key_bits` refuses.
  void change(Batches& batches) {
    const auto batch = batches.begin() + static_cast<std::ptrdiff_t>(below(batches.size()));
    Batch& other = batches[below(batches.size())];
    const bool has_next = batch + 1 != batches.end();
    switch (below(9)) {
      case 0:
        ++batch->bound;
        break;
      case 1:
        --batch->bound;
        break;
      case 2:
        ++batch->bound;
        --other.bound;
        break;
      case 3:
      case 4:
        ++batch->size;
        --other.size;
        break;
      case 5:
        if (has_next) std::swap(batch[0].size, batch[1].size);
        break;
      case 6:  // Two batches of one.
        if (batch->size > 1 && batch->size <= detail::longest_batch) {
          const Batch part{1 + below(batch->size - 1), batch->bound - below(2)};
          *batch = {batch->size - part.size, part.bound};
          batches.insert(batch, part);
        }
        break;
      case 7:  // One of two.
        if (has_next) {
          *batch = {batch[0].size + batch[1].size,
                    std::max(batch[0].bound, batch[1].bound) + below(2)};
          batches.erase(batch + 1);
        }
        break;
      default:  // A round fewer.
        const std::size_t most = std::ranges::max(batches, {}, &Batch::bound).bound;
        for (Batch& each : batches) each.bound -= each.bound == most ? 1 : 0;
    }
  }

  ActionCost& cost_;
  double wanted_;
  std::mt19937_64 random_;
  std::size_t steps_;
  std::size_t done_ = 0;
  command::ProgressBar progress_{"Choosing batches", steps_};
  double price_ = 1.5;
  State best_;
};

}  // namespace key_space
