// The lane-per-element kernels of the CSIDH and CTIDH primes. Rates count elements.
#include <isosimd/field/field.hpp>

#include <benchmark/benchmark.h>

using namespace isosimd;

namespace {

/// Times step(a, b), each on the result of the last.
template <class F, class Step>
void add(const char* operation, Step step) {
  benchmark::RegisterBenchmark(F::name() + "/" + operation, [step](benchmark::State& state) {
    F a = F::from_integer(3);
    const F b = inverse(a);
    for ([[maybe_unused]] const auto iteration : state) {
      step(a, b);
      benchmark::DoNotOptimize(a);
    }
    state.SetItemsProcessed(state.iterations() * benchmark::IterationCount{F::lanes});
  });
}

template <class... F>
bool add_fields() {
  (
      [] {
        add<F>("multiply", [](F& a, const F& b) { a *= b; });
        add<F>("square", [](F& a, const F&) { a = square(a); });
        add<F>("square, then multiply", [](F& a, const F& b) { a = square(a) * b; });
        add<F>("a * b - b * b", [](F& a, const F& b) { a = a * b - b * b; });
        add<F>("reduced sum", [](F& a, const F& b) { a += b; });
        add<F>("inverse", [](F& a, const F&) { a = inverse(a); });
        add<F>("is_square", [](F& a, const F& b) { conditional_assign(is_square(a), a, b); });
      }(),
      ...);
  return true;
}

const bool added =
    add_fields<Fp<P511, Lanes<4>, FloatRadix<47>>, Fp<P511, Lanes<8>, FloatRadix<47>>,
               Fp<P511, Lanes<4>, Radix<29>>, Fp<P511, Lanes<8>, Radix<29>>,
               Fp<P511, Lanes<1>, Radix<64>>, Fp<P1020>, Fp<P2047>>();

}  // namespace
