// The default multiplications, for the port bound of `./dev bench report`. Without arguments it
// runs them under the trace; with one, it prints the cycles that each takes on this CPU.
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>

#include "probe.hpp"

using namespace isosimd;

namespace {

constexpr int calls = 50;
constexpr int chain_length = 1024;

/// Takes one cycle for each addition, whatever the clock frequency is. Each call continues the last
/// one's chain, or the two would overlap.
void dependent_additions() {
  static const volatile std::uint64_t unknown = 1;
  static volatile std::uint64_t total = 0;
  std::uint64_t x = total;
  const std::uint64_t y = unknown;
#pragma GCC unroll chain_length
  for (int i = 0; i < chain_length; ++i) x = detail::opaque(x + y);
  total = x;
}

double seconds(void (*operation)()) {
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < calls; ++i) operation();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The median of many short bursts, each beside one of the chain, so that both have one frequency.
double cycles(void (*operation)()) {
  std::array<double, 2001> ratios{};
  for (double& ratio : ratios) ratio = seconds(operation) / seconds(dependent_additions);
  std::ranges::sort(ratios);
  return ratios[ratios.size() / 2] * chain_length;
}

template <class F>
void multiplication(bool measure) {
  using model::operands;
  const auto operation = [] {
    operands<F>[0] = operands<F>[1] * operands<F>[2];
    asm volatile("" : : "r"(operands<F>) : "memory");
  };
  if (measure) {
    std::printf("%.0f\n", cycles(operation));
  } else {
    model::probe(F::name(), operation);
  }
}

}  // namespace

int main(int argc, char** /*argv*/) {
  multiplication<Fp<P434>>(argc > 1);
  multiplication<Fp<P511>>(argc > 1);
  multiplication<Fp<P1020>>(argc > 1);
  multiplication<Fp<P2047>>(argc > 1);
  multiplication<Fp<P4095>>(argc > 1);
}
