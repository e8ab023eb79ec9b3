// After Phalakarn et al.: SIKEp751's chains on several cores, PCP beside PCS.
#include <benchmark/benchmark.h>

#include <array>
#include <protocol/sike/instances.hpp>
#include <string>
#include <vector>

using namespace isosimd;
using namespace isosimd::detail::sike;

namespace {

/// Registers a benchmark of elapsed time, since processor time would count one thread alone.
template <class Body>
void add(const std::string& name, Body body) {
  benchmark::RegisterBenchmark(name, body)->Unit(benchmark::kMillisecond)->UseRealTime();
}

/// Whether the machine has too few cores to measure this; then it reports a skip.
bool skips(benchmark::State& timer, std::size_t cores, const std::string& instead) {
  if (cores <= detail::available_cores()) return false;
  timer.SkipWithMessage("needs " + std::to_string(cores) + " cores" + instead);
  return true;
}

/// A ladder and a chain. A fixed one is the paper's round 1, and any other its round 2.
template <unsigned L, class F>
void time_chain(benchmark::State& timer, const ChainKind& kind, bool two_ladders, Method method) {
  Workload workload = kind.workload(shipped_costs);
  workload.shape.two_ladders = two_ladders;
  const Schedule schedule =
      search(workload, {.method = method, .samples = 50, .refinements = 500}).schedule;
  const double modelled = 1e-6 * static_cast<double>(predict(schedule, workload).latency);
  if (skips(timer, kind.cores, "; modelled " + std::to_string(modelled) + " ms")) return;

  [[maybe_unused]] const typename detail::BackendOf<F>::Environment environment;
  const ScheduledIsogeny<SikeP751, L, F> chain(schedule);
  std::vector passengers(workload.shape.passengers, Point<F>{F::from_integer(5), F::one()});
  SecretIsogeny<F> isogeny;
  load_basis<SikeP751, L>(isogeny.basis);
  isogeny.a = F::from_integer(detail::starting_coefficient);
  isogeny.fixed = kind.fixed;
  isogeny.passengers = passengers;
  std::array<std::uint8_t, Sizes<SikeP751>::scalar3> scalar{};
  scalar.fill(0xa7);
  chain.run(isogeny, {scalar}, Threads{0});  // The first run makes a fixed basis's table.
  while (timer.KeepRunning()) chain.run(isogeny, {scalar}, Threads{0});
  timer.counters["modelled_ms"] = modelled;
}

template <unsigned L, class F>
void add_chains(const std::string& arithmetic) {
  constexpr unsigned degree = detail::ChainSteps<L, F>::degree;
  constexpr std::size_t steps = ScheduledIsogeny<SikeP751, L, F>::steps;
  constexpr bool vector = F::ways > 1;
  const auto add_round = [&](const std::string& round, bool fixed, bool two_ladders) {
    for (std::size_t cores = two_ladders ? 2 : 1; cores <= 4; ++cores) {
      const auto add_method = [&](const std::string& name, Method method) {
        add("chain/" + arithmetic + "/" + std::to_string(degree) + "^" + std::to_string(steps) +
                "/" + round + "/cores:" + std::to_string(cores) + "/" + name,
            [=](benchmark::State& timer) {
              time_chain<L, F>(timer, {degree, steps, cores, fixed, vector}, two_ladders, method);
            });
      };
      add_method("PCP", Method::pcp);
      if (cores == 1) continue;
      add_method("PCS", vector ? Method::vector_pcs : Method::pcs);
      add_method("list", Method::list);
    }
  };
  add_round("round 1", true, false);
  add_round("round 1, two ladders", true, true);
  add_round("round 2", false, false);
}

[[maybe_unused]] const bool registered = [] {
  using Vector = insecure::Sike<SikeP751, LowLatency>::Field;
  using Scalar = Fp2<Fp<P751, Lanes<1>>>;
  if constexpr (Vector::ways > 1) {
    add_chains<2, Vector>("vector");
    add_chains<3, Vector>("vector");
  }
  add_chains<2, Scalar>("scalar");
  add_chains<3, Scalar>("scalar");
  return true;
}();

}  // namespace
