// An isogeny of degree 2^248 over SQIsign's prime 5 * 2^248 - 1, with a point pushed through it.
#include <isosimd/core/encoding.hpp>
#include <isosimd/curve/chain.hpp>
#include <isosimd/curve/invariants.hpp>

#include <array>
#include <cstdio>

using namespace isosimd;

using P = Prime<"0x4ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff">;
using F = Fp2<LowLatencyFp<P>>;
constexpr std::size_t exponent = 248;

Point<F> times_five(const Point<F>& p, const Curve<F>& e) {
  return differential_sum(tripled(p, e), doubled(p, e), p);
}

int main() {
  // y^2 = x^3 + 6x^2 + x is supersingular, so the order of each of its points divides p + 1.
  const F a = F::from_integer(6);
  const auto curve = Curve<F>::from_coefficient(a);

  for (std::uint64_t real = 1; real < 100; ++real) {
    const F x = F::from_integer(real, 1);
    if (declassify(is_square((square(x) + a * x + F::one()) * x)).none()) continue;

    std::array points{Point<F>{x, F::one()}};
    const Point<F> kernel = times_five(points[0], curve);
    const auto [codomain, valid] = isogeny_chain<2>(curve, kernel, exponent, points);
    if (declassify(valid).none()) continue;  // The order was too small, or (0, 0) was a multiple.

    // The isogeny has killed five times the point.
    const bool killed = declassify(is_zero(times_five(points[0], codomain).z)).all();
    std::printf("kernel [5](%u + i)\nj = %s\nthe image of the point %s order 5\n",
                static_cast<unsigned>(real), to_hex(j_invariant(codomain).lane(0)).c_str(),
                killed ? "has" : "DOES NOT HAVE");
    return killed ? 0 : 1;
  }
  return 1;
}
