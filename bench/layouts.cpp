// The layouts of AVX-512, each with its policies. Without the instructions, stand-ins are timed.
#include <isosimd/field/field.hpp>

#include <benchmark/benchmark.h>

#include <string>
#include <tuple>

using namespace isosimd;
using namespace isosimd::borrowing;

namespace {

/// Times x = step(x, y), so that each call waits for the one before.
template <class F, class Step>
void add_chain(const std::string& name, std::size_t operations, Step step) {
  benchmark::RegisterBenchmark(name, [=](benchmark::State& state) {
    [[maybe_unused]] const typename detail::BackendOf<F>::Environment environment;
    F x = F::from_integer(3);
    F y = F::from_integer(5);
    for (auto _ : state) {
      step(x, y);
      benchmark::DoNotOptimize(x);
    }
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(operations));
  });
}

template <class F>
void add_products(const std::string& policy = "") {
  const std::string name = F::name() + policy;
  add_chain<F>("mul/" + name, F::lanes, [](F& x, const F& y) { x = x * y; });
  add_chain<F>("sqr/" + name, F::lanes, [](F& x, const F&) { x = square(x); });
}

template <class F>
void add_mixed_sum() {
  add_chain<F>("mixed_add_sub/" + F::name(), F::lanes,
               [](F& x, const F& y) { x = mixed_add_sub(x, y); });
}

/// Includes the moves into the host's lanes and back.
template <class F>
void add_side_by_side() {
  add_chain<F>("together/" + F::name(), 4, [](F& x, F& y) {
    F unused[2];
    assign_together(std::tie(unused[0], unused[1], x, y), x * x, y * y, x * y, (x + y) * y);
  });
}

const bool registered = [] {
  add_products<Fp<P511, Lanes<8>, Radix<52>>>();
  add_products<Fp<P511, Lanes<4>, Radix<52>>>();
  add_products<Fp<P503, Lanes<8>, Radix<51>>>();
  add_products<Fp<P1020, Lanes<8>, Radix<52>>>();
  add_products<Fp<P2047, Lanes<8>, Radix<52>>>();
  add_products<Fp<P511, Lanes<8>, Radix<29>>>();
  add_products<Fp<P511, Lanes<8>, FloatRadix<47>>>();

  add_products<Fp<P511, Lanes<2, 4>, Radix<43>>>();
  add_products<Fp<P511, Lanes<2, 4>, Radix<43>, WordByWordReduction>>("/WordByWordReduction");
  add_products<Fp<P511, Lanes<2, 4>, Radix<43>, SaturatingCarry>>("/SaturatingCarry");
  add_mixed_sum<Fp<P511, Lanes<2, 4>, Radix<43>>>();
  add_products<Fp<P503, Lanes<4, 2>, Radix<51>>>();
  add_products<Fp<P434, Lanes<4, 2>, Radix<28>>>();
  add_products<Fp<P434, Lanes<4, 2>, Radix<28>, WordByWordReduction>>("/WordByWordReduction");
  add_products<Fp<P511, Lanes<4, 2>, Radix<29>>>();
  add_products<Fp<P511, Lanes<4, 2>, Radix<29>, WordByWordReduction>>("/WordByWordReduction");

  add_side_by_side<Fp<P511, SideBySide<Lanes<2, 4>>, Radix<43>>>();
  add_side_by_side<Fp<P511, SideBySide<Lanes<4>>, Radix<52>>>();
  add_side_by_side<Fp<P511, SideBySide<Lanes<4>>, FloatRadix<47>>>();
  add_side_by_side<Fp<P511, SideBySide<Lanes<4, 2>>, Radix<29>>>();
  add_side_by_side<Fp<P2047, SideBySide<Lanes<4>>>>();
  add_side_by_side<Fp<P2047, SideBySide<Lanes<4, 2>>>>();
  return true;
}();

}  // namespace
