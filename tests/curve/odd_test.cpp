// Chains, odd-degree isogenies, Elligator and the supersingularity test, on toy primes.
#include <isosimd/curve/detail/odd/elligator.hpp>
#include <isosimd/curve/detail/odd/isogeny.hpp>
#include <isosimd/curve/detail/odd/supersingular.hpp>
#include <isosimd/field/named_primes.hpp>

#include <catch2/catch.hpp>

#include "protocol/toy_sets.hpp"
#include "support/checked.hpp"

using namespace isosimd;
using detail::SmallPrime;
using test::ToyPrime;

namespace {

using Batch = Fp<ToyPrime, Lanes<4>>;
using Single = Fp<ToyPrime, SideBySide<Lanes<4>>>;
/// Eight ways, where `Single` has four unless the CPU has IFMA.
using Wide = Fp<ToyPrime, SideBySide<Lanes<4>>, Radix<52>, detail::Checked>;

std::span<const SmallPrime> toy_primes() { return detail::SmallPrimes<ToyPrime>::all(); }

/// By the ladder, which no order can break.
template <class F>
Point<F> times(std::uint32_t scalar, const Point<F>& point, const Curve<F>& curve) {
  Point<F> low{F::one(), F::zero()};
  Point<F> high = point;
  for (int bit = 31 - std::countl_zero(scalar); bit >= 0; --bit) {
    const bool set = (scalar >> bit & 1) != 0;
    ladder_step(set ? high : low, set ? low : high, point, curve);
  }
  return low;
}

template <class F>
Curve<F> test_curve() {
  return Curve<F>::from_coefficient(F::from_integer(6));
}

template <class F>
Point<F> point_of_order(std::uint32_t order) {
  const auto curve = test_curve<F>();
  for (std::uint64_t x = 2;; ++x) {
    Point<F> point = times(4, Point<F>{F::from_integer(x), F::one()}, curve);
    for (const SmallPrime& l : toy_primes()) {
      if (l.value != order) point = times(l.value, point, curve);
    }
    if (declassify(is_zero(point.z)).none()) return point;
  }
}

template <class F>
auto affine_bytes(const Point<F>& point) {
  return F(point.x * inverse(point.z)).to_bytes();
}

}  // namespace

TEST_CASE("each chain ends at its prime", "[toy]") {
  const auto primes = detail::SmallPrimes<P2047>::all();
  REQUIRE(primes.size() == 231);
  CHECK(primes[1].value == 7);
  CHECK(primes.back().value == 3413);
  for (const SmallPrime& l : primes) {
    std::uint32_t a = 1;
    std::uint32_t b = 2;
    for (int step = 0; step < l.steps; ++step) {
      const std::uint32_t sum = a + b;
      if ((l.keeps_older >> step & 1) == 0) a = b;
      b = sum;
    }
    CHECK(a + b == l.value);
  }
}

TEMPLATE_TEST_CASE("no chain loses or invents a small order", "[toy]", Batch, Single, Wide) {
  using F = TestType;
  const auto curve = test_curve<F>();
  detail::PrimeMultiplier<F> multiplier;
  for (const std::uint32_t order : {3U, 5U, 7U}) {
    const Point<F> point = point_of_order<F>(order);
    for (const SmallPrime& l : detail::SmallPrimes<P2047>::all()) {
      std::array points{point, point, point};  // A pair and a lone point take different paths.
      multiplier.multiply(std::array{&points[0], &points[1], &points[2]}, std::span(&l, 1), curve);
      for (const Point<F>& result : points) {
        CAPTURE(order, l.value);
        REQUIRE(declassify(is_zero(result.x)).none());
        REQUIRE(declassify(is_zero(result.z)).all() == (l.value == order));
        if (l.value != order) REQUIRE(declassify(is_zero(times(order, result, curve).z)).all());
      }
    }
  }
}

TEMPLATE_TEST_CASE("a secret degree and any step size give Vélu's isogeny", "[toy]", Batch, Single,
                   Wide) {
  using F = TestType;
  const Point<F> target{F::from_integer(11), F::one()};
  detail::OddIsogeny<F> isogeny;
  const detail::Arrays arrays(
      [&](detail::Arena& arena) { isogeny.allocate(arena, {3, 11, toy_primes().back().value}); });
  detail::PrimeMultiplier<F> multiplier;
  const auto images = [&](const Point<F>& kernel, const detail::Degree<F::lanes>& degree,
                          std::size_t babies) {
    Curve<F> curve = test_curve<F>();
    std::array points{target, kernel, target};
    multiplier.multiply(std::array{&points[2]}, degree, curve);
    isogeny.apply(curve, std::array{&points[0], &points[1], &points[2]}, kernel, degree,
                  F::Mask::all(), {babies});
    REQUIRE(declassify(is_zero(points[1].z)).all());
    return std::array{curve.coefficient().to_bytes(), affine_bytes(points[0]),
                      affine_bytes(points[2])};
  };

  for (std::size_t index = 0; index < toy_primes().size(); ++index) {
    const Point<F> kernel = point_of_order<F>(toy_primes()[index].value);
    const auto expected =
        images(kernel, detail::Degree<F::lanes>::first_of(toy_primes().subspan(index, 1)), 0);
    auto secret = detail::Degree<F::lanes>::first_of(toy_primes());
    secret.picks.fill(std::uint64_t{1} << index);
    for (const std::size_t babies : {0U, 2U, 3U, 4U, 5U, 6U, 7U, 11U}) {
      CAPTURE(index, babies);
      CHECK(images(kernel, secret, babies) == expected);
    }
  }
}

TEST_CASE("Elligator puts one point on the curve and one on its twist", "[toy]") {
  using F = Batch;
  for (const std::uint64_t coefficient : {0U, 6U}) {
    const F a = F::from_integer(coefficient);
    for (std::uint64_t u = 2; u < 20; ++u) {
      std::array<Point<F>, 2> points;
      detail::elligator(points, Curve<F>::from_coefficient(a), F::from_integer(u));
      for (const std::size_t side : {0U, 1U}) {
        const F x = points[side].x * inverse(points[side].z);
        CHECK(declassify(equal(legendre(((x + a) * x + F::one()) * x),
                               side == 0 ? F::one() : F(-F::one())))
                  .all());
      }
    }
  }
}

TEST_CASE("the supersingularity test agrees with counting points on every curve", "[toy]") {
  constexpr std::uint64_t p = 419;
  using F = Fp<Prime<"419">, Lanes<1>, Radix<64>>;
  std::array<int, p> roots{};
  for (std::uint64_t y = 0; y < p; ++y) ++roots[y * y % p];

  detail::SupersingularityTest<F> test;
  int supersingular = 0;
  for (std::uint64_t a = 0; a < p; ++a) {
    if (a == 2 || a == p - 2) continue;
    int affine_points = 0;
    for (std::uint64_t x = 0; x < p; ++x) affine_points += roots[((x + a) * x + 1) * x % p];
    const bool verdict = test.run(F::from_integer(a))[0];
    CHECK(verdict == (affine_points == p));
    supersingular += verdict ? 1 : 0;
  }
  CHECK(supersingular == 27);
}

TEST_CASE("p + 1 kills as few points of an ordinary curve as the hashed test assumes", "[toy]") {
  constexpr std::uint64_t p = 419;
  using F = Fp<Prime<"419">, Lanes<1>, Radix<64>>;
  detail::PointCountTest<F> exact;
  detail::PrimeMultiplier<F> multiplier;
  for (std::uint64_t a = 3; a < p - 2; ++a) {
    const auto curve = Curve<F>::from_coefficient(F::from_integer(a));
    std::uint64_t killed = 0;
    for (std::uint64_t x = 0; x < p; ++x) {
      Point<F> point{F::from_integer(x), F::one()};
      detail::clear_even_part<F>(std::array{&point}, curve);
      multiplier.multiply(std::array{&point}, detail::SmallPrimes<F::Prime>::all(), curve);
      killed += declassify(is_zero(point.z)).count();
    }
    CAPTURE(a);
    if (exact.run(F::from_integer(a))[0]) {
      CHECK(killed == p);
      CHECK(detail::HashedPointTest<F>().run(F::from_integer(a))[0]);
    } else {
      CHECK(killed <= 4 * 20 + 2);
    }
  }
}
