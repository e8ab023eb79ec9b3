// Every record of other implementations' vector files, and known answers for the large primes.
#include <catch2/catch.hpp>
#include <cmath>
#include <utility>

#include "exchange_records.hpp"
#include "nike_known_answers.hpp"
#include "peer_answers.hpp"
#include "support/vectors.hpp"

using namespace isosimd;
using support::hex;

namespace {

support::Bytes reversed(support::Bytes bytes) {
  std::ranges::reverse(bytes);
  return bytes;
}

template <class Nike>
void check_actions(const std::string& key_space) {
  std::vector<typename Nike::SecretKey> secrets;
  std::vector<typename Nike::PublicKey> curves;
  std::vector<std::string> expected;
  for (const auto& record : support::read_vectors("csidh512.rsp")) {
    support::Bytes exponents;
    for (const int exponent : record.numbers("e"))
      exponents.push_back(static_cast<std::uint8_t>(exponent));
    const auto secret = Nike::SecretKey::from_bytes(exponents);
    CAPTURE(key_space, record.text("name"));
    REQUIRE(secret.has_value() == (record.text("keyspace").find(key_space) != std::string::npos));
    if (!secret) continue;
    secrets.push_back(*secret);
    curves.push_back(
        Nike::PublicKey::from_bytes(reversed(record.bytes("A_in")), Format::plain).value());
    expected.push_back(hex(reversed(record.bytes("A_out"))));
    CHECK(hex(Nike::blind(*secret, curves.back())->to_bytes(Format::plain)) == expected.back());
  }
  const auto results = Nike::derive_batch(secrets, curves).value();
  for (std::size_t i = 0; i < expected.size(); ++i)
    CHECK(hex(results[i].to_bytes(Format::plain)) == expected[i]);
}

template <class Set>
double key_bits() {
  using Space = detail::CtidhKeySpace<Set>;
  double bits = 0;
  for (const auto& batch : Space::batches)
    bits += std::log2(Space::vectors[batch.size][batch.bound]);
  return bits;
}

template <class Set>
void check_highctidh(const std::string& number) {
  using Nike = Ctidh<Set>;
  test::check_exchanges<Nike>("ctidh" + number + "-highctidh.rsp", "ss_raw",
                              &Nike::SecretKey::from_bytes);
}

}  // namespace

TEMPLATE_TEST_CASE("each CTIDH set gives its known answer", "", Ctidh<Ctidh511>, Ctidh<Ctidh512>,
                   Ctidh<Ctidh1024>, Ctidh<Ctidh2048>) {
  using Nike = TestType;
  const auto key = Nike::public_key(test::known_secret<Nike>()).value();
  CHECK(test::opening(key) == test::known_opening<typename Nike::SecretKey>);
  CHECK(Nike::PublicKey::from_bytes(key.to_bytes()).has_value());
  const std::vector secrets(Nike::lanes, test::known_secret<Nike>());
  CHECK(Nike::public_key_batch(secrets).value() == std::vector(Nike::lanes, key));
}

TEMPLATE_TEST_CASE("a tuned set has as many keys as its original, and exchanges with it", "",
                   (std::pair<Ctidh512Tuned, Ctidh512>), (std::pair<Ctidh1024Tuned, Ctidh1024>),
                   (std::pair<Ctidh2048Tuned, Ctidh2048>)) {
  using Tuned = Ctidh<typename TestType::first_type>;
  using Original = Ctidh<typename TestType::second_type>;
  CHECK(key_bits<typename TestType::first_type>() >= key_bits<typename TestType::second_type>());

  const auto ours = test::known_secret<Tuned>();
  const auto theirs = test::known_secret<Original>();
  const auto key = Tuned::public_key_batch(std::vector(Tuned::lanes, ours))->back();
  CHECK(test::opening(key) == test::known_opening<typename Tuned::SecretKey>);
  CHECK(Original::derive(theirs, key).value() ==
        Tuned::derive(ours, Original::public_key(theirs).value()).value());
}

TEST_CASE("group actions match the reference code") {
  check_actions<Csidh<Csidh512, Oayt>>("oayt");
  check_actions<Csidh<Csidh512, DummyFree>>("dummyfree");
  check_actions<Csidh<Csidh512, Classic>>("classic");
  check_actions<Ctidh<Ctidh511>>("ctidh511");
  check_actions<Ctidh<Ctidh512>>("ctidh512");
}

TEST_CASE("validation matches the reference code") {
  using Nike = Csidh<Csidh512>;
  const auto records = support::read_vectors("csidh512-invalid.rsp");
  std::vector<Nike::PublicKey::Bytes> keys;
  keys.reserve(records.size());
  for (const auto& record : records) keys.push_back(support::to_array<64>(record.bytes("pk")));
  const auto verdicts = Nike::validate_batch(keys);

  for (std::size_t i = 0; i < records.size(); ++i) {
    const std::string reason = records[i].text("reason");
    CAPTURE(reason);
    for (const auto& verdict : {verdicts[i], Nike::PublicKey::from_bytes(keys[i])}) {
      REQUIRE(verdict.has_value() == (records[i].number("valid") == 1));
      if (verdict) {
        CHECK(hex(verdict->to_bytes(Format::plain)) == hex(reversed(records[i].bytes("A"))));
      } else {
        CHECK(verdict.error() == (reason.starts_with("singular")   ? Error::singular_curve
                                  : reason.starts_with("ordinary") ? Error::not_supersingular
                                                                   : Error::not_canonical));
      }
    }
  }
}

TEST_CASE("every lane of CSIDH-512 gives CIRCL's answer") {
  using Nike = Csidh<Csidh512, Classic>;
  test::OurAnswers<Nike>(test::circl_parties, &Nike::SecretKey::from_packed).check_every_lane();
}

TEST_CASE("exchanges match CIRCL's vector file, and so do the digests of its answers") {
  using Nike = Csidh<Csidh512, Classic>;
  test::check_digests(test::circl_parties, "csidh512-circl.rsp", "ss");
  test::check_exchanges<Nike>("csidh512-circl.rsp", "ss", &Nike::SecretKey::from_packed);
}

TEST_CASE("exchanges match highctidh") {
  check_highctidh<Ctidh511>("511");
  check_highctidh<Ctidh512>("512");
  check_highctidh<Ctidh1024>("1024");
  check_highctidh<Ctidh2048>("2048");
}
