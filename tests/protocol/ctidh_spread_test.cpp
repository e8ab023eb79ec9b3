// The low-latency CTIDH of Ren, Suda and Suppakitpaisarn: one element in eight full words.
#include <catch2/catch.hpp>

#include "nike_known_answers.hpp"
#include "support/seeded_random.hpp"

using namespace isosimd;

TEST_CASE("one CTIDH-511 action with an element spread over eight lanes", "[ctidh511]") {
  using F = Fp<P511, Lanes<1, 8>, Radix<64>>;
  using Nike = Ctidh<Ctidh511, F, F>;
  const auto key = Nike::public_key(test::known_secret<Nike>(), support::SeededRandom()).value();
  CHECK(test::opening(key) == test::known_opening<Nike::SecretKey>);
}
