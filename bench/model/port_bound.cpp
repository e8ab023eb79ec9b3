// The default multiplications, for the port bound of `./dev bench report`. Without arguments it
// runs them under the trace; with one, it prints the cycles that each takes on this CPU.
#include <algorithm>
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

/// From the best of many short bursts, which alternate so that both run at one frequency.
double cycles(void (*operation)()) {
  double best = 1;
  double best_chain = 1;
  for (int burst = 0; burst < 2000; ++burst) {
    best = std::min(best, seconds(operation));
    best_chain = std::min(best_chain, seconds(dependent_additions));
  }
  return best / best_chain * chain_length;
}

template <class F>
void multiplication(const char* name, bool measure) {
  using model::operands;
  const auto operation = [] {
    operands<F>[0] = operands<F>[1] * operands<F>[2];
    asm volatile("" : : "r"(operands<F>) : "memory");
  };
  if (measure) {
    std::printf("%.0f\n", cycles(operation));
  } else {
    model::probe(std::string(name) + ", lanes: " + std::to_string(F::lanes), operation);
  }
}

}  // namespace

int main(int argc, char** /*argv*/) {
  multiplication<Fp<P434>>("Fp<P434>", argc > 1);
  multiplication<Fp<P511>>("Fp<P511>", argc > 1);
  multiplication<Fp<P1020>>("Fp<P1020>", argc > 1);
  multiplication<Fp<P2047>>("Fp<P2047>", argc > 1);
  multiplication<Fp<P4095>>("Fp<P4095>", argc > 1);
}
