// Registers a function as a benchmark. tools/bench/report.py reads a name as TABLE/ROW/COLUMN.
#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

namespace support {

/// Thrown where this machine lacks a peer or has too few cores. The benchmark reports a skip.
struct Unavailable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Registers body(state), of which one iteration handles `items` items. It is timed by the wall
/// clock, so that threads and other processes count. An exception becomes the benchmark's error.
inline auto* add_loop(const std::string& name, std::size_t items,
                      std::function<void(benchmark::State&)> body) {
  const auto guarded = [items, body = std::move(body)](benchmark::State& state) {
    try {
      body(state);
      state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(items));
    } catch (const Unavailable& reason) {
      state.SkipWithMessage(reason.what());
    } catch (const std::exception& error) {
      state.SkipWithError(error.what());
    }
  };
  return benchmark::RegisterBenchmark(name, guarded)->UseRealTime();
}

/// Registers work(), which returns its result.
template <class Work>
auto* add(const std::string& name, std::size_t items, Work work) {
  return add_loop(name, items, [work](benchmark::State& state) {
    while (state.KeepRunning()) {
      auto result = work();
      benchmark::DoNotOptimize(result);
    }
  });
}

/// Registers work(inputs). The inputs are made from `arguments` when the benchmark first runs, are
/// not timed, and serve all its repetitions.
template <class Inputs, class Work, class... Arguments>
auto* add_with(const std::string& name, std::size_t items, Work work, Arguments... arguments) {
  return add_loop(name, items,
                  [=, inputs = std::shared_ptr<Inputs>()](benchmark::State& state) mutable {
                    if (!inputs) inputs = std::make_shared<Inputs>(arguments...);
                    while (state.KeepRunning()) {
                      auto result = std::invoke(work, *inputs);
                      benchmark::DoNotOptimize(result);
                    }
                  });
}

}  // namespace support
