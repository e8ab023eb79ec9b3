// Every even isogeny and every model over small fields: none may lead to a twist.
#include <isosimd/curve/scheduled_chain.hpp>
#include <isosimd/curve/toolkit.hpp>
#include <isosimd/schedule/plan.hpp>

#include <algorithm>
#include <catch2/catch.hpp>
#include <vector>

using namespace isosimd;

namespace {

// Modulo 71, -1 is no square and j = 1728 has three models. Modulo 61, the roots of -1 are none.
using F71 = Fp<Prime<"71">, Lanes<1>>;
using F61 = Fp<Prime<"61">, Lanes<1>>;

bool holds(const Mask<1>& mask) { return declassify(mask).all(); }

/// The curves y^2 = x^3 + a x^2 + x over F, by trial on integers.
template <class F>
struct Trial {
  static constexpr int p = static_cast<int>(F::Prime::value[0]);

  static int integer(const F& x) { return x.lane(0)[0]; }
  static int cubic(int a, int x) { return x * (x * (x + a) + 1) % p; }

  static int character(int n) {
    int roots = 0;
    for (int y = 0; y < p; ++y) roots += y * y % p == n % p;
    return roots - 1;
  }

  static std::vector<int> coefficients() {
    std::vector<int> all;
    for (int a = 0; a < p; ++a) {
      if (a != 2 && a != p - 2) all.push_back(a);
    }
    return all;
  }

  /// Whether x -> s x + r takes a to b, for a scale s with this character.
  static bool has_map(int a, int b, int wanted) {
    for (int r = 0; r < p; ++r) {
      for (int s = 1; s < p && cubic(b, r) == 0; ++s) {
        if ((3 * r + b - a * s) % p == 0 && (3 * r * r + 2 * b * r + 1 - s * s) % p == 0 &&
            character(s) == wanted) {
          return true;
        }
      }
    }
    return false;
  }

  static std::vector<Point<F>> line() {
    std::vector<Point<F>> points;
    for (int x = 0; x < p; ++x) points.emplace_back(F::from_integer(x));
    return points;
  }

  /// Whether the images of `line` lie on b if their points lay on a, and else on its twist. Unlike
  /// a count of points, that also tells a supersingular curve from its twist.
  static bool keeps_sides(int a, int b, const std::vector<Point<F>>& images) {
    int x = 0;
    return std::ranges::all_of(images, [&](const Point<F>& image) {
      return character(cubic(a, x++) * cubic(b, integer(image.x / image.z))) >= 0;
    });
  }
};

/// Calls check(a, curve, kernel, e) for each point of order 2^e, on each curve and on its twist.
template <class F, class Check>
void for_each_kernel(std::size_t most, Check check) {
  for (const int a : Trial<F>::coefficients()) {
    const auto curve = Curve<F>::from_coefficient(F::from_integer(a));
    for (const Point<F>& kernel : Trial<F>::line()) {
      for (std::size_t e = 1; e <= most; ++e) {
        if (!holds(has_order<2>(kernel, e, curve))) continue;
        CAPTURE(a, Trial<F>::integer(kernel.x), e);
        check(a, curve, kernel, e);
      }
    }
  }
}

Schedule schedule_for(std::size_t steps, std::size_t passengers) {
  const StepCosts costs{.multiplication = 2, .evaluation = {1}};
  return plan(optimal_strategy(steps, costs), {std::vector(steps, costs), 1, {passengers}})
      .schedule;
}

}  // namespace

TEMPLATE_TEST_CASE("a chain gives the isogenous curve, if that has a model", "[curve]", F71, F61) {
  using F = TestType;
  using T = Trial<F>;
  int twisted = 0;
  int refused = 0;
  for_each_kernel<F>(6, [&](int a, const Curve<F>& curve, const Point<F>& kernel, std::size_t e) {
    auto formulas = curve;
    auto images = T::line();
    const auto has_formulas =
        detail::run_even_chain_to_twist<F>(formulas, kernel, e, images).second;
    const int own = T::integer(formulas.coefficient());
    const bool is_twist = holds(has_formulas) && !T::keeps_sides(a, own, images);
    const bool has_model =
        holds(has_formulas) && (!is_twist || std::ranges::any_of(T::coefficients(), [&](int b) {
          return T::has_map(own, b, -1);
        }));
    twisted += is_twist && has_model;
    refused += is_twist && !has_model;

    images = T::line();
    const auto [codomain, valid] = isogeny_chain<2>(curve, kernel, e, images);
    REQUIRE(holds(valid) == has_model);
    if (!has_model) return;
    CHECK(T::keeps_sides(a, T::integer(codomain.coefficient()), images));
    CHECK(holds(is_zero(images[static_cast<std::size_t>(T::integer(kernel.x))].z)));

    auto own_image = std::array{kernel};
    CHECK(holds(isogeny_chain<2>(curve, own_image[0], e, own_image).codomain.coefficient() ==
                codomain.coefficient()));

    const auto line = T::line();
    if (!holds(is_zero(multiple_by_power<2>(kernel, e - 1, curve).x))) {
      auto scheduled = line;
      const auto image = isogeny_chain<2>(schedule_for((e + 1) / 2, line.size()), curve, kernel, e,
                                          scheduled, {1});
      CHECK(holds(image->valid & (image->codomain.coefficient() == codomain.coefficient())));
      CHECK(T::keeps_sides(a, T::integer(codomain.coefficient()), scheduled));
    }

    const auto low = [&](const Point<F>& p) { return multiple_by_power<2>(p, e - 1, curve); };
    const auto complement = std::ranges::find_if(line, [&](const Point<F>& p) {
      return holds(has_order<2>(p, e, curve) & ~detail::have_same_x(low(p), low(kernel)));
    });
    if (complement == line.end()) return;
    CHECK(holds(dual_isogeny_chain<2>(curve, kernel, *complement, e, images).valid));
    CHECK(std::ranges::equal(images, line, [&](const Point<F>& image, const Point<F>& p) {
      return holds(detail::have_same_x(image, multiple_by_power<2>(p, e, curve)));
    }));
  });
  CHECK(twisted > 10);
  CHECK((refused > 10) == (T::p % 4 == 1));
}

TEMPLATE_TEST_CASE("a single step gives the isogenous curve, or none", "[curve]", F71, F61) {
  using F = TestType;
  using T = Trial<F>;
  for_each_kernel<F>(2, [&](int a, const Curve<F>& curve, const Point<F>& kernel, std::size_t e) {
    const F x = e == 1 ? kernel.x : F(doubled(kernel, curve).x / doubled(kernel, curve).z);
    if (holds(is_zero(x))) return;
    auto images = T::line();
    Curve<F> codomain;
    const auto take = [&](auto step) {
      step.generate(kernel, codomain);
      for (Point<F>& image : images) step.push(image);
    };
    e == 1 ? take(SmallIsogeny<2, F>()) : take(SmallIsogeny<4, F>());
    const bool exists = T::p % 4 == 3 || holds(is_square(x));
    CHECK(holds(~is_singular(codomain)) == exists);
    if (exists) CHECK(T::keeps_sides(a, T::integer(codomain.coefficient()), images));
    if (e == 2) return;

    const auto [first, second, valid] = two_isogeny_neighbours(F::from_integer(a));
    CHECK(holds(valid) == exists);
    if (exists)
      CHECK(holds((first == codomain.coefficient()) | (second == codomain.coefficient())));
  });
}

TEST_CASE("over Fp2, a single step from an ordinary curve never gives the twist", "[curve]") {
  using Base = Fp<Prime<"7">, Lanes<1>>;
  using F = Fp2<Base>;
  std::vector<Point<F>> line;
  for (int n = 0; n < 49; ++n)
    line.emplace_back(F(Base::from_integer(n % 7), Base::from_integer(n / 7)));
  int kept = 0;
  int refused = 0;
  const auto check = [&](auto step, std::size_t e, const Curve<F>& curve, const Point<F>& kernel) {
    if (!holds(has_order<2>(kernel, e, curve))) return;
    const Point<F> low = multiple_by_power<2>(kernel, e - 1, curve);
    if (holds(is_zero(low.x))) return;
    Curve<F> codomain;
    step.generate(kernel, codomain);
    const bool exists = holds(is_square(F(low.x * low.z)));
    REQUIRE(holds(~is_singular(codomain)) == exists);
    ++(exists ? kept : refused);
    CHECK((!exists || std::ranges::all_of(line, [&](Point<F> p) {
      const F side = detail::twist_of(p, curve);
      step.push(p);
      return holds(is_square(F(side * detail::twist_of(p, codomain))));
    })));
  };
  for (const Point<F>& a : line) {
    const auto curve = Curve<F>::from_coefficient(a.x);
    if (holds(is_singular(curve))) continue;
    for (const Point<F>& kernel : line) {
      check(SmallIsogeny<2, F>(), 1, curve, kernel);
      check(SmallIsogeny<4, F>(), 2, curve, kernel);
    }
  }
  CHECK(kept > 10);
  CHECK(refused > 10);
}

TEMPLATE_TEST_CASE("a twist is not isomorphic, and has its own canonical model", "[curve]", F71,
                   F61) {
  using F = TestType;
  using T = Trial<F>;
  const auto all = T::coefficients();
  for (const int a : all) {
    CAPTURE(a);
    const auto is_isomorphic = [&](int b) { return T::has_map(a, b, 1); };
    CHECK(T::integer(canonical_coefficient(F::from_integer(a)).value) ==
          *std::ranges::find_if(all, is_isomorphic));
    CHECK(std::ranges::all_of(all, [&](int b) {
      const auto [map, valid] = isomorphism(F::from_integer(a), F::from_integer(b));
      if (!holds(valid)) return !is_isomorphic(b);
      auto images = T::line();
      for (Point<F>& image : images) map.push(image);
      return is_isomorphic(b) && T::keeps_sides(a, b, images);
    }));
  }
}
