/// \file
/// SIKE's secret isogenies on several cores.
#pragma once

#include <isosimd/protocol/detail/sike/scheduled_isogeny.hpp>
#include <isosimd/protocol/detail/sike/shipped_schedules.hpp>
#include <isosimd/protocol/sike/multi_core.hpp>
#include <isosimd/schedule/detail/schedule_text.hpp>
#include <isosimd/schedule/search.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail::sike {

/// The shipped schedule, or the result of a short search if none is shipped for this kind of chain.
template <class Kind>  // A template, so that only a program with `MultiCore` compiles it.
Schedule schedule_for(const Kind& kind) {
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
  // Never destroyed, so that a thread may still use it after `main` returns.
  static const Isogeny* const isogeny = new Isogeny(schedule_for(
      ChainKind{ChainSteps<L, F>::degree, Isogeny::steps, Cores, Fixed, (F::ways > 1)}));
  return *isogeny;
}

template <std::size_t K>
struct VariantTraits<MultiCore<K>> : VariantTraits<LowLatency> {
  static_assert(K >= 2, "MultiCore needs at least two cores; on one, use LowLatency");

  /// `parallel_for` repeats a job that ran out of memory. That is safe here, since a job allocates
  /// nothing once it has begun to change its point.
  template <Field F>
  static void triple_both(std::array<Point<F>, 2>& points, const Curve<F>& unit,
                          std::size_t count) {
    parallel_for(2, available_cores(), [&](std::size_t i) {
      run_and_wipe<F>(
          [&] { ChainSteps<3, F>::multiply(points[i], unit, count, CurveShape::unit); });
    });
  }

  /// Two isogenies are independent, so each gets half of the cores. If K is odd, the first gets the
  /// extra core, since it has the passengers.
  template <class Params, unsigned L, Field F, std::size_t N>
  static void compute(std::span<SecretIsogeny<F>, N> isogenies, const Scalars<F::lanes>& scalars) {
    const unsigned cores = available_cores();
    if constexpr (N == 1) {
      compute_one<Params, L, K>(isogenies[0], scalars, {cores});
    } else {
      // `parallel_for` repeats a job that ran out of memory, so keep a copy of the passengers to
      // start again from.
      const SecretVector<Point<F>> passengers(isogenies[0].passengers.begin(),
                                              isogenies[0].passengers.end());
      parallel_for(2, cores, [&](std::size_t i) {
        run_and_wipe<F>([&] {
          if (i == 0) std::ranges::copy(passengers, isogenies[0].passengers.begin());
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

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::sike
