// Whole operations on the 511-bit prime against known answers. Emulators run these too.
#include <catch2/catch.hpp>

#include "instances/nike.hpp"
#include "nike_known_answers.hpp"
#include "support/seeded_random.hpp"

using namespace isosimd;

namespace {

template <class Nike>
void check_single() {
  const auto key = Nike::public_key(test::known_secret<Nike>(), support::SeededRandom()).value();
  CHECK(test::opening(key) == test::known_opening<typename Nike::SecretKey>);
  CHECK(Nike::PublicKey::from_bytes(key.to_bytes()).has_value());
}

template <class Nike>
void check_batch() {
  std::vector<typename Nike::SecretKey> secrets;
  while (secrets.size() < Nike::lanes) secrets.push_back(test::known_secret<Nike>(secrets.size()));
  std::vector<typename Nike::PublicKey::Bytes> bytes;
  for (const auto& key : Nike::public_key_batch(secrets, support::SeededRandom()).value()) {
    const auto expected = test::known_lanes<typename Nike::SecretKey>.substr(9 * bytes.size(), 8);
    CHECK(test::opening(key).substr(0, 8) == expected);
    bytes.push_back(key.to_bytes());
  }
  REQUIRE(bytes.size() == Nike::lanes);
  bytes[0][0] ^= 1;
  const auto verdicts = Nike::validate_batch(bytes);
  for (std::size_t i = 0; i < bytes.size(); ++i) CHECK(verdicts[i].has_value() == (i > 0));
}

}  // namespace

TEST_CASE("one CSIDH-512 action", "[csidh]") { check_single<Csidh<Csidh512>>(); }
TEST_CASE("a batch of CSIDH-512 actions", "[csidh][batch]") { check_batch<Csidh<Csidh512>>(); }
TEST_CASE("one CTIDH-511 action", "[ctidh511]") { check_single<Ctidh<Ctidh511>>(); }
TEST_CASE("one CTIDH-512 action", "[ctidh512]") { check_single<Ctidh<Ctidh512>>(); }

TEMPLATE_TEST_CASE("the other styles and methods", "[others]", (Csidh<Csidh512, Oayt, ExtraDummy>),
                   (Csidh<Csidh512, Oayt, ExtraInfinity>), (Csidh<Csidh512, DummyFree>),
                   (Csidh<Csidh512, Classic>), Ctidh<Ctidh512>) {
  check_single<TestType>();
  check_batch<TestType>();
}
