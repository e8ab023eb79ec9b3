// CSIDH and CTIDH by instantiation, batch length and thread count. Rates count items.
#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include <string>

#include "support/nike_inputs.hpp"

using namespace isosimd;

namespace {

/// Times call(inputs, threads) on as many keys as the benchmark's first argument.
template <class Nike, class Call>
auto* add(const std::string& name, Call call) {
  const auto body = [call](benchmark::State& state) {
    const support::NikeInputs<Nike> inputs(static_cast<std::size_t>(state.range(0)));
    const Threads threads{static_cast<unsigned>(state.range(1))};
    for ([[maybe_unused]] const auto iteration : state)
      benchmark::DoNotOptimize(call(inputs, threads));
    state.SetItemsProcessed(state.iterations() * state.range(0));
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    state.counters["peak_KiB"] = static_cast<double>(usage.ru_maxrss);
  };
  return benchmark::RegisterBenchmark(name, body)
      ->ArgNames({"items", "threads"})
      ->UseRealTime()
      ->Unit(benchmark::kMillisecond);
}

/// Returns the benchmark of `derive_batch`, which takes further arguments.
template <class Nike>
auto* add_protocol(const std::string& name) {
  constexpr std::int64_t lanes = Nike::lanes;
  add<Nike>(name + "/derive", [](const auto& in, Threads) { return in.derive(); })->Args({1, 1});
  add<Nike>(name + "/validate", [](const auto& in, Threads) {
    return in.validate();
  })->Args({1, 1});
  add<Nike>(name + "/validate_batch", [](const auto& in, Threads) {
    return in.validate_batch();
  })->Args({lanes, 1});
  return add<Nike>(name + "/derive_batch",
                   [](const auto& in, Threads threads) { return in.derive_batch(threads); })
      ->Args({lanes, 1});
}

const bool added = [] {
  add_protocol<Csidh<Csidh512>>("Csidh512, Oayt, Combined")
      ->Args({64, 1})
      ->Args({64, 2})
      ->Args({640, 1});
  add_protocol<Csidh<Csidh512, Oayt, ExtraDummy>>("Csidh512, Oayt, ExtraDummy");
  add_protocol<Csidh<Csidh512, Oayt, ExtraInfinity>>("Csidh512, Oayt, ExtraInfinity");
  add_protocol<Csidh<Csidh512, DummyFree>>("Csidh512, DummyFree, Combined");
  add_protocol<Csidh<Csidh512, Classic>>("Csidh512, Classic, Combined");
  add_protocol<Ctidh<Ctidh511>>("Ctidh511");
  add_protocol<Ctidh<Ctidh512>>("Ctidh512");
  add_protocol<Ctidh<Ctidh1024>>("Ctidh1024");
  add_protocol<Ctidh<Ctidh2048>>("Ctidh2048");
  return true;
}();

}  // namespace
