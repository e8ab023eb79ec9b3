// Isogenies between products, and their parts. They take the same time on any input, so it is
// random.
#include <isosimd/curve/theta.hpp>

#include <array>
#include <string>

#include "support/add.hpp"

using namespace isosimd;

namespace {

struct P248 : Prime<"5*2^248-1"> {};
constexpr std::size_t steps = 126;

template <class F>
struct Inputs {
  static F any() { return F::random().value(); }
  static ProductPoint<F> any_point() { return {Point<F>(any()), Point<F>(any())}; }

  CurveProduct<F> domain{any(), any()};
  ProductGenerators<F> generators{any_point(), any_point()};
  Strategy strategy = theta_strategy(steps);
  ThetaPoint<F> point{any(), any(), any(), any()};
  ThetaSurface<F> surface{point};
  ThetaIsogeny<F> step{point, point};

  [[nodiscard]] ProductImage<F> with_two_points(Torsion torsion) const {
    auto points = generators;
    return product_isogeny(domain, generators, steps, torsion, points, generators);
  }
};

template <class F>
void add_layout(const std::string& column) {
  using In = Inputs<F>;
  const auto add = [&](const std::string& row, auto work) {
    support::add_with<In>("theta/p248: " + row + "/" + column, F::lanes, work);
  };
  add("doubling", [](const In& in) { return in.surface.doubled(in.point); });
  add("image under a step", [](const In& in) { return in.step.image(in.point); });
  add("126 steps, first factor",
      [](const In& in) { return first_factor(in.domain, in.generators, in.strategy); });
  add("126 steps, two points", [](const In& in) { return in.with_two_points(Torsion::extra); });
  add("126 steps, two points, exact torsion",
      [](const In& in) { return in.with_two_points(Torsion::exact); });
}

[[maybe_unused]] const bool registered = [] {
  add_layout<Fp2<Fp<P248>>>("Batched");
  add_layout<Fp2<LowLatencyFp<P248>>>("Single");
  return true;
}();

}  // namespace
