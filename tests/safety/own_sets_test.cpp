// Parameter sets of a user's own: a composite modulus, and what a repeated seed shows of a key.
#include <isosimd/protocol/ctidh.hpp>

#include <catch2/catch.hpp>
#include <vector>

#include "protocol/toy_sets.hpp"
#include "support/seeded_random.hpp"

using namespace isosimd;

namespace {

struct Composite {
  using Prime = isosimd::Prime<"401120980259">;  // 4 * 3 * 5 * ... * 31 - 1
  static constexpr std::array batch_sizes{4, 6};
  static constexpr std::array batch_bounds{3, 3};
};

/// Notes what timing shows: whether each step on the first batch succeeds, in the first lane.
struct Onlooker : detail::Unobserved {
  static inline std::vector<bool> first_batch;

  template <std::size_t N>
  static void step(std::size_t batch, const Mask<N>& /*real*/, const std::bitset<N>& succeeds,
                   const detail::Decision<N>& /*decision*/) {
    if (batch == 0) first_batch.push_back(succeeds[0]);
  }
};

/// An action takes few rounds.
struct Short {
  using Prime = test::ToyPrime;
  static constexpr std::array batch_sizes{2, 4, 5, 8};
  static constexpr std::array batch_bounds{1, 1, 1, 0};
};

template <class Set>
using Scalar = Fp<typename Set::Prime, Lanes<1>>;

}  // namespace

TEST_CASE("every call on a composite modulus fails with the cause") {
  using Nike = Ctidh<Composite, Scalar<Composite>, Scalar<Composite>>;
  const std::vector keys(2, Nike::SecretKey::generate().value());
  const auto base = Nike::PublicKey::base();
  CHECK(Nike::public_key(keys[0]).error() == Error::composite_modulus);
  CHECK(Nike::derive(keys[0], base).error() == Error::composite_modulus);
  CHECK(Nike::derive_batch(keys, base).error() == Error::composite_modulus);
  CHECK(Nike::PublicKey::from_bytes(base.to_bytes()).error() == Error::composite_modulus);
  CHECK(Nike::validate_batch(std::vector(2, base.to_bytes()))[1].error() ==
        Error::composite_modulus);
}

TEST_CASE("the hedged seed depends on the seed, the group's size, and every key and curve") {
  using Action = detail::CtidhAction<detail::CtidhKeySpace<Short>>;
  using Lanes = std::array<std::array<std::uint8_t, 1>, 2>;
  const auto hedge = [](std::uint8_t seed, std::size_t items, Lanes keys, Lanes curves) {
    return detail::hedged_seed<Action>(std::array<std::uint8_t, 32>{seed}, items, keys, curves);
  };
  const auto base = hedge(0, 2, {}, {});
  const Lanes other{{{0}, {1}}};
  CHECK(base == hedge(0, 2, {}, {}));
  CHECK(base != hedge(1, 2, {}, {}));
  CHECK(base != hedge(0, 1, {}, {}));
  CHECK(base != hedge(0, 2, other, {}));
  CHECK(base != hedge(0, 2, {}, other));
}

TEST_CASE("a repeated seed shows nothing of which prime a key picks") {
  using Action = detail::CtidhAction<detail::CtidhKeySpace<Short>, Onlooker>;
  using Nike = KeyExchange<Action, Scalar<Short>, Scalar<Short>>;
  support::SeededRandom fresh(5);
  const auto with_exponent = [](std::size_t prime) {
    Nike::SecretKey::Bytes exponents;
    exponents[prime] = 1;
    return Nike::SecretKey::from_bytes(exponents).value();
  };
  std::vector peers{Nike::PublicKey::base()};
  while (peers.size() < 600) {
    peers.push_back(
        Nike::blind(Nike::SecretKey::generate(fresh).value(), peers.back(), fresh).value());
  }

  // Coins level a step on {3, 5} to fail a third of the time. If they repeated with the seed, it
  // would fail a fifth of the time or always for a key that picks 5.
  const auto seed = GENERATE(77U, 78U);
  for (const std::size_t prime : {0U, 1U}) {
    int failures = 0;
    for (const auto& peer : peers) {
      Onlooker::first_batch.clear();
      static_cast<void>(Nike::derive_batch(with_exponent(prime), std::span(&peer, 1),
                                           support::SeededRandom(seed)));
      failures += Onlooker::first_batch.at(0) ? 0 : 1;
    }
    CAPTURE(seed, prime);
    CHECK(failures == Approx(200).margin(45));  // four standard deviations
  }
}
