// Two points that stay packed in the lanes, beside the same formulas on one point at a time.
#include <isosimd/curve/montgomery/small_isogeny.hpp>
#include <isosimd/detail/kernel/checked.hpp>

#include <array>
#include <catch2/catch.hpp>

using namespace isosimd;
using detail::Checked;

namespace {

using Roomy = Prime<"2^89-1">;
/// R is only eight times this in limbs of 52 bits, so long sums must shrink on the way.
using Tight = Prime<"2^101-69">;

}  // namespace

TEMPLATE_TEST_CASE("packed points double, triple and add as others do", "[curve]",
                   (Fp<Roomy, SideBySide<Lanes<8>>, Radix<52>, Checked>),
                   (Fp<Tight, SideBySide<Lanes<4>>, Radix<52>, Checked>),
                   (Fp<Roomy, SideBySide<Lanes<4, 2>>, Radix<28>>),
                   (Fp<Roomy, SideBySide<Lanes<4>>, Radix<64>>)) {
  using F = TestType;
  using S = Fp<typename F::Prime, Lanes<1>>;
  // Just below p, where bounds are tightest. Each point has a curve of its own.
  const auto value = [](int n) { return S(-S::from_integer(n)); };
  const auto in_lanes = [&](int n) { return convert<F>(value(n)); };
  detail::PackedPair<detail::HostField<F>> points;
  detail::PackedPair<detail::HostField<F>> constants;
  points.pack(in_lanes(1), in_lanes(2), in_lanes(3), in_lanes(5));
  constants.pack(in_lanes(7), in_lanes(11), in_lanes(13), in_lanes(17));

  auto twice = points;
  auto thrice = points;
  detail::double_into(twice, twice, detail::PackedCurve(constants));
  detail::triple_into(thrice, thrice, detail::PackedCurve(constants));
  detail::add_into(points, thrice, twice, points);
  std::array<Point<F>, 2> results;
  points.unpack(results[0].x, results[0].z, results[1].x, results[1].z);

  const auto check = [](const Point<F>& result, const Point<S>& p, const Curve<S>& e) {
    const Point<S> expected = differential_sum(tripled(p, e), doubled(p, e), p);
    CHECK(convert<S>(result.x).to_bytes() == expected.x.to_bytes());
    CHECK(convert<S>(result.z).to_bytes() == expected.z.to_bytes());
  };
  check(results[0], {value(1), value(2)}, {.a24 = value(11), .c24 = value(7)});
  check(results[1], {value(3), value(5)}, {.a24 = value(17), .c24 = value(13)});
}
