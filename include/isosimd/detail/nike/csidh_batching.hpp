/// \file
/// The three batching methods, as rules over public counts.
#pragma once

#include <isosimd/protocol/csidh/parameters.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// A lane idles through a step if its kernel point is the identity or it has finished the prime.
struct BatchingRules {
  std::size_t most_idle;        ///< beyond this, the step is skipped
  std::size_t most_finished;    ///< beyond this, the prime is left to the single calls
  bool stops_at_bound;          ///< as it also is after as many steps as its bound
  std::uint64_t least_percent;  ///< and from the start, if all lanes have a kernel less often

  /// In fixed point: an integer kernel leaves the caller's floating-point state unguarded.
  [[nodiscard]] constexpr bool batches(std::uint32_t prime, std::size_t lanes) const {
    std::uint64_t percent = std::uint64_t{100} << 32;
    for (std::size_t lane = 0; lane < lanes && least_percent > 0; ++lane)
      percent -= percent / prime;
    return percent >> 32 >= least_percent;
  }
};

/// A lane that has finished a prime would discard a true isogeny, so without dummies the prime
/// leaves the batch with its first lane.
template <class Batching>
constexpr BatchingRules batching_rules(std::size_t lanes, bool dummy_free) {
  static_assert(std::same_as<Batching, ExtraDummy> || std::same_as<Batching, ExtraInfinity> ||
                    std::same_as<Batching, Combined>,
                "the batching method must be ExtraDummy, ExtraInfinity or Combined");
  if (lanes == 1) return {0, 0, false, 0};
  if (std::same_as<Batching, ExtraDummy>) return {lanes, 0, true, 0};
  // On eight lanes these odds give the paper's limits: the primes up to 19, or up to 29.
  if (std::same_as<Batching, ExtraInfinity>) return {0, 0, false, dummy_free ? 76U : 67U};
  // A step across the lanes costs about as much as two single ones.
  const std::size_t most_idle = lanes - 2;
  return {most_idle, dummy_free ? 0 : most_idle, false, 0};
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
