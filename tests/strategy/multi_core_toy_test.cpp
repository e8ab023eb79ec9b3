// Scheduled chains and MultiCore on a toy parameter set, against the same on one core.
#include <isosimd/curve/scheduled_chain.hpp>
#include <isosimd/protocol/sike.hpp>

#include <catch2/catch.hpp>
#include <curve/toy_chains.hpp>
#include <protocol/sike/toy.hpp>
#include <support/seeded_random.hpp>

using namespace isosimd;
using support::SeededRandom;
using test::ToySike;

namespace {

using Base = Fp<ToySike::Prime, Lanes<4>, Radix<28>>;
using Single = insecure::Sike<ToySike, LowLatency, Base>;
using F = Single::Field;

template <std::size_t K>
using Multi = insecure::Sike<ToySike, MultiCore<K>, Base>;

bool same(const Point<F>& p, const Point<F>& q) {
  return p.x.to_bytes() == q.x.to_bytes() && p.z.to_bytes() == q.z.to_bytes();
}

template <unsigned L>
void check_scheduled_chains() {
  constexpr std::size_t exponent = L == 2 ? ToySike::e2 : ToySike::e3;
  using Steps = detail::ChainSteps<L, F>;
  constexpr std::size_t steps = Steps::count(exponent);
  Basis<F> basis;
  detail::sike::load_basis<ToySike, L>(basis);
  const Point<F> kernel{basis.p, F::one()};
  const auto domain = Curve<F>::from_coefficient(F::from_integer(detail::starting_coefficient));
  // More passengers than one vector holds.
  std::vector<Point<F>> points;
  for (unsigned x = 2; x < 22; ++x) points.push_back({F::from_integer(x), F::one()});
  auto expected_points = points;
  const auto expected = isogeny_chain<L>(domain, kernel, exponent, expected_points);

  const auto method = GENERATE(Method::pcp, Method::pcs, Method::vector_pcs, Method::list);
  const auto cores = GENERATE(2U, 4U);
  const Workload workload{std::vector(steps, Steps::costs()), cores, {points.size(), cores == 4}};
  const Schedule schedule =
      plan(optimal_strategy(steps, Steps::costs(), {cores}), workload, method).schedule;
  const auto image = isogeny_chain<L>(schedule, domain, kernel, exponent, points, {cores}).value();

  CHECK(image.valid.words()[0] != 0);
  CHECK(image.codomain.coefficient().to_bytes() == expected.codomain.coefficient().to_bytes());
  const auto affine = [](const Point<F>& p) { return Point<F>{p.x * inverse(p.z), F::one()}; };
  for (std::size_t i = 0; i < points.size(); ++i) {
    CHECK(same(affine(points[i]), affine(expected_points[i])));
  }
  CHECK_THAT(
      describe(isogeny_chain<L>(schedule, domain, kernel, exponent).error()),
      Catch::Contains("20 passengers, for a chain with") && Catch::Contains(" 0 passengers"));
  CHECK_FALSE(isogeny_chain<L>(schedule, domain, kernel, exponent + 2, points).has_value());
}

}  // namespace

#ifndef ISOSIMD_TEST_BRIEF
// Here, since this file compiles the side-by-side field and its chains anyway.
TEST_CASE("ladders and chains on one core are right on a side-by-side field", "[curve]") {
  test::check_ladders<F>();
  test::check_tripling<F>();
  test::check_chains<F>();
}
#endif

TEST_CASE("a scheduled chain gives the images of a chain on one core", "[strategy][native]") {
  SECTION("degree 2^e, e odd") { check_scheduled_chains<2>(); }
  SECTION("degree 3^e") { check_scheduled_chains<3>(); }
}

TEMPLATE_TEST_CASE_SIG("the second ladder may start at any step", "[strategy][native]",
                       ((unsigned L), L), 2, 3) {
  using Isogeny = detail::sike::ScheduledIsogeny<ToySike, L, F>;
  const std::array<std::uint8_t, 5> scalar{0xef, 0xbe, 0xad, 0xfe, 0xff};
  std::array<detail::sike::SecretIsogeny<F>, 1> expected;
  detail::sike::load_basis<ToySike, L>(expected[0].basis);
  expected[0].a = F::from_integer(detail::starting_coefficient);
  detail::sike::OnOneCore::compute<ToySike, L>(std::span(expected), {scalar});

  const Workload workload{
      std::vector(Isogeny::steps, detail::ChainSteps<L, F>::costs()), 2, {0, true}};
  for (std::size_t first = 1; first < Isogeny::steps; ++first) {
    const Strategy strategy(Isogeny::steps, [&](StepRange, std::size_t) { return first; });
    detail::sike::SecretIsogeny<F> isogeny{expected[0].basis, expected[0].a, true, {}, {}, {}};
    Isogeny(plan(strategy, workload).schedule).run(isogeny, {scalar}, Threads{2});
    CAPTURE(first);
    CHECK(isogeny.codomain.coefficient().to_bytes() ==
          expected[0].codomain.coefficient().to_bytes());
  }
}

TEMPLATE_TEST_CASE("MultiCore gives LowLatency's bytes, for good input and bad", "[sike][native]",
                   Multi<2>, Multi<3>, Multi<4>) {
  const auto seed = GENERATE(range(0U, 6U));
  const auto pair = TestType::generate(SeededRandom(seed)).value();
  CHECK(pair.secret_key == Single::generate(SeededRandom(seed))->secret_key);

  auto key_bytes = pair.public_key.to_bytes();
  if (seed % 3 == 1) key_bytes[0] ^= 1;
  if (seed == 5) key_bytes.fill(0);
  const auto key = Single::PublicKey::from_bytes(key_bytes).value();
  const auto sent = TestType::encapsulate(key, SeededRandom(seed + 100)).value();
  const auto expected = Single::encapsulate(key, SeededRandom(seed + 100)).value();
  CHECK(sent.ciphertext == expected.ciphertext);
  CHECK(sent.shared_secret == expected.shared_secret);

  auto bytes = sent.ciphertext.to_bytes();
  if (seed == 2) bytes[0] ^= 1;
  const std::vector ciphertexts(3, Single::Ciphertext::from_bytes(bytes).value());
  for (const auto& secret :
       TestType::decapsulate_batch(pair.secret_key, ciphertexts, Threads{2}).value()) {
    CHECK(secret == Single::decapsulate(pair.secret_key, ciphertexts[0]));
    CHECK((secret == sent.shared_secret) == (seed % 3 == 0));
  }
}
