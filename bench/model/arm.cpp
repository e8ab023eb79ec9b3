// The Arm kernels that `./dev bench model neon sve128 sve256 sve512` models.
#include <isosimd/curve/montgomery/point.hpp>

#include "probe.hpp"

using namespace isosimd;
using model::operands;
using model::probe;
using model::probe_products;

namespace {

constexpr std::size_t lanes = detail::sve_lanes > 0 ? detail::sve_lanes : 2;

template <class F>
void probe_sum(const std::string& name) {
  probe(name + " add", [] { operands<F>[0] = operands<F>[1] + operands<F>[2]; });
}

template <class F>
void probe_reduction(const std::string& name) {
  using K = detail::KernelOf<F>;
  static typename K::Wide wide;
  probe(name + " reduction", [] { K::reduce(detail::Access::limbs(operands<F>[0]), wide); });
}

/// A sum of eight limbs, without its reduction modulo p.
template <class Policy, int Width>
void probe_carries(const std::string& name) {
  constexpr detail::LimbOrder order{1, lanes, 8 / lanes};
  static detail::Limbs<detail::IntegerVector<lanes>, order.vectors> x[3];
  probe("8 limbs 2^" + std::to_string(Width) + " " + name, [] {
    auto& y = detail::in_memory(x);
    detail::LaneCarries<Policy, Width, order>::add(y[0].slot, y[1].slot, y[2].slot);
  });
}

/// Products alone, and among the sums of a formula. The defaults follow the formula.
template <class F>
void probe_field(const std::string& name) {
  probe_products<F>(name);
  static Point<F> points[3];
  static Curve<F> curve;
  probe(name + " ladder step", [] { ladder_step(points[0], points[1], points[2], curve); });
  if constexpr (F::lanes == 1) {
    probe(name + " doubling", [] { points[0] = doubled(points[1], curve); });
  }
}

template <class P>
void probe_batches(const std::string& prime) {
  const std::string name = prime + " (" + std::to_string(lanes) + "x1) ";
  probe_field<Fp<P, Lanes<1>, Radix<64>>>(prime + " scalar");
  probe_field<Fp<P, Lanes<lanes>, Radix<detail::best_narrow_width<P>()>>>(name + "integer");
  probe_field<Fp<P, Lanes<lanes>, FloatRadix<detail::best_float_width<P>()>>>(name + "float");
  if constexpr (detail::sve_lanes > 0) probe_field<Fp<P, Lanes<lanes>, Radix<64>>>(name + "2^64");
}

template <std::size_t K>
void probe_spread() {
  const std::string name = "p511 (1x" + std::to_string(K) + ") 2^64";
  probe_field<Fp<P511, Lanes<1, K>, Radix<64>, PrecomputedReduction>>(name + " precomputed");
  probe_products<Fp<P511, Lanes<1, K>, Radix<64>, WordByWordReduction>>(name + " word-by-word");
  probe_sum<Fp<P511, Lanes<1, K>, Radix<64>>>(name);
  probe_carries<RippleCarry, 64>("ripple");
  probe_carries<KoggeStoneCarry, 64>("Kogge-Stone");
  probe_carries<PopcountCarry, 64>("popcount");
  probe_carries<RippleCarry, 56>("ripple");
  probe_carries<KoggeStoneCarry, 56>("Kogge-Stone");
  probe_carries<PopcountCarry, 56>("popcount");
  probe_carries<SaturatingCarry, 56>("saturating");
}

}  // namespace

int main() {
  probe_batches<P511>("p511");
  probe_batches<P503>("p503");
  probe_sum<Fp<P511, Lanes<1>, Radix<64>>>("p511 scalar");
  probe_reduction<Fp<P503, Lanes<1>, Radix<64>>>("p503 scalar word-by-word");
  probe_reduction<Fp<P503, Lanes<1>, Radix<64>, KaratsubaReduction>>("p503 scalar Karatsuba");
  probe_reduction<Fp<P503, Lanes<lanes>, Radix<29>>>("p503 2^29 word-by-word");
  probe_reduction<Fp<P503, Lanes<lanes>, Radix<29>, KaratsubaReduction>>("p503 2^29 Karatsuba");
  if constexpr (detail::sve_lanes > 0) probe_spread<lanes>();
  if constexpr (lanes == 8)
    probe_field<Fp<P511, SideBySide<Lanes<lanes / 2, 2>>>>("p511 side by side (4x2)");
}
