// What the actions do step by step: the batching methods, dummies, and CTIDH's public bits.
#include <isosimd/protocol/csidh.hpp>
#include <isosimd/protocol/ctidh.hpp>

#include <catch2/catch.hpp>
#include <cmath>

#include "support/seeded_random.hpp"
#include "toy_sets.hpp"

using namespace isosimd;
using test::ToyCsidh;
using test::ToyPrime;

namespace {

using Batch = Fp<ToyPrime, Lanes<8>>;
using Single = Fp<ToyPrime, Lanes<1>, Radix<64>>;

struct Tally {
  std::size_t batched = 0;    ///< steps computed across the lanes
  std::size_t skipped = 0;    ///< steps across the lanes given up though some lane had a kernel
  std::size_t idle = 0;       ///< lanes without a kernel in computed steps
  std::size_t unbatched = 0;  ///< steps computed for one lane
  std::size_t discarded = 0;  ///< isogenies computed from a finite kernel, and not used
  std::array<std::size_t, 19> batched_by_index{};
  std::array<std::size_t, 19> tries{};  ///< of the first step on each index, over the lanes
  std::array<std::size_t, 19> successes{};
  std::bitset<19> started;
};

struct Watcher : detail::Unobserved {
  static inline Tally tally;

  template <std::size_t N>
  static void step(std::size_t index, const Mask<N>& finite, const std::bitset<N>& advances,
                   const detail::Decision<N>& decision) {
    if (!tally.started[index]) {
      tally.tries[index] += N;
      tally.successes[index] += advances.count();
      tally.started.set(index);
    }
    if (!decision.computes) {
      tally.skipped += N > 1 && declassify(finite).any() ? 1U : 0U;
      return;
    }
    ++(N > 1 ? tally.batched : tally.unbatched);
    tally.batched_by_index[index] += N > 1 ? 1 : 0;
    tally.idle += declassify(~finite).count();
    tally.discarded += declassify(finite & ~decision.applies).count();
  }
};

/// An action takes few rounds.
struct OneStepEach {
  using Prime = ToyPrime;
  static constexpr std::array batch_sizes{2, 4, 5, 3, 5};
  static constexpr std::array batch_bounds{1, 1, 1, 1, 1};
};

constexpr std::size_t groups = 6;

template <class Style, class Batching>
Tally watch_csidh() {
  using Nike =
      KeyExchange<detail::CsidhAction<detail::CsidhKeySpace<ToyCsidh, Style>, Batching, Watcher>,
                  Batch, Single>;
  support::SeededRandom random(3);
  std::vector<typename Nike::SecretKey> secrets;
  while (secrets.size() < groups * Nike::lanes)
    secrets.push_back(Nike::SecretKey::generate(random).value());
  Watcher::tally = {};
  REQUIRE(Nike::public_key_batch(secrets, random).has_value());
  return Watcher::tally;
}

}  // namespace

TEST_CASE("the three batching methods differ as they should", "[toy]") {
  const Tally extra_dummy = watch_csidh<Oayt, ExtraDummy>();
  CHECK(extra_dummy.skipped == 0);
  CHECK(extra_dummy.idle > 0);
  for (std::size_t i = 0; i < 19; ++i)
    CHECK(extra_dummy.batched_by_index[i] == groups * ToyCsidh::oayt_bounds[i]);

  const Tally extra_infinity = watch_csidh<Oayt, ExtraInfinity>();
  CHECK(extra_infinity.skipped > 0);
  CHECK(extra_infinity.idle == 0);
  // The paper's limit on eight lanes: 19, the seventh prime, is the last that is left out.
  CHECK(extra_infinity.batched_by_index[6] == 0);
  CHECK(extra_infinity.batched_by_index[7] > 0);

  const Tally combined = watch_csidh<Oayt, Combined>();
  CHECK(combined.skipped > 0);
  CHECK(combined.idle > 0);
  CHECK(combined.unbatched < extra_dummy.unbatched);
  CHECK(extra_dummy.unbatched < extra_infinity.unbatched);
  CHECK(combined.discarded > 0);
}

TEMPLATE_TEST_CASE("DummyFree discards no isogeny with a finite kernel", "[toy]", ExtraDummy,
                   ExtraInfinity, Combined) {
  const Tally tally = watch_csidh<DummyFree, TestType>();
  CHECK(tally.batched > 0);
  CHECK(tally.unbatched > 0);
  CHECK(tally.discarded == 0);
}

TEST_CASE("CTIDH's success bits do not depend on the prime or the sign", "[toy][slow]") {
  using Space = detail::CtidhKeySpace<OneStepEach>;
  using Nike = KeyExchange<detail::CtidhAction<Space, Watcher>, Batch, Single>;
  support::SeededRandom random(4);

  // Position 5 is past every batch's end, which makes each step a dummy.
  for (std::size_t position = 0; position <= 5; ++position) {
    for (const int sign : {1, -1}) {
      std::array<std::uint8_t, Space::size> exponents{};
      for (const auto& batch : Space::batches) {
        if (position < batch.size)
          exponents[batch.first + position] = static_cast<std::uint8_t>(sign);
      }
      const std::vector secrets(Nike::lanes, Nike::SecretKey::from_bytes(exponents).value());
      Watcher::tally = {};
      for (int run = 0; run < 150; ++run) {
        Watcher::tally.started.reset();
        static_cast<void>(Nike::public_key_batch(secrets, random).value());
      }

      for (std::size_t i = 0; i < Space::batches.size(); ++i) {
        const double failure =
            1.0 / detail::SmallPrimes<ToyPrime>::all()[Space::batches[i].first].value;
        const auto tries = static_cast<double>(Watcher::tally.tries[i]);
        const auto failures = tries - static_cast<double>(Watcher::tally.successes[i]);
        CAPTURE(position, sign, i, tries, failures);
        CHECK(std::abs(failures - tries * failure) <
              4 * std::sqrt(tries * failure * (1 - failure)));
      }
    }
  }
}
