/// \file
/// The three batching methods, as rules over public counts.
#pragma once

#include <isosimd/protocol/csidh/parameters.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A lane is idle in a step if its kernel point is the identity, or if it has finished that prime.
struct BatchingRules {
  /// A step is skipped if more lanes than this would be idle.
  std::size_t most_idle;
  /// A prime is left to single calls once more lanes than this have finished it.
  std::size_t most_finished;
  /// Whether a prime is also left to single calls after as many steps as its bound.
  bool stops_at_bound;
  /// A prime is never batched if the chance that every lane has a kernel point is below this.
  std::uint64_t least_percent;

  /// Whether (1 - 1 / prime)^lanes reaches `least_percent`. It uses fixed point, because with an
  /// integer backend the caller's floating-point modes, traps included, are still in force.
  [[nodiscard]] constexpr bool batches(std::uint32_t prime, std::size_t lanes) const {
    std::uint64_t percent = std::uint64_t{100} << 32;
    for (std::size_t lane = 0; lane < lanes && least_percent > 0; ++lane)
      percent -= percent / prime;
    return percent >> 32 >= least_percent;
  }
};

/// A lane that has finished a prime could only compute dummy isogenies for it. So the dummy-free
/// style leaves a prime to single calls as soon as one lane has finished it.
template <class Batching>
constexpr BatchingRules batching_rules(std::size_t lanes, bool dummy_free) {
  static_assert(std::same_as<Batching, ExtraDummy> || std::same_as<Batching, ExtraInfinity> ||
                    std::same_as<Batching, Combined>,
                "the batching method must be ExtraDummy, ExtraInfinity or Combined");
  if (lanes == 1) return {0, 0, false, 0};
  if (std::same_as<Batching, ExtraDummy>) return {lanes, 0, true, 0};
  // On eight lanes these percentages give the paper's limits: the primes up to 19 are not batched,
  // or up to 29 in the dummy-free style.
  if (std::same_as<Batching, ExtraInfinity>) return {0, 0, false, dummy_free ? 76U : 67U};
  // A step across the lanes costs about as much as two single ones.
  const std::size_t most_idle = lanes - 2;
  return {most_idle, dummy_free ? 0 : most_idle, false, 0};
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
