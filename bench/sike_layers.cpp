// Tables 1 to 4 of "Highly Vectorized SIKE for AVX-512", for p503, and their four-lane equivalents.
// Names end in the paper's (curve operations x Fp2 operations x Fp operations x lanes).
#include <isosimd/curve/basis.hpp>
#include <isosimd/curve/detail/chain_steps.hpp>
#include <isosimd/field/named_primes.hpp>

#include <benchmark/benchmark.h>

#include <string>

using namespace isosimd;
using namespace isosimd::borrowing;

namespace {

/// Registers operation(state) on a `State` of zeros, which take as long as any other value.
template <class State, class Operation>
void add(const std::string& name, std::size_t instances, Operation operation) {
  benchmark::RegisterBenchmark(name, [=](benchmark::State& timer) {
    detail::Workspace<State> state;
    while (timer.KeepRunning()) {
      operation(*state);
      benchmark::ClobberMemory();
    }
    timer.SetItemsProcessed(timer.iterations() * static_cast<std::int64_t>(instances));
  });
}

template <class F>
void table_1(const std::string& ways) {
  using K = detail::BackendOf<F>;
  struct State {
    typename K::Environment environment;
    typename K::Element x;
    typename K::Element y;
    typename K::Wide wide;
  };
  add<State>("1/integer multiplication/" + ways, F::lanes,
             [](State& s) { K::product(s.wide, s.x, s.y); });
  add<State>("1/Montgomery reduction/" + ways, F::lanes, [](State& s) { K::reduce(s.x, s.wide); });
  add<State>("1/Montgomery multiplication/" + ways, F::lanes,
             [](State& s) { K::multiply(s.x, s.x, s.y); });
}

template <class F>
void table_2(const std::string& ways) {
  using State = std::array<F, 2>;
  add<State>("2/Fp2 multiplication/" + ways, F::lanes, [](State& s) { s[0] *= s[1]; });
  add<State>("2/Fp2 squaring/" + ways, F::lanes, [](State& s) { s[0] = square(s[0]); });
}

/// With two points to a ladder, as many as N ways hold.
template <class F, std::size_t N = 4>
void ladder(const std::string& ways) {
  using G = Packed<F, N>;
  add<std::array<detail::Sums<G>, 2>>("3/ladder step/" + ways, F::lanes * N / 4, [](auto& s) {
    detail::formula::ladder_step<detail::formula::CurveBy::coefficient>(s[0], s[1]);
  });
}

template <unsigned Degree, class G>
void isogeny(const std::string& ways) {
  struct State {
    G p;
    detail::PackedCurve<G> e;
    detail::formula::Isogeny<Degree, G> map;
  };
  constexpr std::size_t points = G::Way::lanes * G::size / 2;
  const std::string degree = "4/" + std::to_string(Degree);
  add<State>((Degree == 4 ? "3/doubling/" : "3/tripling/") + ways, points, [](State& s) {
    Degree == 4 ? detail::formula::double_point(s.p, s.p, s.e)
                : detail::formula::triple_point(s.p, s.p, s.e);
  });
  add<State>(degree + "-isogeny generation/" + ways, points,
             [](State& s) { s.map.generate(s.p, s.e); });
  add<State>(degree + "-isogeny evaluation/" + ways, points, [](State& s) { s.map.push(s.p); });
}

template <class F, std::size_t Points = 1>
void tables_3_and_4(const std::string& ways) {
  isogeny<4, Packed<F, 2 * Points>>(ways);
  isogeny<3, Packed<F, 2 * Points>>(ways);
}

/// Hides the backend's three-product complex multiplication.
template <class K>
struct WithoutKaratsuba : K {
  static constexpr bool can_multiply_complex(detail::Bound, detail::Bound) { return false; }
};

/// The 18 limbs' product without Karatsuba's method, from four half-length ones.
void schoolbook_product() {
  using V = detail::IntegerVector<4>;
  struct State {
    detail::Limbs<V, 18> x;
    detail::Limbs<V, 18> y;
    detail::Limbs<V, 35> wide;
    detail::Limbs<V, 17> cross[2];
  };
  add<State>("1/integer multiplication/4x1, 29-bit schoolbook", 4, [](State& s) {
    constexpr auto half = &detail::Int32Blocks<4>::columns<9, false>;
    half(&s.wide[0], &s.x[0], &s.y[0]);
    half(&s.wide[18], &s.x[9], &s.y[9]);
    half(s.cross[0].slot, &s.x[0], &s.y[9]);
    half(s.cross[1].slot, &s.x[9], &s.y[0]);
    s.wide[17] = V::splat(0);
    detail::for_each_limb<17>(
        [&](int c) { s.wide[9 + c] = s.wide[9 + c] + s.cross[0][c] + s.cross[1][c]; });
  });
}

/// Without IFMA, the paper's radix would time a portable stand-in for the multiplier.
constexpr bool has_ifma = detail::has_multiplier_52(8);
using Whole = Radix<has_ifma ? 51 : 29>;
using Halves = Radix<has_ifma ? 51 : 28>;

void eight_lanes() {
  using Eight = Fp<P503, Lanes<8>, Whole>;
  using Pairs = Fp<P503, Lanes<4, 2>, Halves>;
  using Spread = Fp2<Fp<P503, SideBySide<Lanes<8>>, Whole>>;
  table_1<Eight>("8x1");
  table_1<Pairs>("4x2");
  table_2<Fp2<Eight>>("8x1x1");
  table_2<Fp2<Eight, ComplexLanes<2>>>("4x2x1");
  table_2<Fp2<Pairs>>("4x1x2");
  table_2<Fp2<Pairs, ComplexLanes<2>>>("2x2x2");
  table_2<Fp2<Eight, ComplexLanes<4>>>("2x4x1");
  ladder<Fp2<Eight>>("8x1x1x1");
  ladder<Spread, 8>("2x4x1x1");
  ladder<Spread>("1x4x2x1");
  tables_3_and_4<Fp2<Eight>>("8x1x1x1");
  tables_3_and_4<Spread, 4>("4x2x1x1");
  tables_3_and_4<Spread, 2>("2x2x2x1");
  tables_3_and_4<Fp2<Fp<P503, SideBySide<Lanes<4, 2>>, Halves>>>("1x2x2x2");
  tables_3_and_4<Spread>("1x2x4x1");
}

void four_lanes() {
  using Four = Fp<P503, Lanes<4>, Whole>;
  using Spread = Fp2<Fp<P503, SideBySide<Lanes<4>>, Whole>>;
  table_1<Four>("4x1");
  schoolbook_product();
  table_1<Fp<P503, Lanes<4>, Whole, KaratsubaReduction>>("4x1, Karatsuba reduction");
  table_2<Fp2<Four>>("4x1x1");
  table_2<Fp2<Fp<P503, Lanes<4>, Whole, detail::Wrapped<WithoutKaratsuba>>>>(
      "4x1x1, four products");
  table_2<Fp2<Four, ComplexLanes<2>>>("2x2x1");
  table_2<Fp2<Four, ComplexLanes<4>>>("1x4x1");
  ladder<Fp2<Four>>("4x1x1x1");
  ladder<Spread>("1x4x1x1");
  tables_3_and_4<Fp2<Four>>("4x1x1x1");
  tables_3_and_4<Spread, 2>("2x2x1x1");
  tables_3_and_4<Spread>("1x2x2x1");
}

[[maybe_unused]] const bool registered = (eight_lanes(), four_lanes(), true);

}  // namespace
