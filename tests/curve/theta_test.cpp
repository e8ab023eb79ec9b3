// Isogenies between products against known answers, as whole chains and step by step.
#include "kani_answers.hpp"
#include "support/child.hpp"

using namespace isosimd;

namespace {

using Batch = Fp2<Fp<test::KaniPrime>>;
using Single = Fp2<LowLatencyFp<test::KaniPrime>>;
using Chain = detail::Workspace<detail::theta::Chain<Single, detail::WipingAllocator>>;

}  // namespace

TEMPLATE_TEST_CASE("theta chains give known answers", "[known]", Batch, Single) {
  test::check_known_chains<TestType>();
}

#ifndef ISOSIMD_TEST_BRIEF

// The suite `pari` runs this case on a file of its own.
TEMPLATE_TEST_CASE("theta chains give the answers of kani-chains.rsp", "[vectors]", Batch, Single) {
  test::check_records<TestType>(support::read_vectors("kani-chains.rsp"));
}

TEST_CASE("every strategy gives the same first factor") {
  const std::array records{test::kani_with_extra_torsion()};
  const test::KaniCases<Single> known{records};
  for (const std::size_t early : {1U, 2U, 3U, 100U}) {
    const Strategy strategy(known.n(), [&](StepRange, std::size_t) { return early; });
    const auto first = first_factor(known.curves("domain"), known.generators(), strategy);
    CHECK(declassify(first.valid & equal(first.value, known.curves("codomain").first)).all());
  }
}

TEST_CASE("a chain can be built from single steps") {
  using F = Single;
  const std::array records{test::kani_with_extra_torsion()};
  const test::KaniCases<F> known{records};
  const auto domain = known.curves("domain");

  // Find U = [2^(n - 1)]T, and U - T.
  const auto generators = known.generators();
  auto eighth = generators;
  ProductGenerators<F> gaps;
  const auto descend = [&](Point<F>& u, Point<F>& gap, const F& a) {
    const Point<F> t = u;
    gap = {F::one(), F::zero()};
    for (std::size_t i = 1; i < known.n(); ++i) {
      gap = differential_sum(u, gap, t);
      u = doubled(u, Curve<F>::from_coefficient(a));
    }
  };
  for (std::size_t i = 0; i < 2; ++i) {
    descend(eighth[i].first, gaps[i].first, domain.first);
    descend(eighth[i].second, gaps[i].second, domain.second);
  }

  ThetaGluing<F> gluing(domain, eighth);
  auto valid = gluing.valid();
  ThetaPoint<F> null = gluing.codomain();
  std::array points{
      gluing.image(generators[0], gaps[0], 0), gluing.image(generators[1], gaps[1], 1),
      gluing.image_on_axis(known.point("X1")), gluing.image_on_axis(known.point("X2"))};
  for (std::size_t left = known.n() - 1; left-- > 0;) {
    const ThetaSurface<F> surface(null);
    const ThetaIsogeny<F> step(surface.doubled(points[0], left), surface.doubled(points[1], left));
    if (left > 0) {
      valid = valid & surface.valid() & step.valid() &
              same_theta_point(surface.doubled(points[0], left + 3), null) &
              ~same_theta_point(surface.doubled(points[0], left + 2), null);
    } else {
      valid = valid & ~surface.valid() & ~step.valid();  // The next surface is a product.
    }
    for (ThetaPoint<F>& point : points) point = step.image(point);
    null = step.codomain();
  }

  const ThetaSplitting<F> splitting(null);
  const std::array images{splitting.components(points[2]), splitting.components(points[3]),
                          known.point("image3")};
  CHECK(declassify(valid & splitting.valid()).all());
  CHECK(declassify(known.agree(splitting.curves(), images)).all());
}

TEST_CASE("a point without its true difference spoils its own lane") {
  using F = Batch;
  const std::array records{test::kani_with_extra_torsion()};
  const test::KaniCases<F> known{records};
  const auto valid = [&](ProductPoint<F> point, std::span<const ProductPoint<F>> differences) {
    return declassify(product_isogeny(known.curves("domain"), known.generators(), known.n(),
                                      Torsion::extra, std::span(&point, 1), differences)
                          .valid);
  };
  const auto first_lane = F::Mask::from_bits(1);
  std::array differences{known.point("X3_minus_T1")};
  CHECK(valid(known.point("X3"), {}).none());
  CHECK(valid({}, differences).none());
  for (const Point<F>& placeholder : {Point<F>(F::one(), F::zero()), Point<F>(F::zero())}) {
    const std::array unfit{ProductPoint<F>{placeholder, placeholder}};
    CHECK(valid(known.point("X3"), unfit).none());
  }
  conditional_assign(first_lane, differences[0].second, known.point("X3").second);
  CHECK(valid(known.point("X3"), differences) == declassify(~first_lane));
}

TEST_CASE("a doubling that divides by zero fails the next step") {
  const std::array records{test::kani_through_a_product()};
  const test::KaniCases<Single> known{records};
  const Strategy always_doubles(4, [](StepRange, std::size_t) { return std::size_t{1}; });
  Chain chain(always_doubles);
  chain->glue(known.curves("domain"), known.generators());
  CHECK(declassify(chain->valid()).all());
  chain->take_steps({}, false);
  CHECK(declassify(chain->valid()).none());
}

TEST_CASE("a chain that stops early ends on no product") {
  const std::array records{test::kani_with_extra_torsion()};
  const test::KaniCases<Single> known{records};
  const auto domain = known.curves("domain");
  auto generators = known.generators();
  for (auto& [p, q] : generators) {
    p = doubled(p, Curve<Single>::from_coefficient(domain.first));
    q = doubled(q, Curve<Single>::from_coefficient(domain.second));
  }
  CHECK(
      declassify(product_isogeny(domain, generators, known.n() - 1, Torsion::extra).valid).none());
}

TEST_CASE("steps by square roots need a kernel that goes on, and must kill both generators") {
  const auto verdict = [](const support::Record& record, std::size_t steps, auto last) {
    const test::KaniCases<Single> known{{&record, 1}};
    const Strategy strategy = theta_strategy(steps);
    Chain chain(strategy);
    chain->glue(known.curves("domain"), known.generators());
    chain->take_steps({}, true);
    return declassify(chain->valid() & last(chain->dual_null(), chain->generator_images())).all();
  };
  CHECK(
      !verdict(test::kani_with_extra_torsion(), 8, [](auto&&...) { return Single::Mask::all(); }));

  // The formulas do not read u1, which this changes.
  const auto after_change = [](int change) {
    return [=](ThetaPoint<Single> null, std::array<ThetaPoint<Single>, 2> generators) {
      const Single zero;
      generators[0] = generators[0] +
                      hadamard(ThetaPoint<Single>(zero, Single::from_integer(change), zero, zero));
      return detail::theta::LastSteps<Single>().run(null, generators, {});
    };
  };
  CHECK(verdict(test::kani_with_exact_torsion(), 3, after_change(0)));
  CHECK(!verdict(test::kani_with_exact_torsion(), 3, after_change(1)));
}

TEST_CASE("impossible lengths and indices are refused", "[native]") {
  const auto run = [](std::size_t n, Torsion torsion) {
    return product_isogeny(CurveProduct<Single>{}, {}, n, torsion).valid;
  };
  CHECK(declassify(run(std::size_t{1} << 40, Torsion::extra)).none());
  using Catch::Contains;
  using support::last_words;
  CHECK_THAT(last_words([&] { run(2, Torsion::extra); }), Contains("at least 3"));
  CHECK_THAT(last_words([&] { run(3, Torsion::exact); }), Contains("4 with Torsion::exact"));
  CHECK_THAT(
      last_words([] {
        const ProductGenerators<Single> two;
        static_cast<void>(product_isogeny(CurveProduct<Single>{}, two, 3, Torsion::extra, {}, two));
      }),
      Contains("more differences than points"));
  CHECK_THAT(last_words([] { static_cast<void>(ThetaGluing<Single>({}, {}).image({}, {}, 2)); }),
             Contains("0 for U1, or 1 for U2"));
  CHECK_THAT(last_words([] { theta_strategy(std::size_t{1} << 40); }), Contains("at most 16384"));
  CHECK_THAT(last_words([] {
               static_cast<void>(first_factor(CurveProduct<Single>{}, {}, theta_strategy(2)));
             }),
             Contains("at least 3 steps"));
}

#endif
