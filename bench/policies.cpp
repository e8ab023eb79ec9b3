// Each way to carry across lanes, and each reduction, beside its baselines.
#include <isosimd/field/field.hpp>

#include <benchmark/benchmark.h>

#include <string>

using namespace isosimd;
using namespace isosimd::borrowing;
using detail::LimbOrder;

namespace {

/// Times step(result, x, y) on its own last result, and on four independent ones.
template <class Number, class Step>
void add_step(const std::string& name, Step step) {
  for (const std::size_t chains : {1U, 4U}) {
    const std::string kind = chains == 1 ? "/latency" : "/throughput of 4";
    benchmark::RegisterBenchmark(name + kind, [=](benchmark::State& state) {
      Number x[5]{};
      benchmark::DoNotOptimize(x);
      for ([[maybe_unused]] const auto iteration : state) {
        for (std::size_t i = 0; i < chains; ++i) step(x[i], x[i], x[4]);
        benchmark::ClobberMemory();
      }
    });
  }
}

template <class Policy, int Width, LimbOrder Order>
void add_carries(const std::string& name) {
  using Carries = detail::LaneCarries<Policy, Width, Order>;
  using Number = detail::Limbs<detail::IntegerVector<Order.lanes()>, Order.vectors>;
  add_step<Number>(name + "/add",
                   [](auto& r, auto& x, auto& y) { Carries::add(r.slot, x.slot, y.slot); });
  add_step<Number>(name + "/subtract",
                   [](auto& r, auto& x, auto& y) { Carries::subtract(r.slot, x.slot, y.slot); });
  if constexpr (Width < 64) {
    add_step<Number>(name + "/propagate",
                     [](auto& r, auto& x, auto&) { Carries::propagate(r.slot, x.slot); });
  }
}

template <int Width, LimbOrder Order>
void add_carry_policies(const std::string& layout) {
  add_carries<RippleCarry, Width, Order>("carries/" + layout + "/ripple");
  add_carries<KoggeStoneCarry, Width, Order>("carries/" + layout + "/Kogge-Stone");
  add_carries<PopcountCarry, Width, Order>("carries/" + layout + "/popcount");
  if constexpr (Width < 64) {
    add_carries<SaturatingCarry, Width, Order>("carries/" + layout + "/saturating");
  }
}

template <class F>
void add_product(const std::string& name) {
  benchmark::RegisterBenchmark("reduction/" + name + "/multiply", [](benchmark::State& state) {
    F a = F::one();
    const F b = a;
    for ([[maybe_unused]] const auto iteration : state) {
      a *= b;
      benchmark::DoNotOptimize(a);
    }
  });
}

template <class P, class Layout, class LimbRadix>
void add_special_reductions(const std::string& name) {
  add_product<Fp<P, Layout, LimbRadix, WordByWordReduction>>(name + "/word-by-word");
  add_product<Fp<P, Layout, LimbRadix, KaratsubaReduction>>(name + "/Karatsuba");
}

const bool added = [] {
  add_step<detail::Words<8>>("carries/8 limbs 2^64/scalar/add", [](auto& r, auto& x, auto& y) {
    detail::sum_words<8>(r.data(), x.data(), y.data());
  });
  add_carry_policies<64, LimbOrder{1, 8, 1}>("8 limbs 2^64");
  add_carry_policies<43, LimbOrder{1, 8, 1}>("8 limbs 2^43");
  add_carry_policies<43, LimbOrder{2, 4, 3, true}>("(2x4) 2^43, order (4)");
  add_carry_policies<43, LimbOrder{2, 4, 3, true, true}>("(2x4) 2^43, order (5)");

  add_special_reductions<P503, Lanes<1>, Radix<64>>("p503 scalar");
  add_special_reductions<P751, Lanes<1>, Radix<64>>("p751 scalar");
  add_special_reductions<P503, Lanes<4>, Radix<29>>("p503 (4x1) 2^29");
  add_special_reductions<P751, Lanes<4>, Radix<29>>("p751 (4x1) 2^29");
  add_special_reductions<P503, Lanes<8>, Radix<51>>("p503 (8x1) 2^51");
  add_product<Fp<P511, Lanes<8>, Radix<52>, WordByWordReduction>>("p511 (8x1) 2^52/word-by-word");
  add_product<Fp<P511, Lanes<8>, Radix<52>, PrecomputedReduction>>("p511 (8x1) 2^52/precomputed");
  add_product<Fp<P511, Lanes<1, 8>, Radix<64>, WordByWordReduction>>(
      "p511 (1x8) 2^64/word-by-word");
  add_product<Fp<P511, Lanes<1, 8>, Radix<64>, PrecomputedReduction>>(
      "p511 (1x8) 2^64/precomputed");
  add_product<Fp<P511, Lanes<2, 4>, Radix<43>, RippleCarry>>("p511 (2x4) 2^43/order (4)");
  add_product<Fp<P511, Lanes<2, 4>, Radix<43>, RippleCarry, InterleavedElements>>(
      "p511 (2x4) 2^43/order (5)");
  return true;
}();

}  // namespace
