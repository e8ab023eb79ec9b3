// Every Montgomery curve over a field of 73 elements, beside the chord and tangent law on integers.
#include <isosimd/curve/toolkit.hpp>

#include <algorithm>
#include <array>
#include <catch2/catch.hpp>
#include <optional>
#include <vector>

using namespace isosimd;

namespace {

constexpr int p = 73;
using F = Fp<Prime<"73">, Lanes<1>>;

int reduced(int n) { return (n % p + p) % p; }

int quotient(int m, int n) {
  static const auto inverses = [] {
    std::array<int, p> table{};
    for (int x = 1; x < p; ++x) {
      for (int y = 1; y < p; ++y) table[static_cast<std::size_t>(x)] += x * y % p == 1 ? y : 0;
    }
    return table;
  }();
  return reduced(reduced(m) * inverses[static_cast<std::size_t>(reduced(n))]);
}

F element(int n) { return F::from_integer(n); }
int integer(const F& x) { return x.lane(0)[0]; }
bool holds(const F::Mask& mask) { return declassify(mask).all(); }

/// (x, y), or nothing for the identity.
using PlainPoint = std::optional<std::pair<int, int>>;

struct Textbook {
  int a;

  [[nodiscard]] bool is_smooth() const { return reduced(a * a - 4) != 0; }
  [[nodiscard]] int j() const {
    const int u = reduced(a * a - 3);
    return quotient(256 * u * u * u, u - 1);
  }

  [[nodiscard]] std::vector<PlainPoint> points() const {
    std::vector<PlainPoint> all(1);
    for (int x = 0; x < p; ++x) {
      for (int y = 0; y < p; ++y) {
        if (reduced(y * y - x * (x * x + a * x + 1)) == 0) all.emplace_back(std::pair(x, y));
      }
    }
    return all;
  }

  [[nodiscard]] PlainPoint sum(const PlainPoint& first, const PlainPoint& second) const {
    if (!first || !second) return first ? first : second;
    const auto [x, y] = *first;
    const auto [u, v] = *second;
    if (x == u && reduced(y + v) == 0) return std::nullopt;
    const int slope = x == u ? quotient(3 * x * x + 2 * a * x + 1, 2 * y) : quotient(v - y, u - x);
    const int third = reduced(slope * slope - a - x - u);
    return std::pair(third, reduced(slope * (x - third) - y));
  }

  /// The identity, P, [2]P and so on, each once.
  [[nodiscard]] std::vector<PlainPoint> span(const PlainPoint& point) const {
    std::vector<PlainPoint> all(1);
    while (const PlainPoint next = sum(all.back(), point)) all.push_back(next);
    return all;
  }
};

std::vector<Textbook> smooth_curves() {
  std::vector<Textbook> all;
  for (int a = 0; a < p; ++a) {
    if (Textbook{a}.is_smooth()) all.push_back({a});
  }
  return all;
}

FullPoint<F> full(const PlainPoint& point) {
  if (!point) return {F::zero(), element(5), F::zero()};
  return {element(3 * point->first), element(3 * point->second), element(3)};
}

bool is(const FullPoint<F>& point, const PlainPoint& expected, const F& a) {
  return holds(equal(point, full(expected)) & is_on_curve(point, a));
}

/// The x-coordinate; p for the identity, and -1 for (0 : 0).
int x_of(const Point<F>& point) {
  if (integer(point.z) != 0) return quotient(integer(point.x), integer(point.z));
  return integer(point.x) != 0 ? p : -1;
}

}  // namespace

TEST_CASE("sums and multiples are the textbook's, for every point", "[curve]") {
  for (const Textbook& e : smooth_curves()) {
    const F a = element(e.a);
    const auto points = e.points();
    int wrong = 0;
    for (const PlainPoint& point : points) {
      const auto span = e.span(point);
      for (const PlainPoint& other :
           {point, span.back(), points[0], points[1], points[2], points.back()}) {
        wrong += !is(point_sum(full(point), full(other), a), e.sum(point, other), a);
      }
      const auto order = static_cast<int>(span.size());
      for (const int k : {0, 1, 2, 7, -3, order - 1, order, order + 1}) {
        const PlainPoint& expected = span[static_cast<std::size_t>((k + 3 * order) % order)];
        wrong += !is(multiple(full(point), k, a), expected, a);
        wrong += x_of(multiple(full(point).x_only(), k, Curve<F>::from_coefficient(a))) !=
                 (expected ? expected->first : p);
      }
    }
    std::size_t lifted = 1;
    for (int x = 0; x < p; ++x) {
      const auto [point, valid] = lift_x(element(x), a);
      if (holds(valid)) lifted += integer(point.y) == 0 ? 1U : 2U;
    }
    CAPTURE(e.a);
    CHECK(wrong == 0);
    CHECK(lifted == points.size());
  }
}

TEST_CASE("a scalar keeps its sign and all of its bits, whatever its type", "[curve]") {
  for (const Textbook& e : smooth_curves()) {
    const F a = element(e.a);
    const PlainPoint point = e.points().back();
    const auto span = e.span(point);
    const auto check = [&](const auto& k, detail::SignedDoubleWord value) {
      const auto order = static_cast<int>(span.size());
      const PlainPoint& expected = span[static_cast<std::size_t>((value % order + order) % order)];
      CHECK(is(multiple(full(point), k, a), expected, a));
      CHECK(x_of(multiple(full(point).x_only(), k, Curve<F>::from_coefficient(a))) ==
            (expected ? expected->first : p));
    };
    constexpr auto wide = (detail::SignedDoubleWord{1} << 100) + 3;
    enum Unscoped : std::int8_t { minus_three = -3 };
    check(-wide, -wide);
    check(detail::DoubleWord{wide}, wide);
    check(minus_three, -3);
    check(std::int8_t{-128}, -128);
    check(std::array<std::uint8_t, 3>{1, 1, 0}, 257);
  }
}

TEST_CASE("a point that is given without z is affine", "[curve]") {
  const Textbook e{6};
  const auto [x, y] = *e.points().back();
  CHECK(is({element(x), element(y)}, PlainPoint({x, y}), element(e.a)));
  CHECK(x_of(Point<F>(element(x))) == x);
  CHECK(x_of(Point{element(x)}) == x);
}

TEST_CASE("a Tate pairing of even order is right on the curve and on its twist", "[curve]") {
  constexpr int non_square = 5;
  int on_twist = 0;
  for (const Textbook& e : smooth_curves()) {
    const F a = element(e.a);
    const auto curve = Curve<F>::from_coefficient(a);
    for (int x = 2; x < p; ++x) {
      // For T = (0, 0), the pairing of order 2 is the character of B x, on B y^2 = x^3 + a x^2 + x.
      // So is that of order 4, which is therefore 1 at a double.
      const int b = holds(lift_x(element(x), a).valid) ? 1 : non_square;
      on_twist += b != 1;
      CAPTURE(e.a, x);
      CHECK(integer(tate_pairing<2>(Basis<F>{F::zero(), element(x), inverse(element(x))}, a, 1)) ==
            (holds(is_square(element(b * x))) ? 1 : p - 1));
      const int twice = x_of(doubled(Point<F>{element(x), F::one()}, curve));
      if (twice == p || twice == 0 || reduced(twice * (twice + e.a) + 1) == 0) continue;
      const Basis<F> pair{F::zero(), element(twice), inverse(element(twice))};
      CHECK(integer(tate_pairing<2>(pair, a, 2)) == 1);
    }
  }
  CHECK(on_twist > 2000);
}

TEST_CASE("a Tate pairing is linear in Q, also where that is P or the identity", "[curve]") {
  int with_itself = 0;
  for (const Textbook& e : smooth_curves()) {
    const F a = element(e.a);
    const auto points = e.points();
    int wrong = 0;
    for (const PlainPoint& point : points) {
      const std::size_t order = e.span(point).size();
      for (const std::size_t n : {2U, 3U, 12U}) {
        if (n % order != 0 && point != points.back()) continue;
        const auto tate = [&](const PlainPoint& other) {
          return integer(tate_pairing(full(point), full(other), a, n));
        };
        const int own = tate(point);
        const int expected = n % order == 0 ? 1 : 0;
        wrong += integer(weil_pairing(full(point), full(point), a, n)) != expected;
        wrong += integer(weil_pairing(full({}), full(point), a, n)) != expected;
        wrong += tate({}) != expected;
        if (expected == 0) {
          wrong += own != 0;
          continue;
        }
        wrong += reduced(own * tate(points.back())) != tate(e.sum(point, points.back()));
        with_itself += own != 1;
      }
    }
    CAPTURE(e.a);
    CHECK(wrong == 0);
  }
  CHECK(with_itself > 400);
}

TEST_CASE("a point's Tate pairing with itself is PARI's", "[curve]") {
  using G = Fp<Prime<"431">, Lanes<1>>;
  const FullPoint<G> point{G::from_integer(198), G::from_integer(12)};
  CHECK(holds(tate_pairing<5>(point, point, G::from_integer(8), 1) == 245));
}

TEST_CASE("every cyclic kernel gives an isogeny, whose fibres are its cosets", "[curve]") {
  int with_origin = 0;
  for (const Textbook& e : smooth_curves()) {
    const auto curve = Curve<F>::from_coefficient(element(e.a));
    const auto points = e.points();
    for (const PlainPoint& generator : points) {
      const auto kernel = e.span(generator);
      if (std::ranges::any_of(kernel, [&](const PlainPoint& other) {
            return other < generator && e.span(other).size() == kernel.size();
          })) {
        continue;  // Another generator stands for this kernel.
      }
      CAPTURE(e.a, kernel.size());
      const Point<F> k = full(generator).x_only();
      CHECK_FALSE(holds(smooth_isogeny(curve, k, 2 * kernel.size()).valid));

      std::vector<Point<F>> images;
      for (const PlainPoint& point : points) images.push_back(full(point).x_only());
      const auto [codomain, valid] = smooth_isogeny(curve, k, kernel.size(), images);
      const bool has_origin = std::ranges::count(kernel, PlainPoint({0, 0})) == 1;
      if (!holds(valid)) {
        CHECK((kernel.size() % 4 == 2 || (has_origin && kernel.size() % 8 == 4)));
        continue;
      }
      with_origin += has_origin;
      CHECK(Textbook{integer(codomain.coefficient())}.points().size() == points.size());

      const auto image = [&](const PlainPoint& point) {
        return images[static_cast<std::size_t>(std::ranges::find(points, point) - points.begin())];
      };
      CHECK(std::ranges::all_of(points, [&](const PlainPoint& point) {
        return (x_of(image(point)) == p) == (std::ranges::count(kernel, point) == 1) &&
               x_of(image(e.sum(point, generator))) == x_of(image(point)) &&
               x_of(image(e.sum(point, point))) == x_of(doubled(image(point), codomain));
      }));
    }
  }
  CHECK(with_origin > 200);
}

TEST_CASE("points that fix no isomorphism give the scale zero, which a dual refuses", "[curve]") {
  const std::array<Point<F>, 2> from{{{F::one(), F::one()}, {element(2), F::one()}}};
  for (const Point<F>& other : {from[0], Point<F>{F::one(), F::zero()}}) {
    CHECK(integer(detail::isomorphism_through<F>(from, {from[0], other}).scale) == 0);
  }
}

TEST_CASE("models are isomorphic, and share their canonical one, unless j or the twist differs",
          "[curve]") {
  const auto curves = smooth_curves();
  for (int j = 0; j < p; ++j) {
    const auto first = std::ranges::find(curves, j, &Textbook::j);
    const auto [a, valid] = coefficient_from_j_vartime(element(j));
    CAPTURE(j);
    CHECK(holds(valid) == (first != curves.end()));
    CHECK(integer(a) == (holds(valid) ? first->a : 0));
  }
  for (const Textbook& e : curves) {
    CAPTURE(e.a);
    const auto canonical = [](const Textbook& curve) {
      return integer(canonical_coefficient(element(curve.a)).value);
    };
    CHECK(std::ranges::all_of(curves, [&](const Textbook& other) {
      const auto [map, valid] = isomorphism(element(e.a), element(other.a));
      if (e.j() != other.j()) return !holds(valid);
      // Only a supersingular curve has as many points as its twist.
      const std::size_t count = e.points().size();
      if (holds(valid) != (canonical(e) == canonical(other))) return false;
      if (!holds(valid)) return count != other.points().size() || count == p + 1;
      Point<F> point{element(5), F::one()};
      Point<F> twice = doubled(point, Curve<F>::from_coefficient(element(e.a)));
      map.push(point);
      map.push(twice);
      return count == other.points().size() &&
             x_of(twice) == x_of(doubled(point, Curve<F>::from_coefficient(element(other.a))));
    }));
  }
}
