// The candidates for Arm's default fields, which `./dev bench model` traces and models.
#include <isosimd/curve/point.hpp>
#include <isosimd/field/field.hpp>

#include <cstdio>

using namespace isosimd;

/// tools/bench/model.py models whatever runs between this function's call and the return to it.
extern "C" [[gnu::noinline]] void isosimd_model_trace(void (*operation)()) {
  void (*volatile const opaque)() = operation;  // The call must not be inlined,
  opaque();
  asm volatile("nop");  // nor become a tail call.
}

namespace {

constexpr std::size_t lanes = detail::sve_lanes > 0 ? detail::sve_lanes : 2;

/// A ladder step has the mix of products and sums that protocols have. The backends are
/// constant-time, so zeros serve as operands.
template <class F>
void probe() {
  static Point<F> points[3];
  static Curve<F> curve;
  std::printf("%zu %s, ladder step\n", F::lanes, F::name().c_str());
  isosimd_model_trace([] { ladder_step(points[0], points[1], points[2], curve); });
  if constexpr (F::lanes == 1 && lanes == 8) {  // A doubling fills only two of four ways.
    std::printf("1 %s, doubling\n", F::name().c_str());
    isosimd_model_trace([] { points[0] = doubled(points[1], curve); });
  }
}

template <class P>
void probe_batches() {
  probe<Fp<P, Lanes<lanes>, Radix<detail::best_int32_width<P>()>>>();
  if constexpr (detail::sve_lanes > 0) probe<Fp<P, Lanes<lanes>, Radix<64>>>();
}

template <std::size_t N>
void probe_sve_512() {
  if constexpr (N == 8) {
    probe_batches<P503>();
    probe<Fp<P511, Lanes<1, N>, Radix<64>>>();
    probe<Fp<P511, SideBySide<Lanes<N / 2, 2>>>>();
  }
}

}  // namespace

int main() {
  probe<Fp<P511, Lanes<1>>>();
  probe<Fp<P511, Lanes<lanes>, FloatRadix<detail::best_float_width<P511>()>>>();
  probe_batches<P511>();
  probe_sve_512<lanes>();
}
