// Every formula of every protocol on real primes, with each bound confirmed on the real limbs.
#include <isosimd/protocol/sike.hpp>

#include "nike_known_answers.hpp"
#include "sike/known_answers.hpp"
#include "support/checked.hpp"
#include "support/seeded_random.hpp"

using namespace isosimd;
using detail::Checked;

namespace {

template <class Nike>
void check_bounds_of() {
  const std::vector secrets(Nike::lanes + 1, test::known_secret<Nike>());  // A group, and a single.
  std::vector<typename Nike::PublicKey::Bytes> sent;
  for (const auto& key : Nike::public_key_batch(secrets, support::SeededRandom()).value()) {
    CHECK(test::opening(key) == test::known_opening<typename Nike::SecretKey>);
    sent.push_back(key.to_bytes());
  }
  for (const auto& verdict : Nike::validate_batch(sent)) CHECK(verdict.has_value());
}

}  // namespace

TEMPLATE_TEST_CASE("no formula of CSIDH or CTIDH exceeds a bound", "[bounds]", FloatRadix<47>,
                   Radix<29>) {
  using Batch = Fp<P511, Lanes<4>, TestType, Checked>;
  using Single = Fp<P511, SideBySide<Lanes<4>>, TestType, Checked>;
  check_bounds_of<Csidh<Csidh512, Oayt, Combined, Batch, Single>>();
  check_bounds_of<Ctidh<Ctidh511, Batch, Single>>();
}

TEST_CASE("no formula of CTIDH exceeds a bound of the packed backend", "[bounds]") {
  using Single = Fp<P511, SideBySide<Lanes<4>>, Radix<52>, Checked>;
  STATIC_REQUIRE(detail::pairs_at_once<Single> == 4);
  using Nike = Ctidh<Ctidh511, Single, Single>;
  const auto key = Nike::public_key(test::known_secret<Nike>(), support::SeededRandom()).value();
  CHECK(test::opening(key) == test::known_opening<Nike::SecretKey>);
  CHECK(Nike::validate_batch(std::vector(1, key.to_bytes()))[0].has_value());
}

TEMPLATE_TEST_CASE(
    "no formula of SIKE exceeds a bound", "[bounds]",
    (insecure::Sike<SikeP503, HighThroughput, Fp<P503, Lanes<2>, Radix<51>, Checked>>),
    (insecure::Sike<SikeP503, LowLatency, Fp<P503, SideBySide<Lanes<4>>, Radix<29>, Checked>>),
    (insecure::Sike<SikeP503, LowLatency, Fp<P503, SideBySide<Lanes<4>>, Radix<52>, Checked>>)) {
  CHECK(test::regenerated_digest<TestType>(1) == test::first_record_of_p503);
}
