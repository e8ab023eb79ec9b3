// Squeezing SHAKE256, one stream at a time and across lanes.
#include <isosimd/simd/shake.hpp>

#include <benchmark/benchmark.h>

#include <array>

namespace {

template <std::size_t N>
void squeeze(benchmark::State& state) {
  std::array<std::array<std::uint8_t, 136>, N> blocks{};
  std::array<std::span<std::uint8_t>, N> outputs;
  for (std::size_t lane = 0; lane < N; ++lane) outputs[lane] = blocks[lane];
  isosimd::Shake256Lanes<N> shake;
  while (state.KeepRunning()) {
    shake.squeeze(outputs);
    benchmark::DoNotOptimize(blocks);
  }
  state.SetItemsProcessed(state.iterations() * std::int64_t{N});
}

}  // namespace

BENCHMARK(squeeze<1>)->Name("SHAKE256 block, 1 lane");
BENCHMARK(squeeze<8>)->Name("SHAKE256 block, 8 lanes");
