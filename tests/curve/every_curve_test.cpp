// Every Montgomery curve over a field of 73 elements, beside the chord and tangent law on integers.
#include <isosimd/curve/toolkit.hpp>

#include <algorithm>
#include <array>
#include <atomic>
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
using Affine = std::optional<std::pair<int, int>>;

struct Textbook {
  int a;

  [[nodiscard]] bool is_smooth() const { return reduced(a * a - 4) != 0; }
  [[nodiscard]] int j() const {
    const int u = reduced(a * a - 3);
    return quotient(256 * u * u * u, u - 1);
  }

  [[nodiscard]] std::vector<Affine> points() const {
    std::vector<Affine> all(1);
    for (int x = 0; x < p; ++x) {
      for (int y = 0; y < p; ++y) {
        if (reduced(y * y - x * (x * x + a * x + 1)) == 0) all.emplace_back(std::pair(x, y));
      }
    }
    return all;
  }

  [[nodiscard]] Affine sum(const Affine& first, const Affine& second) const {
    if (!first || !second) return first ? first : second;
    const auto [x, y] = *first;
    const auto [u, v] = *second;
    if (x == u && reduced(y + v) == 0) return std::nullopt;
    const int slope = x == u ? quotient(3 * x * x + 2 * a * x + 1, 2 * y) : quotient(v - y, u - x);
    const int third = reduced(slope * slope - a - x - u);
    return std::pair(third, reduced(slope * (x - third) - y));
  }

  /// The identity, P, [2]P and so on, each once.
  [[nodiscard]] std::vector<Affine> span(const Affine& point) const {
    std::vector<Affine> all(1);
    while (const Affine next = sum(all.back(), point)) all.push_back(next);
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

FullPoint<F> full(const Affine& point) {
  if (!point) return {F::zero(), element(5), F::zero()};
  return {element(3 * point->first), element(3 * point->second), element(3)};
}

bool is(const FullPoint<F>& point, const Affine& expected, const F& a) {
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
    for (const Affine& point : points) {
      const auto span = e.span(point);
      for (const Affine& other :
           {point, span.back(), points[0], points[1], points[2], points.back()}) {
        wrong += !is(point_sum(full(point), full(other), a), e.sum(point, other), a);
      }
      const auto order = static_cast<int>(span.size());
      for (const int k : {0, 1, 2, 7, -3, order - 1, order, order + 1}) {
        const Affine& expected = span[static_cast<std::size_t>((k + 3 * order) % order)];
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

TEST_CASE("a public scalar keeps its sign and all of its bits, whatever its type", "[curve]") {
  for (const Textbook& e : smooth_curves()) {
    const F a = element(e.a);
    const Affine point = e.points().back();
    const auto span = e.span(point);
    const auto check = [&](const auto& k, detail::SignedDoubleWord value) {
      const auto order = static_cast<int>(span.size());
      const Affine& expected = span[static_cast<std::size_t>((value % order + order) % order)];
      CHECK(is(multiple(full(point), k, a), expected, a));
      CHECK(x_of(multiple(full(point).x_only(), k, Curve<F>::from_coefficient(a))) ==
            (expected ? expected->first : p));
    };
    constexpr auto wide = (detail::SignedDoubleWord{1} << 100) + 3;
    enum Unscoped : std::int8_t { minus_three = -3 };
    check(-wide, -wide);
    check(detail::DoubleWord{wide}, wide);
    check(minus_three, -3);
    check(std::atomic<int>(-3), -3);
  }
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

TEST_CASE("every cyclic kernel gives an isogeny, whose fibres are its cosets", "[curve]") {
  int with_origin = 0;
  for (const Textbook& e : smooth_curves()) {
    const auto curve = Curve<F>::from_coefficient(element(e.a));
    const auto points = e.points();
    for (const Affine& generator : points) {
      const auto kernel = e.span(generator);
      if (std::ranges::any_of(kernel, [&](const Affine& other) {
            return other < generator && e.span(other).size() == kernel.size();
          })) {
        continue;  // Another generator stands for this kernel.
      }
      CAPTURE(e.a, kernel.size());
      const Point<F> k = full(generator).x_only();
      CHECK_FALSE(holds(smooth_isogeny(curve, k, 2 * kernel.size()).valid));

      std::vector<Point<F>> images;
      for (const Affine& point : points) images.push_back(full(point).x_only());
      const auto [codomain, valid] = smooth_isogeny(curve, k, kernel.size(), images);
      const bool has_origin = std::ranges::count(kernel, Affine({0, 0})) == 1;
      if (!holds(valid)) {
        CHECK((has_origin && kernel.size() % 4 == 2));
        continue;
      }
      with_origin += has_origin;
      const std::size_t count = Textbook{integer(codomain.coefficient())}.points().size();
      CHECK((count == points.size() ||
             (kernel.size() % 2 == 0 && count + points.size() == 2 * p + 2)));

      const auto image = [&](const Affine& point) {
        return images[static_cast<std::size_t>(std::ranges::find(points, point) - points.begin())];
      };
      CHECK(std::ranges::all_of(points, [&](const Affine& point) {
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

TEST_CASE("models are isomorphic, and share their canonical one, exactly if j agrees", "[curve]") {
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
    CHECK(integer(canonical_coefficient(element(e.a)).value) ==
          std::ranges::find(curves, e.j(), &Textbook::j)->a);
    CHECK(std::ranges::all_of(curves, [&](const Textbook& other) {
      const auto [map, valid] = isomorphism(element(e.a), element(other.a));
      if (!holds(valid)) return e.j() != other.j();
      Point<F> point{element(5), F::one()};
      Point<F> twice = doubled(point, Curve<F>::from_coefficient(element(e.a)));
      map.push(point);
      map.push(twice);
      return e.j() == other.j() &&
             x_of(twice) == x_of(doubled(point, Curve<F>::from_coefficient(element(other.a))));
    }));
  }
}
