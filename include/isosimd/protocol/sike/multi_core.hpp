/// \file
/// The variant of SIKE that spreads one instance over several cores.
#pragma once

#include <algorithm>
#include <cstddef>
#include <isosimd/core/threads.hpp>
#include <isosimd/curve/strategy/format.hpp>
#include <isosimd/protocol/sike/scheduled_isogeny.hpp>
#include <isosimd/protocol/sike/shipped_schedules.hpp>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET {

/// One instance across the lanes of K cores. Each call starts its threads and joins them. With
/// fewer cores it is slower and gives the same bytes. The first call for each chain prepares a
/// constant schedule, in milliseconds for K = 2, 3 and 4, and with a short search for any other K.
template <std::size_t K>
struct MultiCore {};

namespace detail::sike {

/// The shipped schedule, or a new one if there is none.
inline Schedule schedule_for(const ChainKind& kind) {
  const Workload workload = kind.workload(shipped_costs);
  const auto* const shipped = std::ranges::find(shipped_strategies, kind, &ShippedStrategy::kind);
  if (shipped == shipped_strategies.end()) {
    return search(workload, {.samples = 20, .refinements = 100}).schedule;
  }
  WordReader splits(shipped->splits);
  return plan(read_strategy(splits, kind.steps), workload).schedule;
}

template <class Params, unsigned L, std::size_t Cores, bool Fixed, Field F>
const ScheduledIsogeny<Params, L, F>& scheduled_isogeny() {
  using Isogeny = ScheduledIsogeny<Params, L, F>;
  static const Isogeny isogeny(
      schedule_for({ChainSteps<L, F>::degree, Isogeny::steps, Cores, Fixed, (F::ways > 1)}));
  return isogeny;
}

template <std::size_t K>
struct VariantTraits<MultiCore<K>> : VariantTraits<LowLatency> {
  static_assert(K >= 2, "MultiCore needs at least two cores; on one, use LowLatency");

  /// Two isogenies never wait for each other, so each takes half of the cores. The first has the
  /// passengers, and any odd core.
  template <class Params, unsigned L, Field F, std::size_t N>
  static void compute(std::span<SecretIsogeny<F>, N> isogenies, const Scalars<F::lanes>& scalars) {
    const unsigned cores = available_cores();
    if constexpr (N == 1) {
      compute_one<Params, L, K>(isogenies[0], scalars, {cores});
    } else {
      parallel_for(2, {cores}, [&](std::size_t i) {
        run_and_wipe<F>([&] {
          if (i == 0) compute_one<Params, L, K - K / 2>(isogenies[0], scalars, {cores - cores / 2});
          if (i == 1)
            compute_one<Params, L, K / 2>(isogenies[1], scalars, {std::max(cores / 2, 1U)});
        });
      });
    }
  }

 private:
  template <class Params, unsigned L, std::size_t Cores, Field F>
  ISOSIMD_NOINLINE static void compute_one(SecretIsogeny<F>& isogeny,
                                           const Scalars<F::lanes>& scalars, Threads threads) {
    if constexpr (Cores == 1) {
      OnOneCore::compute<Params, L>(std::span<SecretIsogeny<F>, 1>(&isogeny, 1), scalars);
    } else if (isogeny.fixed) {
      scheduled_isogeny<Params, L, Cores, true, F>().run(isogeny, scalars, threads);
    } else {
      scheduled_isogeny<Params, L, Cores, false, F>().run(isogeny, scalars, threads);
    }
  }
};

}  // namespace detail::sike
}  // namespace isosimd::inline ISOSIMD_TARGET
